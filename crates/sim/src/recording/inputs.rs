//! A recording's inputs, unpacked a chunk at a time as a match comes to them.

use std::sync::Arc;

use super::Recording;
use crate::{Input, Ticks};

/// The default has none.
#[derive(Clone, Default)]
pub(crate) struct RecordedInputs {
    recording: Option<Arc<Recording>>,
    /// Those after this tick do not count, because the match was forked there.
    last: Ticks,
    /// The chunk that was last unpacked, and its inputs.
    chunk: Option<usize>,
    inputs: Arc<[(Ticks, Input)]>,
}

impl RecordedInputs {
    pub fn of(recording: Arc<Recording>) -> Self {
        Self { last: recording.end(), recording: Some(recording), ..Self::default() }
    }

    /// Those that came right after this tick.
    pub fn at(&mut self, now: Ticks) -> &[(Ticks, Input)] {
        let Some(recording) = self.recording.as_ref().filter(|_| now <= self.last) else { return &[] };
        let chunk = recording.chunk_of(now);
        if self.chunk != Some(chunk) {
            self.chunk = Some(chunk);
            self.inputs = recording.inputs(chunk).into();
        }
        let start = self.inputs.partition_point(|(tick, _)| *tick < now);
        let end = self.inputs.partition_point(|(tick, _)| *tick <= now);
        &self.inputs[start..end]
    }

    /// Those up to this tick that change who plays an agent.
    pub fn handovers_until(&self, now: Ticks) -> impl Iterator<Item = Input> {
        let last = now.min(self.last);
        self.recording.iter().flat_map(move |recording| recording.handovers(Ticks(0)..=last))
    }

    pub fn are_all_answers(&self) -> bool {
        self.recording.as_ref().is_none_or(|recording| !recording.index.has_more_than_answers)
    }

    pub fn forget_after(&mut self, tick: Ticks) {
        self.last = self.last.min(tick);
    }
}
