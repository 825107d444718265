//! Rules that can neither fire nor hold, and `do` lines that can never run.

use super::logic::Formula;
use super::translate::Moment;
use super::turn::Rival;
use super::{Checker, Finding};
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
        let mut formulas = own.to_vec();
        formulas.extend(rivals.iter().map(|rival| rival.is_harmless));
        let core = self.solver.conflict(&self.translator.logic, &formulas)?;
        let mut needed: Vec<_> = core.into_iter().filter_map(|index| index.checked_sub(own.len())).collect();
        needed.sort_unstable();
        needed.dedup();
        for spared in needed.clone().into_iter().rev() {
            let others = needed.iter().filter(|&&index| index != spared);
            formulas.truncate(own.len());
            formulas.extend(others.map(|&index| rivals[index].is_harmless));
            if self.is_impossible(&formulas) {
                needed.retain(|&index| index != spared);
            }
        }
        Some(needed.into_iter().map(|index| rivals[index].rule).collect())
    }

    /// Whether the solver can show that the formulas are never all true.
    pub(super) fn is_impossible(&mut self, formulas: &[Formula]) -> bool {
        self.solver.conflict(&self.translator.logic, formulas).is_some()
    }

    fn describe_dead(&mut self, rule: &Rule, cover: &[&Rule]) -> Finding {
        let program = self.program;
        let lines: Vec<_> = cover.iter().map(|rival| rival.line.to_string()).collect();
        let cause = match &lines[..] {
            [] => self.why_never_true(rule).into(),
            [only] => format!("line {only} comes first whenever it matches"),
            [most @ .., last] => {
                format!("lines {} and {last} come first, and together cover it", most.join(", "))
            }
        };
        let help = match cover.first() {
            None => "mend that, or remove the rule".into(),
            Some(first) if first.state == rule.state => format!("move it above line {}", first.line),
            Some(first) if program.surrounds(rule.state, first.state) => {
                format!("move it above the state `{}`", program.state_names[first.state.index()])
            }
            Some(first) => {
                let name = &program.state_names[rule.state.index()];
                format!("move it above line {0}, or line {0} below the state `{name}`", first.line)
            }
        };
        let span = |rule: &Rule| program.notes.rules[rule.id.index()].span.clone();
        let problem = Problem::new(&span(rule), format!("this rule can never fire: {cause}")).help(help);
        Finding {
            code: "dead-rule",
            problem,
            related: cover.iter().map(|rival| (span(rival), "this comes first")).collect(),
        }
    }

    fn why_never_true(&mut self, rule: &Rule) -> &'static str {
        let note = &self.program.notes.rules[rule.id.index()];
        if note.message.is_some_and(|message| self.program.notes.untold.contains(&message)) {
            return "no line tells its message";
        }
        let guard = match &note.guard {
            Some(guard) => self.translator.truth(guard.node, Moment::Now),
            None => Formula::FALSE,
        };
        let is_never_true = self.is_impossible(&[guard]);
        let is_never_true_in_its_state = self.is_impossible(&[self.translator.matches(rule.id, Moment::Now)]);
        if is_never_true {
            "its guard can never be true"
        } else if is_never_true_in_its_state {
            "its guard cannot be true while its state is active"
        } else {
            "its guard needs a state that can never be entered"
        }
    }
}
