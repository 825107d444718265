//! When each agent changed its state, for the lanes of the page.

use std::collections::{BTreeMap, VecDeque};

use hivestate_sim::{AgentId, Ticks, TimelineEntry};

use super::Cast;
use crate::format::{Frame, Note};

/// Only agents with a number below this have a lane, and only in a game with no more of them has each a label.
pub const MOST_LABELLED: u32 = 64;
/// Past this many entries, the oldest are forgotten.
const MOST_ENTRIES: usize = 200_000;

#[derive(Default)]
pub struct Timeline {
    entries: VecDeque<TimelineEntry>,
    /// The last forgotten entry of each agent, since its state may last into what is kept.
    lasting: BTreeMap<Option<u32>, TimelineEntry>,
}

impl Timeline {
    /// Adds the changes of a frame, given the cast before it. It gives the bytes that they take.
    pub(super) fn add(&mut self, frame: &Frame, before: &Cast) -> usize {
        let mut states = BTreeMap::new();
        for note in &frame.notes {
            if let Note::Left { agent } = *note {
                states.insert(agent, "");
            }
        }
        for think in frame.thinks.iter().take_while(|think| think.agent < MOST_LABELLED) {
            if let Some(state) = &think.state {
                states.insert(think.agent, state);
            }
        }
        let mut bytes = 0;
        for (&agent, &state) in states.range(..MOST_LABELLED) {
            if before.member(agent).is_none_or(|member| *member.state != *state) {
                bytes += size_of::<TimelineEntry>() + state.len();
                self.entries.push_back(TimelineEntry::of_state(
                    Ticks(frame.number),
                    AgentId(agent),
                    state.into(),
                ));
            }
        }
        if let Some(surplus) = self.entries.len().checked_sub(MOST_ENTRIES) {
            self.forget(surplus);
        }
        bytes
    }

    pub(super) fn forget_before(&mut self, frame: u32) {
        self.forget(self.entries.partition_point(|entry| entry.tick < frame));
    }

    /// The entries after a frame, in order for each agent.
    pub fn after(&self, frame: u32) -> impl Iterator<Item = &TimelineEntry> {
        let lasting = self.lasting.values().filter(move |entry| entry.tick > frame);
        lasting.chain(self.entries.range(self.entries.partition_point(|entry| entry.tick <= frame)..))
    }

    fn forget(&mut self, count: usize) {
        for entry in self.entries.drain(..count) {
            self.lasting.insert(entry.agent, entry);
        }
    }
}
