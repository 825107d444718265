//! Says why an option of a `best` can never win.

use super::scores::Contender;
use super::translate::Moment;
use super::{Checker, Finding, wording};
use crate::Problem;
use crate::notes::OptionNote;
use crate::program::Rule;

struct Cause {
    text: String,
    help: String,
    /// The positions of the options that beat it.
    rivals: Vec<usize>,
}

impl Cause {
    fn of_its_own(text: &str) -> Self {
        Self { text: text.into(), help: "mend that, or remove the option".into(), rivals: Vec::new() }
    }
}

impl Checker<'_> {
    pub(super) fn describe_dead_option(&mut self, rule: &Rule, option: &OptionNote) -> Finding {
        let contender = self.contender_now(option).cloned();
        let cause = contender.and_then(|contender| self.why_never_wins(rule, option, &contender));
        let cause = cause.unwrap_or_else(|| Cause::of_its_own("it never has the highest score that counts"));
        let options = &self.program.notes.rules[rule.id.index() - option.position..];
        let message = format!("this option can never win: {}", cause.text);
        Finding {
            code: "dead-option",
            problem: Problem::new(&options[option.position].span, message).help(cause.help),
            related: cause
                .rivals
                .iter()
                .map(|&rival| (options[rival].span.clone(), "this beats it"))
                .collect(),
        }
    }

    fn why_never_wins(&mut self, rule: &Rule, option: &OptionNote, contender: &Contender) -> Option<Cause> {
        let mut given = self.what_never_happens(Moment::Now);
        given.push(self.translator.active(rule.state, Moment::Now));
        for (needed, text) in [
            (contender.passes_its_if, "its `if` can never be true here"),
            (contender.is_above_zero, "its score is never above 0"),
            (contender.counts, "its score is never above 0 while its `if` is true"),
        ] {
            if self.is_impossible(&[&given[..], &[needed]].concat()) {
                return Some(Cause::of_its_own(text));
            }
        }
        given.push(contender.counts);
        let is_unbeaten: Vec<_> = contender.is_beaten_by.iter().map(|&is_beaten| !is_beaten).collect();
        let rivals = self.solver.least_conflict(&self.translator.logic, &given, &is_unbeaten)?;
        Some(self.beaten_by(option, rivals))
    }

    fn beaten_by(&self, option: &OptionNote, rivals: Vec<usize>) -> Cause {
        let options = &self.program.bests[option.best].options;
        let own_score = options[option.position].score;
        let most = self.translator.bounds(own_score).high;
        let &[rival] = &rivals[..] else {
            let lines = wording::lines(rivals.iter().map(|&rival| options[rival].line));
            let text = format!("whenever it counts, one of {lines} counts too, and beats it");
            return Cause { text, help: "raise its score, or lower theirs".into(), rivals };
        };
        let line = options[rival].line;
        let least = self.translator.bounds(options[rival].score).low;
        let is_alike =
            self.translator.facts(own_score).shape == self.translator.facts(options[rival].score).shape;
        let text = if is_alike && rival < option.position {
            format!("line {line} has the same score, and the first wins a tie")
        } else if least > most {
            format!("it scores at most {most}, and line {line} then scores at least {least}")
        } else if least == most && rival < option.position {
            format!(
                "it scores at most {most}, line {line} then scores at least that, and the first wins a tie"
            )
        } else {
            format!("whenever it counts, line {line} counts too, and beats it with the margin")
        };
        Cause {
            text,
            help: format!("raise its score, or give line {line} an `if` that is sometimes false"),
            rivals,
        }
    }
}
