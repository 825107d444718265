//! The states and the notable events of a match, for a timeline.

use serde::{Deserialize, Serialize};

use super::StateChanges;
use crate::hosting::{MOST_LABELLED, Simulation};
use crate::{AgentId, GameInfo, Ticks};

/// Past this many entries, the older half of a timeline is forgotten.
const MOST_ENTRIES: usize = 200_000;

/// One thing on a timeline.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct TimelineEntry {
    /// The first tick on which it shows.
    pub tick: u32,
    /// Whose it is.
    pub agent: Option<u32>,
    /// The kind of an event, or else the agent's new state and leaf. That is empty while no mind plays it.
    pub label: String,
    /// Whether it is an event.
    pub is_event: bool,
}

impl TimelineEntry {
    /// An agent has come to a new state or leaf.
    pub fn of_state(tick: Ticks, agent: AgentId, label: String) -> Self {
        Self { tick: tick.0, agent: Some(agent.0), label, is_event: false }
    }
}

/// The entries of a take, in order of time.
#[derive(Clone, Default)]
pub(super) struct Timeline {
    entries: Vec<TimelineEntry>,
    /// There is one once new ticks are being played.
    writer: Option<TimelineWriter>,
}

impl Timeline {
    pub fn of(entries: Vec<TimelineEntry>) -> Self {
        Self { entries, writer: None }
    }

    /// Call it before a new tick, so that it knows the states that the agents are already in.
    pub fn follow(&mut self, playing: &dyn Simulation) {
        if self.writer.is_none() {
            self.writer = Some(TimelineWriter::resume(playing));
        }
    }

    /// Adds the entries of the new tick that has just been played.
    pub fn add_tick(&mut self, playing: &dyn Simulation, info: &GameInfo) {
        let writer = self.writer.get_or_insert_default();
        self.entries.extend(writer.entries(playing, info));
        if self.entries.len() > MOST_ENTRIES {
            self.entries.drain(..MOST_ENTRIES / 2);
        }
    }

    pub fn recheck_states(&mut self) {
        if let Some(writer) = &mut self.writer {
            writer.recheck_states();
        }
    }

    pub fn after(&self, tick: Ticks) -> &[TimelineEntry] {
        &self.entries[self.count_until(tick)..]
    }

    pub fn forget_after(&mut self, tick: Ticks) {
        self.entries.truncate(self.count_until(tick));
        self.writer = None;
    }

    fn count_until(&self, last: Ticks) -> usize {
        self.entries.partition_point(|entry| entry.tick <= last.0)
    }
}

/// Makes the entries of a timeline, tick by tick.
#[derive(Clone, Default)]
pub(crate) struct TimelineWriter {
    states: StateChanges,
}

impl TimelineWriter {
    /// One that goes on from the middle of a match, and so leaves out the states that agents are already in.
    fn resume(playing: &dyn Simulation) -> Self {
        let mut states = StateChanges::default();
        states.after(playing, &[], MOST_LABELLED);
        Self { states }
    }

    /// Has every state asked for on the next tick, as is needed when a person takes an agent over.
    pub fn recheck_states(&mut self) {
        self.states.recheck();
    }

    /// The entries of the tick that has just been played.
    pub fn entries(&mut self, playing: &dyn Simulation, info: &GameInfo) -> Vec<TimelineEntry> {
        let tick = playing.now().0;
        let mut entries = Vec::new();
        for (agent, state) in self.states.after(playing, &playing.steps(), MOST_LABELLED) {
            entries.push(TimelineEntry::of_state(Ticks(tick), agent, state));
        }
        for (kind, agent) in playing.events_among(info.notable_events) {
            if agent.is_none_or(|agent| agent.index() < MOST_LABELLED) {
                let agent = agent.map(|agent| agent.0);
                entries.push(TimelineEntry { tick, agent, label: kind.into(), is_event: true });
            }
        }
        entries
    }
}
