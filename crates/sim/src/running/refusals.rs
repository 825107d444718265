//! Counts the commands that a match's rules have refused.

use serde::Serialize;

use crate::Ticks;

/// Commands of one side and one action that were not carried out, all for the same reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RefusedCommands {
    /// The name of the side.
    pub side: &'static str,
    /// The name of the action.
    pub action: String,
    /// The reason.
    pub why: &'static str,
    /// How many there were.
    pub count: u64,
    /// The tick of the think that gave the first of them.
    pub first_tick: Ticks,
}

impl RefusedCommands {
    /// Adds these to the totals, which stay in the order of their first refusals.
    pub(super) fn add_to(self, totals: &mut Vec<Self>) {
        let is_alike = |total: &&mut Self| {
            total.side == self.side && total.action == self.action && total.why == self.why
        };
        match totals.iter_mut().find(is_alike) {
            Some(total) => total.count += self.count,
            None => totals.push(self),
        }
    }
}
