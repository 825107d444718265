//! Runs compiled brains.

mod actions;
pub(crate) mod arithmetic;
mod choose;
mod claim_index;
mod claims;
mod evaluate;
mod execute;
mod explain;
mod extras;
mod fire;
mod host;
mod leaves;
mod lists;
mod machine;
pub(crate) mod maths;
mod meter;
mod named;
mod registers;
#[cfg(feature = "serde")]
mod save;
mod scores;
mod shortfall;
mod switch;
mod team;
mod tree;
mod variables;
mod word;

pub use host::{Effect, Outcome, Senses};
pub use machine::Machine;
pub use meter::OverBudget;
#[cfg(feature = "serde")]
pub use save::{LoadError, SavedMachine};
pub(crate) use word::Word;
