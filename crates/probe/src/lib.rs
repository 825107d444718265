#![doc = include_str!("../README.md")]

#[cfg(feature = "record")]
mod format;
#[cfg(feature = "record")]
mod history;
mod probe;
#[cfg(feature = "record")]
mod probe_file;
#[cfg(feature = "record")]
mod recording;
#[cfg(feature = "record")]
mod replay;
mod tap;
#[cfg(feature = "record")]
#[doc(hidden)]
pub mod viewing;

#[cfg(feature = "record")]
pub use hivestate_sim::{AgentId, Colour, Entity, Scene, Shape, Terrain};
pub use probe::{Edit, Probe, ProbeError};
#[cfg(feature = "record")]
pub use probe_file::ProbeFile;
#[cfg(feature = "record")]
pub use recording::Options;
#[cfg(feature = "record")]
pub use replay::{Difference, Verification};
pub use tap::Tap;
