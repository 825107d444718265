//! Hivestate's brains, navigation and inspector as Bevy plugins.

pub mod navigation;
mod plane;
mod plugin;

pub use plane::Plane;
pub use plugin::{HivestatePlugin, HivestateSystems};
