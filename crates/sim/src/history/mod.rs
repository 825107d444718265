//! A match with its past, which can be rewound and forked.

mod attic;
mod checkpoints;
mod chronicle;
mod take;

pub(crate) use chronicle::Chronicler;
pub use chronicle::{Entry, StateChanges};
pub use take::Take;
