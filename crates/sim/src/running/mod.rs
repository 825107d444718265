//! Playing a match of any game to its end, with minds of any kind, and saying who won.

mod ranking;
mod runner;
mod stopping;

pub use ranking::{Ranking, SideResult};
pub use runner::Runner;
pub use stopping::{NEVER, ShouldStop};
