//! Games and matches with their types erased, for a program that hosts any of them.

mod any_match;
mod entry;
mod frame;
mod hosted;
mod inspection;
mod totals;

pub(crate) use any_match::Sealed;
pub use any_match::{AnyMatch, Input, Summary};
pub use entry::GameEntry;
pub(crate) use frame::{Frame, MOST_LABELLED, MatchResult, Watched, labelled_agents};
pub use inspection::Inspection;
pub(crate) use totals::Totals;
