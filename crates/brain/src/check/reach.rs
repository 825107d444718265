//! Which states can be entered.

use super::logic::Formula;
use super::translate::Moment;
use super::{Checker, Finding};
use crate::program::{ROOT, Rule};
use crate::{Problem, StateId};

impl Checker<'_> {
    pub(super) fn find_unreachable_states(&mut self) {
        self.mark_reachable_states();
        for state in (0..self.program.states.len()).map(StateId::new) {
            if !self.is_reachable[state.index()] {
                let finding = self.describe_unreachable(state);
                self.findings.push(finding);
            }
        }
    }

    /// That no state is active which cannot be entered, and that no named node has an outcome which it cannot have.
    pub(super) fn what_never_happens(&mut self, moment: Moment) -> Vec<Formula> {
        let translator = &self.translator;
        if !self.solver.afford(translator.named_states.len() + translator.standings.len()) {
            return Vec::new();
        }
        let states = translator.named_states.iter().filter(|state| !self.is_reachable[state.index()]);
        let states = states.map(|&state| !translator.active(state, moment));
        states.chain(self.impossible_standings().map(|standing| !standing.is_true)).collect()
    }

    /// Starts from the initial states, and follows every rule that can fire.
    fn mark_reachable_states(&mut self) {
        let program = self.program;
        let mut rules_in = vec![Vec::new(); program.states.len()];
        for rule in program.all_rules().filter(|rule| rule.target.is_some()) {
            rules_in[rule.state.index()].push(rule);
        }
        let mut is_targeted = vec![false; program.states.len()];
        let mut entered = Vec::new();
        self.enter(ROOT, ROOT, &mut entered);
        // A rule that cannot fire yet may wait for a state that an `in` asks about, or for a node of its trees.
        let mut stalled = Vec::new();
        while let Some(state) = entered.pop() {
            let has_asked_nodes = self.find_outcomes_of_asked_nodes(state);
            let is_asked_about =
                has_asked_nodes || self.translator.named_states.binary_search(&state).is_ok();
            let mut rules = if is_asked_about { std::mem::take(&mut stalled) } else { Vec::new() };
            rules.extend_from_slice(&rules_in[state.index()]);
            for rule in rules {
                let Some(target) = rule.target else { continue };
                if is_targeted[target.state.index()] {
                    continue;
                }
                if self.can_fire(rule) {
                    is_targeted[target.state.index()] = true;
                    self.enter(ROOT, target.state, &mut entered);
                } else {
                    stalled.push(rule);
                }
            }
        }
    }

    fn describe_unreachable(&mut self, state: StateId) -> Finding {
        let program = self.program;
        let message = format!("the state `{}` can never be entered", program.state_names[state.index()]);
        let mut problem = Problem::new(&program.notes.states[state.index()], message);
        if self.solver.afford(program.notes.rules.len()) {
            let leads_here =
                |rule: &&Rule| rule.target.is_some_and(|target| program.covers(state, target.state));
            problem = match program.all_rules().find(leads_here) {
                Some(rule) => problem.help(format!("line {} leads here, but never fires", rule.line)),
                None => problem.help("no rule leads here: add one, or remove the state"),
            };
        }
        Finding { code: "unreachable-state", problem, related: Vec::new() }
    }

    fn can_fire(&mut self, rule: &Rule) -> bool {
        let mark = self.translator.logic.mark();
        let mut formulas = self.is_tried(rule, Moment::Now);
        formulas.push(self.would_not_hold(rule, Moment::Now));
        formulas.extend(self.is_unbeaten(rule, Moment::Now));
        let is_impossible = self.is_impossible(&formulas);
        self.translator.logic.forget_since(mark);
        !is_impossible
    }

    /// Marks all that may be entered on the way from `state` down to `target`. `resume` adds nothing new.
    fn enter(&mut self, state: StateId, target: StateId, entered: &mut Vec<StateId>) {
        let program = self.program;
        if !self.is_reachable[state.index()] {
            self.is_reachable[state.index()] = true;
            entered.push(state);
        }
        if program.state(state).parallel {
            for region in program.children(state) {
                self.enter(region, target, entered);
            }
            return;
        }
        let mut way_up = std::iter::once(target).chain(program.ancestors(target));
        let on_the_way = way_up.find(|&inner| inner != ROOT && program.state(inner).parent == state);
        if let Some(child) = on_the_way.or(program.state(state).initial) {
            self.enter(child, target, entered);
        }
    }
}
