//! Gives a running machine an edited brain.

mod trees;
mod variables;

use std::collections::BTreeMap;

use super::machine::Think;
use super::meter::{Budget, OverBudget};
use super::named::{NamedMemory, NamedState, deadline, rule_timers, state_name};
use crate::program::{Program, ROOT};
use crate::{Brain, Effect, Machine, Senses, StateId};

impl Machine {
    /// Goes on with another brain, keeping all that the two have in common: variables and states by their names,
    /// timers by their rules, and the nodes of trees by their text and their places. If its active states no longer fit together, it starts afresh at its next think,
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
        let earlier = self.named_memory();
        let mut next = Self::with_states_of(&earlier, brain);
        let fits = next.states_fit_together();
        let work = if fits { next.inherit(&earlier, senses, budget) } else { Ok(0) };
        if !fits || work.is_err() {
            next.reset();
        }
        *self = next;
        work
    }

    /// A machine with an earlier one's states, clock and random numbers, and nothing else of it yet.
    pub(super) fn with_states_of(earlier: &NamedMemory, brain: &Brain) -> Self {
        let mut next = Self::new(brain, 0);
        for (state, old_state) in namesakes(&brain.program, earlier) {
            next.memory.states[state.index()].active = old_state.is_active;
            if old_state.is_remembered && state != ROOT {
                next.memory.states[brain.parent(state).index()].child = Some(state);
            }
        }
        next.memory.now = earlier.now.0;
        next.memory.random_state = earlier.random_state.0;
        next
    }

    /// Whether each active state has an active parent, and the active children that it should have.
    pub(super) fn states_fit_together(&self) -> bool {
        let program = &self.brain.program;
        (0..program.states.len()).map(StateId::new).all(|state| {
            let active_children = program.children(state).filter(|&child| self.is_active(child)).count();
            if !self.is_active(state) {
                return active_children == 0;
            }
            let children = program.children(state).count();
            let wanted = if program.state(state).parallel { children } else { children.min(1) };
            let remembered_child = self.memory.states[state.index()].child;
            active_children == wanted && remembered_child.is_none_or(|child| self.is_active(child))
        })
    }

    /// Takes over an earlier machine's variables, timers and trees, and starts those that are new.
    pub(super) fn inherit<S: Senses + ?Sized>(
        &mut self,
        earlier: &NamedMemory,
        senses: &S,
        budget: u64,
    ) -> Result<u64, OverBudget> {
        let mut think = self.new_think(senses, Budget::new(budget), |_: Effect| {});
        let states = namesakes(think.program, earlier);
        think.inherit_clocks(earlier, &states);
        think.inherit_variables(&earlier.variables);
        think.inherit_trees(&states);
        think.inherit_timers(&states);
        think.meter.result()
    }
}

/// Each state that both brains have, with its earlier self.
pub(super) fn namesakes<'a>(program: &Program, earlier: &'a NamedMemory) -> Vec<(StateId, &'a NamedState)> {
    let old_states: BTreeMap<_, _> =
        earlier.states.iter().map(|state| (state.name.as_str(), state)).collect();
    let states = (0..program.states.len()).map(StateId::new);
    states.filter_map(|state| Some((state, *old_states.get(state_name(program, state))?))).collect()
}

impl<S: Senses + ?Sized, E: FnMut(Effect)> Think<'_, S, E, Budget> {
    /// Takes over when states were entered, and how named nodes stood. What the old brain never asked counts from now.
    fn inherit_clocks(&mut self, earlier: &NamedMemory, states: &[(StateId, &NamedState)]) {
        let new = self.program;
        let Some(extras) = &mut self.memory.extras else { return };
        extras.entered_at.fill(earlier.now.0);
        for (state, old_state) in states {
            if let Some(entered_at) = old_state.entered_at
                && new.asks_time_in
            {
                extras.entered_at[state.index()] = entered_at.0;
            }
        }
        let old_outcomes: BTreeMap<_, _> =
            earlier.standings.iter().map(|standing| (&standing.name, &standing.outcomes)).collect();
        for (asked, standing) in new.asked_nodes.iter().zip(&mut extras.standings) {
            for outcome in old_outcomes.get(&asked.name).copied().into_iter().flatten() {
                standing.add(outcome.outcome());
            }
        }
    }

    /// Rules with the same state and the same trigger all take the timer of the last.
    fn inherit_timers(&mut self, states: &[(StateId, &NamedState)]) {
        let new = self.program;
        let mut old_timers = BTreeMap::new();
        for &(state, old_state) in states {
            for timer in &old_state.timers {
                old_timers.insert((state, timer.trigger.as_str()), timer.due_at);
            }
        }
        for timer in rule_timers(new) {
            match old_timers.get(&(timer.state, timer.trigger.as_str())) {
                Some(&due_at) => self.memory.deadlines[timer.position] = deadline(due_at),
                None if new.timers[timer.position].starts_on_entry => self.start_timer(timer.position),
                None => {}
            }
        }
    }
}
