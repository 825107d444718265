//! The states at which a match pauses.

use std::sync::Arc;

use hivestate_sim::{AgentId, Show, Step};

#[derive(Default)]
pub(super) struct Breaks {
    /// Each with the side whose brain it is in.
    states: Vec<(usize, String)>,
    is_for_watched_only: bool,
}

impl Breaks {
    pub fn set(&mut self, states: Vec<(usize, String)>, is_for_watched_only: bool) {
        self.states = states;
        self.is_for_watched_only = is_for_watched_only;
    }

    /// Another game's brains have other states.
    pub fn clear(&mut self) {
        self.states.clear();
    }

    /// The first agent that entered one of the states on the last tick, and that state.
    pub fn hit_in(&self, shown: &dyn Show, watched: Option<AgentId>) -> Option<(AgentId, Arc<str>)> {
        if self.states.is_empty() || shown.is_over() {
            return None;
        }
        let only_agent = if self.is_for_watched_only { watched } else { None };
        for (agent, step) in shown.steps() {
            if only_agent.is_none_or(|only| only == agent)
                && let Step::Entered(state) = step
                && let Some((role, _)) = shown.agent(agent)
                && self.states.iter().any(|(side, name)| *side == role.side && **name == *state)
            {
                return Some((agent, state));
            }
        }
        None
    }
}
