//! Rules that can neither fire nor hold, and `do` lines that can never run.

use super::logic::Formula;
use super::translate::Moment;
use super::{Checker, Finding};
use crate::Problem;
use crate::program::Rule;

impl<'a> Checker<'a> {
    pub(super) fn find_dead_rules(&mut self) {
        for rule in self.program.all_rules() {
            if self.is_reachable[rule.state.index()] {
                let mark = self.words.logic.mark();
                let finding = self.cover(rule).map(|cover| self.describe_dead(rule, &cover));
                self.findings.extend(finding);
                self.words.logic.forget_since(mark);
            }
        }
    }

    pub(super) fn find_dead_actions(&mut self) {
        for (state, guard) in &self.program.notes.action_guards {
            let formulas =
                [self.words.active(*state, Moment::Now), self.words.truth(guard.node, Moment::Now)];
            if self.is_reachable[state.index()]
                && self.solver.conflict(&self.words.logic, &formulas).is_some()
            {
                let problem = Problem::new(&guard.span, "this condition can never be true here");
                let problem = problem.help("so the actions on this line never run");
                self.findings.push(Finding { code: "dead-action", problem, related: Vec::new() });
            }
        }
    }

    /// If a rule is dead: the earlier rules that leave it no case, none of which could be spared. Of several such
    /// sets it is one that the rule comes to life above.
    fn cover(&mut self, rule: &Rule) -> Option<Vec<&'a Rule>> {
        let (rules, own) = (self.program.rules_through(rule.id), self.is_tried(rule, Moment::Now));
        let mut rivals = self.is_unbeaten(rule, &rules[..rules.len() - 1], Moment::Now);
        let mut cover = self.least_conflict(&own, &rivals)?;
        while let Some(first) = cover.first() {
            rivals.retain(|(rival, _)| rival.id < first.id);
            let Some(earlier) = self.least_conflict(&own, &rivals) else { break };
            cover = earlier;
        }
        Some(cover)
    }

    fn least_conflict(&mut self, own: &[Formula], rivals: &[(&'a Rule, Formula)]) -> Option<Vec<&'a Rule>> {
        let mut conflict = |rivals: &mut dyn Iterator<Item = Formula>| {
            self.solver.conflict(&self.words.logic, &own.iter().copied().chain(rivals).collect::<Vec<_>>())
        };
        let core = conflict(&mut rivals.iter().map(|rival| rival.1))?;
        let mut needed: Vec<_> = core.into_iter().filter_map(|at| at.checked_sub(own.len())).collect();
        needed.sort_unstable();
        needed.dedup();
        for spared in needed.clone().into_iter().rev() {
            if conflict(&mut needed.iter().filter(|&&at| at != spared).map(|&at| rivals[at].1)).is_some() {
                needed.retain(|&at| at != spared);
            }
        }
        Some(needed.into_iter().map(|at| rivals[at].0).collect())
    }

    fn describe_dead(&mut self, rule: &Rule, cover: &[&Rule]) -> Finding {
        let (program, lines) =
            (self.program, cover.iter().map(|rival| rival.line.to_string()).collect::<Vec<_>>());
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
        let guard = note.guard.as_ref();
        let guard = guard.map_or(Formula::FALSE, |guard| self.words.truth(guard.node, Moment::Now));
        let in_its_state = self.words.matches(rule.id, Moment::Now);
        match [guard, in_its_state]
            .map(|formula| self.solver.conflict(&self.words.logic, &[formula]).is_some())
        {
            [true, _] => "its guard can never be true",
            [_, true] => "its guard cannot be true while its state is active",
            _ => "its guard needs a state that can never be entered",
        }
    }
}
