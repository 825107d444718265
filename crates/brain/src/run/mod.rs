//! Runs compiled brains.

pub(crate) mod arithmetic;
mod choose;
mod evaluate;
mod fire;
mod host;
mod machine;

pub use host::{Effect, Senses};
pub use machine::Machine;
