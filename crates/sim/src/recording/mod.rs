//! Recordings. Each holds a match twice: as frames that any later release can show, and as the setup and inputs
//! from which the same rules can simulate it again.

#[cfg(feature = "files")]
mod disk;
mod format;
mod frame_player;
mod index;
mod inputs;
mod numbers;
mod one_side;
mod reader;
mod recorder;
mod storage;
mod totals;
mod value_count;
mod verification;

pub(crate) use frame_player::FramePlayer;
pub(crate) use inputs::RecordedInputs;
pub use reader::Recording;
pub(crate) use recorder::Recorder;
pub use verification::Verification;
