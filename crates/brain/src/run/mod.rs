//! Runs compiled brains.

pub(crate) mod arithmetic;
mod choose;
mod evaluate;
mod explain;
mod fire;
mod host;
mod machine;
mod switch;
mod word;

pub use host::{Effect, Senses};
pub use machine::Machine;
pub(crate) use word::Word;
