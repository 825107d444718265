//! Gives a running machine an edited brain.

use std::collections::BTreeMap;

use super::meter::{Budget, OverBudget};
use crate::program::{Program, ROOT, Wait};
use crate::{Brain, Effect, Machine, Senses, StateId};

impl Machine {
    /// Goes on with another brain, keeping all that the two have in common: variables and states by their names,
    /// and timers by their rules. If its active states no longer fit together, it starts afresh at its next think,
    /// as after [`reset`](Self::reset).
    pub fn switch<S: Senses + ?Sized>(&mut self, brain: &Brain, senses: &S) {
        _ = self.switch_within(u64::MAX, brain, senses);
    }

    /// The same, with a budget for working out the new variables and timers, as for
    /// [`think_within`](Self::think_within). Past it, the machine starts afresh at its next think.
    pub fn switch_within<S: Senses + ?Sized>(
        &mut self,
        budget: u64,
        brain: &Brain,
        senses: &S,
    ) -> Result<u64, OverBudget> {
        let (old, new) = (self.brain.program.clone(), &*brain.program);
        let old_states: BTreeMap<_, _> =
            self.brain.states().map(|id| (&old.state_names[id.index()], id)).collect();
        let earlier = |state: StateId| old_states.get(&new.state_names[state.index()]).copied();
        let mut next = Self::new(brain, 0);
        next.memory.states[0].active = self.is_active(ROOT);
        for state in brain.states() {
            let Some(was) = earlier(state) else { continue };
            next.memory.states[state.index()].active = self.is_active(was);
            if self.memory.states[old.state(was).parent.index()].child == Some(was) {
                next.memory.states[new.state(state).parent.index()].child = Some(state);
            }
        }
        (next.memory.now, next.memory.luck) = (self.memory.now, self.memory.luck);
        let fits = next.is_in_order();
        let work = if fits { next.inherit(self, senses, budget) } else { Ok(0) };
        if !fits || work.is_err() {
            next.reset();
        }
        *self = next;
        work
    }

    /// Whether each active state has an active parent, and the active children that it should have.
    fn is_in_order(&self) -> bool {
        let program = &self.brain.program;
        (0..program.states.len()).map(StateId::new).all(|state| {
            let (all, active) =
                (program.children(state).count(), program.children(state).filter(|&it| self.is_active(it)));
            let wanted = if program.state(state).parallel { all } else { all.min(1) };
            let is_remembered =
                self.memory.states[state.index()].child.is_none_or(|child| self.is_active(child));
            if self.is_active(state) {
                active.count() == wanted && is_remembered
            } else {
                active.count() == 0
            }
        })
    }

    fn inherit<S: Senses + ?Sized>(
        &mut self,
        earlier: &Self,
        senses: &S,
        budget: u64,
    ) -> Result<u64, OverBudget> {
        let old = &*earlier.brain.program;
        let mut think = self.with(senses, Budget::new(budget), |_: Effect| {});
        let (new, variables) = (think.program, old.notes.variables.iter().zip(&earlier.memory.values));
        let values: BTreeMap<_, _> = variables.map(|(it, &value)| (&it.name, (it.ty, value))).collect();
        for (index, variable) in new.notes.variables.iter().enumerate() {
            match values.get(&variable.name).filter(|(ty, _)| *ty == variable.ty) {
                Some(&(_, value)) => think.memory.values[index] = value,
                None => think.set(index, variable.value),
            }
        }
        let old_timers: BTreeMap<_, _> = timers(old).collect();
        for (rule, timer) in timers(new) {
            match old_timers.get(&rule) {
                Some(&was) => think.memory.deadlines[timer] = earlier.memory.deadlines[was],
                None if new.timers[timer].starts_on_entry => think.start_timer(timer),
                None => {}
            }
        }
        think.meter.result()
    }
}

/// Each timer, known by the state and the trigger of its rule.
fn timers(program: &Program) -> impl Iterator<Item = ((&str, String), usize)> {
    program.all_rules().zip(&program.notes.rules).filter_map(|(rule, note)| {
        let (Wait::For { timer } | Wait::After { timer }) = rule.wait else { return None };
        let state = if rule.state == ROOT { "" } else { &program.state_names[rule.state.index()] };
        Some(((state, program.notes.excerpt(note.trigger.clone())), timer as usize))
    })
}
