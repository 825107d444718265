//! The totals of a recording that cannot be simulated again, counted from the events that it holds.

use super::Recording;
use crate::GameInfo;
use crate::hosting::Totals;

impl Recording {
    /// There are none if some of the events are damaged, since the rest would add up to too little,
    /// or if the game does not say whose an agent is without a match.
    pub(super) fn count_totals(&self, info: &GameInfo) -> Option<Totals> {
        let mut totals = Totals::new(info);
        if info.totalled_events.is_empty() {
            return Some(totals);
        }
        let side_of = if info.sides.len() == 1 { |_| 0 } else { info.side_of? };
        for chunk in 0..self.index.chunks.len() {
            let frames = self.frames(chunk)?;
            for event in frames.events.iter().flat_map(|(_, events)| events) {
                totals.count(event.kind(), || event.agent().map(side_of));
            }
        }
        Some(totals)
    }
}
