//! A match with its past, which can be rewound and forked.

mod checkpoints;
mod footprint;
mod packed_inputs;
mod take;
mod timeline;

pub use footprint::Footprint;
pub use take::Take;
pub(crate) use timeline::TimelineWriter;
pub use timeline::{StateChanges, TimelineEntry};
