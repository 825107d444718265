//! Runs compiled brains.

pub(crate) mod arithmetic;
mod choose;
mod evaluate;
mod explain;
mod fire;
mod host;
mod machine;
mod switch;

pub use host::{Effect, Senses};
pub use machine::Machine;
