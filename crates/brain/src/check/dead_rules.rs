//! Rules that can neither fire nor hold, and `do` lines that can never run.

use super::logic::Formula;
use super::translate::Moment;
use super::turn::Rival;
use super::{Checker, Finding, wording};
use crate::Problem;
use crate::program::Rule;

impl<'a> Checker<'a> {
    pub(super) fn find_dead_rules(&mut self) {
        for rule in self.program.all_rules() {
            if self.is_reachable[rule.state.index()] {
                let mark = self.translator.logic.mark();
                if let Some(cover) = self.covering_rules(rule) {
                    let finding = self.describe_dead(rule, &cover);
                    self.findings.push(finding);
                }
                self.translator.logic.forget_since(mark);
            }
        }
    }

    pub(super) fn find_dead_actions(&mut self) {
        for (state, guard) in &self.program.notes.action_guards {
            let is_active = self.translator.active(*state, Moment::Now);
            let is_true = self.translator.truth(guard.node, Moment::Now);
            if self.is_reachable[state.index()] && self.is_impossible(&[is_active, is_true]) {
                let problem = Problem::new(&guard.span, "this condition can never be true here");
                let problem = problem.help("so the actions on this line never run");
                self.findings.push(Finding { code: "dead-action", problem, related: Vec::new() });
            }
        }
    }

    /// If a rule is dead, this gives earlier rules that between them beat it in every case, with none to spare.
    /// Where several such sets exist it picks the earliest, so that moving the rule above the set revives it.
    fn covering_rules(&mut self, rule: &Rule) -> Option<Vec<&'a Rule>> {
        let own = self.is_tried(rule, Moment::Now);
        let mut rivals = self.rivals(rule, Moment::Now);
        let mut cover = self.least_conflict(&own, &rivals)?;
        while let Some(first) = cover.first() {
            rivals.retain(|rival| rival.rule.id < first.id);
            let Some(earlier) = self.least_conflict(&own, &rivals) else { break };
            cover = earlier;
        }
        Some(cover)
    }

    /// Rivals that cannot all be harmless while the rule's `own` formulas are true, with none to spare.
    fn least_conflict(&mut self, own: &[Formula], rivals: &[Rival<'a>]) -> Option<Vec<&'a Rule>> {
        let are_harmless: Vec<_> = rivals.iter().map(|rival| rival.is_harmless).collect();
        let needed = self.solver.least_conflict(&self.translator.logic, own, &are_harmless)?;
        Some(needed.into_iter().map(|index| rivals[index].rule).collect())
    }

    /// Whether the solver can show that the formulas are never all true.
    pub(super) fn is_impossible(&mut self, formulas: &[Formula]) -> bool {
        self.solver.conflict(&self.translator.logic, formulas).is_some()
    }

    fn describe_dead(&mut self, rule: &Rule, cover: &[&Rule]) -> Finding {
        let program = self.program;
        let note = |rule: &Rule| &program.notes.rules[rule.id.index()];
        if let (Some(option), []) = (&note(rule).option, cover) {
            return self.describe_dead_option(rule, option);
        }
        let cause = match cover {
            [] => self.why_never_true(rule),
            [only] => format!("line {} comes first whenever it matches", only.line),
            _ => format!(
                "{} come first, and together cover it",
                wording::lines(cover.iter().map(|rival| rival.line))
            ),
        };
        let help = match cover.first() {
            None => "mend that, or remove the rule".into(),
            Some(first) => self.how_to_revive(rule, first),
        };
        let problem = Problem::new(&note(rule).span, format!("this rule can never fire: {cause}")).help(help);
        Finding {
            code: "dead-rule",
            problem,
            related: cover.iter().map(|rival| (note(rival).span.clone(), "this comes first")).collect(),
        }
    }

    /// An option moves only with its `best`, and nothing can stand between two options.
    fn how_to_revive(&self, rule: &Rule, first_rival: &Rule) -> String {
        let program = self.program;
        let option = |rule: &Rule| program.notes.rules[rule.id.index()].option.as_ref();
        let moved = if option(rule).is_some() { "its `best`" } else { "it" };
        let line = option(first_rival).map_or(first_rival.line, |option| program.bests[option.best].line);
        if first_rival.state == rule.state {
            format!("move {moved} above line {line}")
        } else if program.surrounds(rule.state, first_rival.state) {
            format!("move {moved} above the state `{}`", program.state_names[first_rival.state.index()])
        } else {
            let name = &program.state_names[rule.state.index()];
            format!("move {moved} above line {line}, or line {line} below the state `{name}`")
        }
    }

    fn why_never_true(&mut self, rule: &Rule) -> String {
        let note = &self.program.notes.rules[rule.id.index()];
        if note.message.is_some_and(|message| self.program.notes.untold.contains(&message)) {
            return "no line tells its message".into();
        }
        let guard = match &note.guard {
            Some(guard) => self.translator.truth(guard.node, Moment::Now),
            None => Formula::FALSE,
        };
        let matches = self.translator.matches(rule.id, Moment::Now);
        if self.is_impossible(&[guard]) {
            "its guard can never be true".into()
        } else if self.is_impossible(&[matches]) {
            "its guard cannot be true while its state is active".into()
        } else if let Some(cause) = self.missing_outcome(matches) {
            cause
        } else {
            "its guard needs a state that can never be entered".into()
        }
    }
}
