//! The states and the notable events of a match, for a timeline.

use serde::{Deserialize, Serialize};

use crate::hosting::MOST_LABELLED;
use crate::{AgentId, AnyMatch, GameInfo, Step};

/// One thing on a timeline.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts", rename = "Entry"))]
#[non_exhaustive]
pub struct TimelineEntry {
    /// The first tick on which it shows.
    pub tick: u32,
    /// Whose it is.
    pub agent: Option<u32>,
    /// The kind of an event, or else the agent's new state, which is empty while no mind plays it.
    pub label: String,
    /// Whether it is an event.
    pub is_event: bool,
}

/// Follows the states of a match's agents from tick to tick, asking only for those that may have changed.
#[derive(Clone, Debug, Default)]
pub struct StateChanges {
    agents: Vec<FollowedAgent>,
}

#[derive(Clone, Debug, Default)]
struct FollowedAgent {
    state: String,
    is_alive: bool,
    /// False if the state may have changed since it was last asked for.
    is_up_to_date: bool,
}

impl StateChanges {
    /// The agents among the first `most` whose state is not what it was at the last call, with the new one.
    /// `steps` are those of the tick between.
    pub fn after(
        &mut self,
        playing: &dyn AnyMatch,
        steps: &[(AgentId, Step)],
        most: usize,
    ) -> Vec<(AgentId, String)> {
        self.agents.resize(playing.agents().min(most), FollowedAgent::default());
        for (agent, step) in steps {
            if let Step::Entered(_) = step
                && let Some(followed) = self.agents.get_mut(agent.index())
            {
                followed.is_up_to_date = false;
            }
        }
        let mut changes = Vec::new();
        for (agent, followed) in (0..).map(AgentId).zip(&mut self.agents) {
            let is_alive = playing.agent(agent).is_some_and(|(role, _)| role.life.is_some());
            if followed.is_up_to_date && followed.is_alive == is_alive {
                continue;
            }
            followed.is_up_to_date = true;
            followed.is_alive = is_alive;
            let state = playing.state(agent);
            if state != followed.state {
                changes.push((agent, state.clone()));
                followed.state = state;
            }
        }
        changes
    }
}

/// Makes the entries of a timeline, tick by tick.
#[derive(Clone, Default)]
pub(crate) struct TimelineWriter {
    states: StateChanges,
}

impl TimelineWriter {
    /// One that goes on from the middle of a match, and so leaves out the states that agents are already in.
    pub fn resume(playing: &dyn AnyMatch) -> Self {
        let mut states = StateChanges::default();
        states.after(playing, &[], MOST_LABELLED);
        Self { states }
    }

    /// Has every state asked for on the next tick, as is needed when a person takes an agent over.
    pub fn recheck_states(&mut self) {
        for followed in &mut self.states.agents {
            followed.is_up_to_date = false;
        }
    }

    /// The entries of the tick that has just been played.
    pub fn entries(&mut self, playing: &dyn AnyMatch, info: &GameInfo) -> Vec<TimelineEntry> {
        let tick = playing.now().0;
        let mut entries = Vec::new();
        for (agent, state) in self.states.after(playing, &playing.steps(), MOST_LABELLED) {
            entries.push(TimelineEntry { tick, agent: Some(agent.0), label: state, is_event: false });
        }
        for event in playing.events() {
            let agent = event["agent"].as_u64().map(|agent| agent as u32);
            if let Some(kind) = event["kind"].as_str()
                && info.notable_events.contains(&kind)
                && agent.is_none_or(|agent| (agent as usize) < MOST_LABELLED)
            {
                entries.push(TimelineEntry { tick, agent, label: kind.into(), is_event: true });
            }
        }
        entries
    }
}
