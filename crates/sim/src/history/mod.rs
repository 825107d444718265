//! A match with its past, which can be rewound and forked.

mod attic;
mod checkpoints;
mod chronicle;
mod footprint;
mod take;

pub(crate) use chronicle::Chronicler;
pub use chronicle::{Entry, StateChanges};
pub use footprint::Footprint;
pub use take::Take;
pub(crate) use take::bytes_of;
