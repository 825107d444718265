//! Runs compiled brains.

pub(crate) mod arithmetic;
mod choose;
mod claim_index;
mod claims;
mod evaluate;
mod explain;
mod fire;
mod host;
mod machine;
mod meter;
mod switch;
mod word;

pub use host::{Effect, Outcome, Senses};
pub use machine::Machine;
pub use meter::OverBudget;
pub(crate) use word::Word;
