//! The second half of a step: exits, actions and entries.

use super::machine::Think;
use super::meter::Meter;
use crate::program::{ROOT, Rule, Target};
use crate::{Effect, Senses, StateId};

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    #[cold]
    pub(super) fn start(&mut self) {
        for variable in 0..self.program.variables.len() {
            self.start_variable(variable);
        }
        self.enter(ROOT, Target { state: ROOT, resumes: false, holds: false, scope: None });
    }

    /// A change of state that has begun is finished even past the budget, so that the active states fit together.
    pub(super) fn fire(&mut self, rule: &Rule, scope: Option<StateId>) {
        if !self.meter.afford_line(rule.line) {
            return;
        }
        self.report(Effect::Fired { rule: rule.id });
        if let Some(scope) = scope {
            self.exit_below(scope);
        }
        if let Some(actions) = &rule.actions {
            let owner = rule.target.map_or(rule.state, |target| target.state);
            self.perform(std::slice::from_ref(actions), owner);
        }
        if let (Some(scope), Some(target)) = (scope, rule.target) {
            self.enter_below(scope, target);
        }
    }

    /// Leaves the active descendants of a state. Going backwards through the file takes the innermost first.
    fn exit_below(&mut self, scope: StateId) {
        let program = self.program;
        let Some(child) = self.memory.states[scope.index()].child else { return };
        let below = child.index()..program.state(child).end.index();
        self.meter.spend(below.len());
        for state in below.rev().map(StateId::new) {
            if self.is_active(state) {
                if !program.state(state).trees.is_empty() {
                    self.halt_trees(program.state(state));
                }
                self.report(Effect::Exited(state));
                self.perform(&program.state(state).on_exit, scope);
                self.memory.states[state.index()].active = false;
                self.outdate_lets();
            }
        }
    }

    fn enter(&mut self, id: StateId, target: Target) {
        let state = self.program.state(id);
        self.memory.states[id.index()].active = true;
        if self.program.asks_time_in {
            self.extras().entered_at[id.index()] = self.memory.now;
        }
        self.outdate_lets();
        if id != ROOT {
            self.report(Effect::Entered(id));
        }
        self.perform(&state.on_enter, id);
        self.meter.spend(state.timers.len());
        // Timers start after the actions, so that a duration can be a variable that the actions set.
        for &timer in &state.timers {
            self.memory.deadlines[timer] = f64::INFINITY;
            if self.program.timers[timer].starts_on_entry {
                self.start_timer(timer);
            }
        }
        self.enter_below(id, target);
    }

    fn enter_below(&mut self, id: StateId, target: Target) {
        let program = self.program;
        if program.state(id).parallel {
            for region in program.children(id) {
                self.enter(region, target);
            }
            return;
        }
        let child = if program.surrounds(id, target.state) {
            let mut way_up = std::iter::once(target.state).chain(program.ancestors(target.state));
            way_up.find(|&state| program.state(state).parent == id)
        } else if target.resumes && program.covers(target.state, id) {
            self.memory.states[id.index()].child
        } else {
            program.state(id).initial
        };
        self.memory.states[id.index()].child = child;
        if let Some(child) = child {
            self.enter(child, target);
        }
    }
}
