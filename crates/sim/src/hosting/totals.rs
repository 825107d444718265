//! How often each side did the things that a game's result lists.

use std::collections::BTreeMap;

use crate::GameInfo;

/// For each of a game's [`totalled_events`](GameInfo::totalled_events), a count for each side.
#[derive(Clone)]
pub(crate) struct Totals {
    by_kind: BTreeMap<&'static str, Vec<u64>>,
}

impl Totals {
    /// Starts every count at zero.
    pub fn new(info: &GameInfo) -> Self {
        let zeros = vec![0; info.sides.len()];
        let by_kind = info.totalled_events.iter().map(|&kind| (kind, zeros.clone())).collect();
        Self { by_kind }
    }

    /// Counts an event for the side of its agent, if its kind is one that is totalled. Only then is the side asked
    /// for, since [`Event::agent`](crate::Event::agent) is slow by default.
    pub fn count(&mut self, kind: &str, side: impl FnOnce() -> Option<usize>) {
        if let Some(by_side) = self.by_kind.get_mut(kind)
            && let Some(side) = side()
            && let Some(total) = by_side.get_mut(side)
        {
            *total += 1;
        }
    }

    pub fn to_map(&self) -> BTreeMap<String, Vec<u64>> {
        self.by_kind.iter().map(|(kind, by_side)| (kind.to_string(), by_side.clone())).collect()
    }
}
