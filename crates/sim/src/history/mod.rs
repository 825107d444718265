//! A match with its past, which can be rewound and forked.

mod checkpoints;
mod film;
mod footprint;
mod input_log;
mod packed_inputs;
mod state_changes;
mod take;
mod timeline;

pub use film::FilmReason;
pub use footprint::Footprint;
pub use state_changes::StateChanges;
pub use take::Take;
pub use timeline::TimelineEntry;
pub(crate) use timeline::TimelineWriter;
