//! Which states can be entered.

use super::translate::Moment;
use super::{Checker, Finding};
use crate::program::{ROOT, Rule};
use crate::{Problem, StateId};

impl Checker<'_> {
    pub(super) fn find_unreachable_states(&mut self) {
        let program = self.program;
        let mut rules_in = vec![Vec::new(); program.states.len()];
        program
            .all_rules()
            .filter(|rule| rule.target.is_some())
            .for_each(|rule| rules_in[rule.state.index()].push(rule));
        let (mut is_targeted, mut entered) = (vec![false; program.states.len()], Vec::new());
        self.enter(ROOT, ROOT, &mut entered);
        // A rule that cannot fire yet may wait for a state that an `in` asks about.
        let mut stalled = Vec::new();
        while let Some(state) = entered.pop() {
            let retried = if self.words.named_states.binary_search(&state).is_ok() {
                std::mem::take(&mut stalled)
            } else {
                vec![]
            };
            for rule in retried.into_iter().chain(rules_in[state.index()].iter().copied()) {
                let Some(target) = rule.target.filter(|target| !is_targeted[target.state.index()]) else {
                    continue;
                };
                if self.can_fire(rule) {
                    is_targeted[target.state.index()] = true;
                    self.enter(ROOT, target.state, &mut entered);
                } else {
                    stalled.push(rule);
                }
            }
        }
        for state in (0..program.states.len()).filter(|&state| !self.is_reachable[state]) {
            let leads_here =
                |rule: &&Rule| rule.target.is_some_and(|it| program.covers(StateId::new(state), it.state));
            let rule =
                self.solver.afford(program.notes.rules.len()).then(|| program.all_rules().find(leads_here));
            let help = match rule {
                Some(Some(rule)) => Some(format!("line {} leads here, but never fires", rule.line)),
                Some(None) => Some("no rule leads here: add one, or remove the state".into()),
                None => None,
            };
            let message = format!("the state `{}` can never be entered", program.state_names[state]);
            let problem = Problem { help, ..Problem::new(&program.notes.states[state], message) };
            self.findings.push(Finding { code: "unreachable-state", problem, related: Vec::new() });
        }
    }

    fn can_fire(&mut self, rule: &Rule) -> bool {
        let (mark, rules) = (self.words.logic.mark(), self.program.rules_through(rule.id));
        let mut formulas = self.is_tried(rule, Moment::Now);
        formulas.push(self.would_not_hold(rule, Moment::Now));
        formulas.extend(
            self.is_unbeaten(rule, &rules[..rules.len() - 1], Moment::Now).into_iter().map(|it| it.1),
        );
        let conflict = self.solver.conflict(&self.words.logic, &formulas);
        self.words.logic.forget_since(mark);
        conflict.is_none()
    }

    /// Marks all that may be entered on the way from `state` down to `target`. `resume` adds nothing new.
    fn enter(&mut self, state: StateId, target: StateId, entered: &mut Vec<StateId>) {
        let program = self.program;
        if !std::mem::replace(&mut self.is_reachable[state.index()], true) {
            entered.push(state);
        }
        if program.state(state).parallel {
            return program.children(state).for_each(|region| self.enter(region, target, entered));
        }
        let mut way_up = [target].into_iter().chain(program.ancestors(target));
        let on_the_way = way_up.find(|&inner| inner != ROOT && program.state(inner).parent == state);
        if let Some(child) = on_the_way.or(program.state(state).initial) {
            self.enter(child, target, entered);
        }
    }
}
