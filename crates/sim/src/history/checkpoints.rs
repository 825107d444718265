//! Snapshots to rewind from. They are thinned as time goes on, so that their memory is bounded.

use crate::Ticks;
use crate::hosting::Simulation;

const MOST_SNAPSHOTS: usize = 256;
const FEWEST_SNAPSHOTS: usize = 4;
/// A large match keeps fewer snapshots, so that they hold about this many agents between them.
const MOST_AGENTS: usize = 40_000;

/// How many snapshots a match with this many agents keeps.
pub(super) fn most_kept(agents: usize) -> usize {
    (MOST_AGENTS / agents.max(1)).clamp(FEWEST_SNAPSHOTS, MOST_SNAPSHOTS)
}

pub(super) struct Checkpoints {
    /// In order of time.
    saved: Vec<Box<dyn Simulation>>,
    ticks_apart: u32,
}

impl Checkpoints {
    pub fn new(start: &dyn Simulation) -> Self {
        Self { saved: start.copy().into_iter().collect(), ticks_apart: 2 * Ticks::SECOND.0 }
    }

    pub fn copy(&self) -> Self {
        Self { saved: self.saved.iter().filter_map(|saved| saved.copy()).collect(), ..*self }
    }

    /// Keeps a snapshot, if one is due.
    pub fn offer(&mut self, playing: &dyn Simulation) {
        let now = playing.now();
        let is_latest = self.saved.last().is_some_and(|last| last.now() < now);
        if !is_latest || !now.0.is_multiple_of(self.ticks_apart) {
            return;
        }
        if let Some(snapshot) = playing.copy() {
            self.saved.push(snapshot);
        }
        if self.saved.len() > most_kept(playing.agents()) {
            self.ticks_apart = self.ticks_apart.saturating_mul(2);
            self.saved.retain(|saved| saved.now().0.is_multiple_of(self.ticks_apart));
        }
    }

    /// The latest snapshot that is not after this tick.
    pub fn latest_by(&self, tick: Ticks) -> Option<&dyn Simulation> {
        self.saved.iter().rfind(|saved| saved.now() <= tick).map(AsRef::as_ref)
    }

    pub fn forget_after(&mut self, tick: Ticks) {
        self.saved.retain(|saved| saved.now() <= tick);
    }
}
