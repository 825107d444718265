//! All that has reached a match from outside, in order.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::packed_inputs::{BATCH_SIZE, PackedInputs};
use crate::recording::RecordedInputs;
use crate::{AgentId, Input, Recording, Ticks};

/// Each input with the tick after which it came. The three lists follow one another in time.
#[derive(Clone, Default)]
pub(super) struct InputLog {
    /// Those of the recording that the match was opened from.
    recorded: RecordedInputs,
    /// Those that [`pack`](Self::pack) has put away.
    packed: PackedInputs,
    recent: Vec<(Ticks, Input)>,
    /// About how much memory all the inputs that it was ever given take.
    bytes: usize,
}

impl InputLog {
    pub fn of(recording: Arc<Recording>) -> Self {
        Self { recorded: RecordedInputs::of(recording), ..Self::default() }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn push(&mut self, now: Ticks, input: Input) {
        self.bytes += input.memory_bytes();
        self.recent.push((now, input));
    }

    /// Those that came right after this tick. Packed ones must be [unpacked](Self::unpack) first.
    pub fn at(&mut self, now: Ticks) -> Vec<(Ticks, Input)> {
        let start = self.recent.partition_point(|&(tick, _)| tick < now);
        let end = self.recent_until(now);
        [self.recorded.at(now), &self.recent[start..end]].concat()
    }

    pub fn forget_after(&mut self, tick: Ticks) {
        self.recent.truncate(self.recent_until(tick));
        self.recorded.forget_after(tick);
    }

    /// The agents that people play at this tick.
    pub fn piloted_at(&self, now: Ticks) -> BTreeSet<AgentId> {
        let recent = self.recent[..self.recent_until(now)].iter().cloned();
        let own = self.packed.inputs().chain(recent).map(|(_, input)| input);
        let mut piloted = BTreeSet::new();
        for input in self.recorded.handovers_until(now).chain(own) {
            if let Input::Pilot(agent, true) = input {
                piloted.insert(agent);
            } else if let Input::Pilot(agent, false) = input {
                piloted.remove(&agent);
            }
        }
        piloted
    }

    /// Whether there is nothing in it but the answers of bots.
    pub fn has_only_answers(&self) -> bool {
        let is_answer = |input: &Input| matches!(input, Input::Answer(..));
        self.recorded.are_all_answers()
            && self.recent.iter().all(|(_, input)| is_answer(input))
            && self.packed.inputs().all(|(_, input)| is_answer(&input))
    }

    /// Packs the recent ones, if they fill a batch. Call it only right after a new tick, when all of them are past.
    pub fn pack(&mut self) {
        if self.recent.len() >= BATCH_SIZE {
            let packed_bytes = self.packed.add_batch(&self.recent);
            self.bytes = self.bytes.saturating_sub(memory_bytes(&self.recent)) + packed_bytes;
            self.recent.clear();
        }
    }

    pub fn unpack(&mut self) {
        let older: Vec<_> = std::mem::take(&mut self.packed).inputs().collect();
        self.bytes += memory_bytes(&older);
        self.recent.splice(..0, older);
    }

    /// How many of the recent ones came at this tick or before it.
    fn recent_until(&self, last: Ticks) -> usize {
        self.recent.partition_point(|&(tick, _)| tick <= last)
    }
}

fn memory_bytes(inputs: &[(Ticks, Input)]) -> usize {
    inputs.iter().map(|(_, input)| input.memory_bytes()).sum()
}
