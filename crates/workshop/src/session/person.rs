//! What belongs to the person at a workshop, and so outlasts any one match.

use super::breaks::Breaks;
use crate::budget::NoMemoryLimit;
use crate::{Effect, MemoryLimit, Notice, Pace, Viewer};

pub(super) struct Person {
    pub viewer: Viewer,
    pub pace: Pace,
    /// Whether their page has a dialog over the match.
    pub is_held: bool,
    /// While it is open, the watched agent is inspected and breaks are heeded.
    pub is_drawer_open: bool,
    pub breaks: Breaks,
    pub memory: Box<dyn MemoryLimit>,
    /// Whether their page needs a new snapshot.
    pub has_news: bool,
    effects: Vec<Effect>,
}

impl Person {
    pub fn new(is_owner: bool) -> Self {
        let mut viewer = Viewer::default();
        viewer.is_owner = is_owner;
        Self {
            viewer,
            pace: Pace::default(),
            is_held: false,
            is_drawer_open: false,
            breaks: Breaks::default(),
            memory: Box::new(NoMemoryLimit),
            has_news: false,
            effects: Vec::new(),
        }
    }

    pub fn notify(&mut self, notice: impl Into<Notice>) {
        self.effects.push(Effect::Notify(notice.into()));
    }

    pub fn remark(&mut self, message: impl Into<String>) {
        self.notify(Notice::remark(message));
    }

    pub fn ask_host(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}
