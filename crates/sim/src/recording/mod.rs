//! Recordings. Each holds a match twice: as frames that any later release can show, and as the setup and inputs
//! from which the same rules can simulate it again.

mod census;
mod film;
mod format;
mod index;
mod inputs;
mod numbers;
mod reader;
mod recorder;
mod storage;
mod totals;
mod verification;

pub(crate) use film::Film;
pub(crate) use inputs::RecordedInputs;
pub use reader::Recording;
pub(crate) use recorder::Recorder;
pub use verification::Verification;
