//! Saves a machine, and loads it into the same brain or an edited one.

mod damage;
mod version;

use std::fmt;

use super::named::{NamedMemory, deadline, hash_of_text, rule_timers};
use super::switch::namesakes;
use crate::{Brain, Machine, OverBudget, Senses};

/// All that a [`Machine`] remembers, to be written in any format of `serde`. It does not hold the brain.
///
/// Every later release reads it. Deserializing one that a later release wrote in a newer version fails, and says so.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedMachine(NamedMemory);

/// Why a saved machine could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// No machine could have been saved so. The text says what is wrong.
    Damaged(String),
    /// Working out the variables and timers that an edit has added took too many operations.
    OverBudget(OverBudget),
}

impl fmt::Display for LoadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged(fault) => write!(out, "the saved machine is damaged: {fault}"),
            Self::OverBudget(over) => {
                write!(out, "the saved machine could not take up its edited brain: {over}")
            }
        }
    }
}

impl std::error::Error for LoadError {}

impl Machine {
    /// All that it remembers, for [`load`](Self::load). This needs the feature `serde`.
    pub fn save(&self) -> SavedMachine {
        SavedMachine(self.named_memory())
    }

    /// A machine that goes on exactly as the saved one would have. This needs the feature `serde`.
    ///
    /// If the brain or its game's vocabulary has been edited since, the result is that of a [`switch`](Self::switch).
    /// Only then are the senses asked anything, to start the new variables and timers.
    pub fn load<S: Senses + ?Sized>(
        brain: &Brain,
        saved: &SavedMachine,
        senses: &S,
    ) -> Result<Self, LoadError> {
        Self::load_within(u64::MAX, brain, saved, senses)
    }

    /// The same, with a budget for working out the new variables and timers, as for
    /// [`switch_within`](Self::switch_within).
    pub fn load_within<S: Senses + ?Sized>(
        budget: u64,
        brain: &Brain,
        saved: &SavedMachine,
        senses: &S,
    ) -> Result<Self, LoadError> {
        let saved = &saved.0;
        let is_edited = saved.brain_hash.0 != hash_of_text(brain.text());
        let mut machine = Self::with_states_of(saved, brain);
        damage::check_alone(saved).map_err(LoadError::Damaged)?;
        if !is_edited {
            damage::check_against_own_brain(saved, &machine).map_err(LoadError::Damaged)?;
        }
        if !machine.states_fit_together() {
            machine.reset();
            return Ok(machine);
        }
        machine.inherit(saved, senses, budget).map_err(LoadError::OverBudget)?;
        if !is_edited {
            machine.take_timers_in_order(saved);
        }
        Ok(machine)
    }

    /// A switch cannot tell apart two rules with the same state and trigger. In an unedited brain, their order does.
    fn take_timers_in_order(&mut self, saved: &NamedMemory) {
        let program = &*self.brain.program;
        let mut timers: Vec<_> = rule_timers(program).collect();
        timers.sort_by_key(|timer| timer.state);
        let saved_timers = namesakes(program, saved).into_iter().flat_map(|(_, state)| &state.timers);
        for (timer, saved_timer) in timers.iter().zip(saved_timers) {
            self.memory.deadlines[timer.position] = deadline(saved_timer.due_at);
        }
    }
}
