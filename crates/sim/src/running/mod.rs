//! Playing a match of any game to its end, with minds of any kind, and saying who won.

mod ranking;
mod refusals;
mod runner;
mod stopping;

pub use ranking::{Ranking, SideResult};
pub use refusals::RefusedCommands;
pub use runner::Runner;
pub(crate) use runner::play_new_tick;
pub use stopping::{NEVER, ShouldStop};
