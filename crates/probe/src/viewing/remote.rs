//! One page's hold on a running game.

use std::sync::Arc;

use hivestate_brain::Brain;

use crate::recording::{Breaks, EditAnswer, Hit, Shared};

/// Pages share one pause, and each has its own breaks, which go when this is dropped.
pub struct Remote {
    game: Arc<Shared>,
    page: u32,
}

impl Remote {
    pub(super) fn new(game: Arc<Shared>) -> Self {
        Self { page: game.control.open_page(), game }
    }

    /// The game's last frame. The record may be a little behind it.
    pub fn frame(&self) -> u32 {
        self.game.control.frames_ended()
    }

    /// Whether a page or a break has asked the game to stand still.
    pub fn is_paused(&self) -> bool {
        self.game.control.is_paused()
    }

    /// Whether the game has been asked to stand still, and goes on.
    pub fn is_pause_ignored(&self) -> bool {
        self.game.control.is_pause_ignored()
    }

    /// Lets the game play up to this frame, if it is not there yet, and then asks it to stand still.
    pub fn pause_after(&self, frame: u32) {
        self.game.control.pause_after(frame);
    }

    /// Lets the game play on.
    pub fn play(&self) {
        self.game.control.play();
    }

    /// Replaces this page's breaks.
    pub fn set_breaks(&self, breaks: Option<Arc<dyn Breaks>>) {
        self.game.control.set_breaks(self.page, breaks);
    }

    /// The last time that any page's break paused the game.
    pub fn last_hit(&self) -> Option<Hit> {
        self.game.control.last_hit()
    }

    /// Offers the game a new text of the brain of this name.
    pub fn offer_edit(&self, name: &str, brain: Brain) -> EditAnswer {
        self.game.control.offer_edit(name, brain)
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.game.control.close_page(self.page);
    }
}
