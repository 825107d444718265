//! What one page has sent to its workshop. It is on offer in that workshop alone.

use std::collections::VecDeque;

use hivestate_sim::Source;

/// The page lends a brain again for each use, so only the latest few are needed.
const MOST_BRAINS: usize = 32;

#[derive(Default)]
pub(crate) struct LentBrains {
    /// Each with its key, the oldest first.
    brains: VecDeque<(String, Source)>,
}

impl LentBrains {
    pub fn add(&mut self, key: String, brain: Source) {
        self.brains.retain(|(other, _)| *other != key);
        if self.brains.len() == MOST_BRAINS {
            self.brains.pop_front();
        }
        self.brains.push_back((key, brain));
    }

    pub fn get(&self, key: &str) -> Option<&Source> {
        self.brains.iter().find(|(other, _)| other == key).map(|(_, brain)| brain)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PageFiles<'a> {
    pub level: Option<&'a Source>,
    pub brains: &'a LentBrains,
}
