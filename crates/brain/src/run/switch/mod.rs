//! Gives a running machine an edited brain.

mod trees;
mod variables;

use std::collections::BTreeMap;

use super::machine::{Memory, Think};
use super::meter::{Budget, OverBudget};
use crate::program::{Program, ROOT, Wait};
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
        let old = self.brain.program.clone();
        let new = &*brain.program;
        let old_states: BTreeMap<_, _> =
            self.brain.states().map(|id| (&old.state_names[id.index()], id)).collect();
        let mut next = Self::new(brain, 0);
        next.memory.states[ROOT.index()].active = self.is_active(ROOT);
        let mut namesakes = vec![(ROOT, ROOT)];
        for state in brain.states() {
            let Some(&old_state) = old_states.get(&new.state_names[state.index()]) else { continue };
            namesakes.push((state, old_state));
            next.memory.states[state.index()].active = self.is_active(old_state);
            let old_parent = old.state(old_state).parent;
            if self.memory.states[old_parent.index()].child == Some(old_state) {
                next.memory.states[new.state(state).parent.index()].child = Some(state);
            }
        }
        next.memory.now = self.memory.now;
        next.memory.random_state = self.memory.random_state;
        let fits = next.states_fit_together();
        let work = if fits { next.inherit(self, &namesakes, senses, budget) } else { Ok(0) };
        if !fits || work.is_err() {
            next.reset();
        }
        *self = next;
        work
    }

    /// Whether each active state has an active parent, and the active children that it should have.
    fn states_fit_together(&self) -> bool {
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

    /// Takes over an earlier machine's variables, timers and trees, and starts those that are new. `namesakes` has each
    /// state with the earlier one of the same name.
    fn inherit<S: Senses + ?Sized>(
        &mut self,
        earlier: &Self,
        namesakes: &[(StateId, StateId)],
        senses: &S,
        budget: u64,
    ) -> Result<u64, OverBudget> {
        let old = &*earlier.brain.program;
        let mut think = self.new_think(senses, Budget::new(budget), |_: Effect| {});
        let new = think.program;
        think.inherit_clocks(old, &earlier.memory, namesakes);
        think.inherit_variables(old, &earlier.memory);
        think.inherit_trees(old, &earlier.memory, namesakes);
        let old_timers: BTreeMap<_, _> = timers(old).collect();
        for (rule, timer) in timers(new) {
            match old_timers.get(&rule) {
                Some(&old_timer) => think.memory.deadlines[timer] = earlier.memory.deadlines[old_timer],
                None if new.timers[timer].starts_on_entry => think.start_timer(timer),
                None => {}
            }
        }
        think.meter.result()
    }
}

impl<S: Senses + ?Sized, E: FnMut(Effect)> Think<'_, S, E, Budget> {
    /// Takes over when states were entered, and how named nodes stood. What the old brain never asked counts from now.
    fn inherit_clocks(&mut self, old: &Program, earlier: &Memory, namesakes: &[(StateId, StateId)]) {
        let new = self.program;
        let Some(extras) = &mut self.memory.extras else { return };
        extras.entered_at.fill(earlier.now);
        let Some(old_extras) = &earlier.extras else { return };
        if new.asks_time_in && old.asks_time_in {
            for &(state, old_state) in namesakes {
                extras.entered_at[state.index()] = old_extras.entered_at[old_state.index()];
            }
        }
        let old_names = old.asked_nodes.iter().map(|asked| &asked.name);
        let old_standings: BTreeMap<_, _> = old_names.zip(&old_extras.standings).collect();
        for (asked, standing) in new.asked_nodes.iter().zip(&mut extras.standings) {
            if let Some(&&old_standing) = old_standings.get(&asked.name) {
                *standing = old_standing;
            }
        }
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
