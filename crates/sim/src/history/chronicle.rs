//! The states and the notable events of a match, for a timeline.

use serde::{Deserialize, Serialize};

use crate::hosting::MOST_LABELLED;
use crate::{AgentId, AnyMatch, GameInfo, Step};

/// One thing on a timeline.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct Entry {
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
    states: Vec<(String, bool)>,
    is_stale: Vec<bool>,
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
        let agents = playing.agents().min(most);
        self.states.resize(agents, Default::default());
        self.is_stale.resize(agents, true);
        for (agent, _) in
            steps.iter().filter(|(agent, step)| agent.index() < agents && matches!(step, Step::Entered(_)))
        {
            self.is_stale[agent.index()] = true;
        }
        let mut changes = Vec::new();
        for (agent, (state, was_alive)) in (0..).map(AgentId).zip(&mut self.states) {
            let is_alive = playing.agent(agent).is_some_and(|(role, _)| role.life.is_some());
            if std::mem::take(&mut self.is_stale[agent.index()])
                | (std::mem::replace(was_alive, is_alive) != is_alive)
            {
                let now = playing.state(agent);
                if now != *state {
                    changes.push((agent, now.clone()));
                    *state = now;
                }
            }
        }
        changes
    }

    /// Has every state asked for at the next call, as when a person may have taken an agent over.
    pub(crate) fn doubt(&mut self) {
        self.is_stale.fill(true);
    }
}

#[derive(Clone, Default)]
pub(crate) struct Chronicler(pub StateChanges);

impl Chronicler {
    /// For going on from the middle of a match.
    pub fn resume(playing: &dyn AnyMatch) -> Self {
        let mut changes = StateChanges::default();
        changes.after(playing, &[], MOST_LABELLED);
        Self(changes)
    }

    /// The entries of the tick that has just been played.
    pub fn entries(&mut self, playing: &dyn AnyMatch, info: &GameInfo) -> Vec<Entry> {
        let tick = playing.now().0;
        let states = self.0.after(playing, &playing.steps(), MOST_LABELLED).into_iter();
        let states =
            states.map(|(agent, label)| Entry { tick, agent: Some(agent.0), label, is_event: false });
        let events = playing.events().into_iter().filter_map(|event| {
            let label = event["kind"].as_str().filter(|kind| info.notable_events.contains(kind))?.into();
            let agent = event["agent"].as_u64().map(|agent| agent as u32);
            agent.is_none_or(|agent| (agent as usize) < MOST_LABELLED).then_some(Entry {
                tick,
                agent,
                label,
                is_event: true,
            })
        });
        states.chain(events).collect()
    }
}
