//! Recordings. Each holds a match twice: as frames that any later release can show, and as the setup and inputs
//! from which the same rules can simulate it again.

mod film;
mod format;
mod numbers;
mod reader;
mod recorder;

pub(crate) use film::Film;
pub use reader::{Recording, Verification};
pub(crate) use recorder::Recorder;
