//! Hivestate's brains, navigation and inspector as Bevy plugins.

mod plane;
mod plugin;

pub use plane::Plane;
pub use plugin::{HivestatePlugin, HivestateSystems};
