//! What the workshop is built on. It changes with the workshop, and is no part of this crate's promise.

mod picture;
mod playhead;
mod remote;

use std::path::PathBuf;
use std::sync::Arc;

use hivestate_brain::Brain;
use hivestate_sim::TimelineEntry;

pub use playhead::{Inspected, Playhead};
pub use remote::Remote;

pub use crate::history::Edition;
use crate::history::SharedHistory;
use crate::recording::Shared;
pub use crate::recording::{BreakTest, Breaks, EditAnswer, Hit};
pub use crate::replay::{Finding, WhatIf};
use crate::{Probe, ProbeFile};

/// What is looked at: a running game, or a file.
#[derive(Clone)]
pub struct Subject {
    history: SharedHistory,
    game: Option<Arc<Shared>>,
}

/// The frames that can be gone to.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    /// The oldest that is kept. Both are 0 until the game has ended a frame.
    pub first: u32,
    /// The newest.
    pub last: u32,
    /// How many there are in a second of the game, on average.
    pub frames_a_second: f32,
    /// Whether more may come.
    pub is_live: bool,
}

impl Subject {
    /// There is none for a probe that is off.
    pub fn of_probe(probe: &Probe) -> Option<Self> {
        let running = probe.running.as_ref()?;
        Some(Self { history: running.history.clone(), game: Some(running.shared.clone()) })
    }

    /// A file, which can only be watched.
    pub fn of_file(file: &ProbeFile) -> Self {
        Self { history: file.history.clone(), game: None }
    }

    /// The name of the game.
    pub fn name(&self) -> String {
        self.history.read().header.game.clone()
    }

    /// Whether its pictures are mirrored, so that y points up.
    pub fn is_y_up(&self) -> bool {
        self.history.read().header.is_y_up
    }

    /// It changes while a game runs.
    pub fn extent(&self) -> Extent {
        const USUAL_RATE: f64 = 30.0;
        let history = self.history.read();
        let oldest = history.cast_before(0);
        let rate = f64::from(history.latest.frame - oldest.frame) / (history.latest.seconds - oldest.seconds);
        Extent {
            first: history.first_frame(),
            last: history.latest.frame,
            frames_a_second: if rate.is_finite() && rate > 0.0 { rate } else { USUAL_RATE } as f32,
            is_live: !history.has_ended,
        }
    }

    /// By side, the brain that runs at the newest frame.
    pub fn newest_brains(&self) -> Vec<Arc<Edition>> {
        self.history.read().latest.running.clone()
    }

    /// The file of the brain of this name, if the game has said which it is.
    pub fn brain_file(&self, name: &str) -> Option<PathBuf> {
        self.game.as_ref()?.control.file(name)
    }

    /// The changes of state after a frame, and the frame up to which they go. A long list ends with a whole frame.
    pub fn timeline_after(&self, frame: u32, most: usize) -> (Vec<TimelineEntry>, u32) {
        let history = self.history.read();
        let end = history.timeline.after(frame).nth(most).map_or(history.latest.frame, |entry| entry.tick);
        (history.timeline.after(frame).take_while(|entry| entry.tick <= end).cloned().collect(), end)
    }

    /// One page's way to the game, if there is one.
    pub fn remote(&self) -> Option<Remote> {
        self.game.clone().map(Remote::new)
    }

    /// Begins to try an edit of one edition of a brain, on all that is kept of that edition's thinks.
    pub fn what_if(&self, original: Arc<Edition>, edited: Brain) -> WhatIf {
        WhatIf::new(&self.history, original, edited)
    }
}
