//! Which states agents are in.

use std::collections::BTreeMap;

use hivestate_brain::Brain;
use hivestate_sim::{AgentId, Step};

use super::tick::{Occurrence, Tick};
use crate::trees::states_in;

/// For `changes state`: the number of each agent's life, and the states that it is in.
#[derive(Default)]
pub(super) struct StateWatch {
    states: BTreeMap<AgentId, (Option<u32>, String)>,
}

impl StateWatch {
    /// The first state of a life is no change. Nor is entering the same state again, or turning to another leaf.
    pub fn changes(&mut self, agents: &[AgentId], tick: &Tick) -> Vec<Occurrence> {
        let mut entries = tick.steps_of(agents, |step| matches!(step, Step::Entered(_)));
        entries.retain(|entry| entry.agent.is_some_and(|agent| self.has_changed(agent, tick)));
        entries
    }

    fn has_changed(&mut self, agent: AgentId, tick: &Tick) -> bool {
        let Some((role, _)) = tick.playing.agent(agent).filter(|(role, _)| role.life.is_some()) else {
            return false;
        };
        let label = tick.playing.state(agent);
        let states = tick.brains[role.side].as_ref().map_or(label.as_str(), |brain| states_in(&label, brain));
        let earlier = self.states.insert(agent, (role.life, states.into()));
        earlier.is_some_and(|(life, earlier_states)| life == role.life && earlier_states != states)
    }
}

pub(super) fn is_in_state(agent: AgentId, wanted: &str, tick: &Tick) -> bool {
    let Some((role, _)) = tick.playing.agent(agent) else { return false };
    let label = tick.playing.state(agent);
    match &tick.brains[role.side] {
        Some(brain) => is_within(brain, states_in(&label, brain), wanted),
        None => label == wanted,
    }
}

/// Whether one of these innermost states is the wanted one, or lies inside it.
fn is_within(brain: &Brain, innermost: &str, wanted: &str) -> bool {
    let outwards = |state| {
        std::iter::successors(state, |&inner| Some(brain.parent(inner)).filter(|outer| outer.index() > 0))
    };
    innermost
        .split(" · ")
        .flat_map(|name| outwards(brain.state_named(name)))
        .any(|state| brain.state_name(state) == wanted)
}
