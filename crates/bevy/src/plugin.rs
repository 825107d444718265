//! The plugin, and the order of its systems.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::Plane;

/// Runs brains.
#[derive(Default)]
#[non_exhaustive]
pub struct HivestatePlugin;

/// The plugin's systems, for ordering your own around them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HivestateSystems {
    /// Senses are read, minds think, and their actions are delivered. Write senses before it, and read actions after it.
    Think,
}

impl Plugin for HivestatePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Plane>();
    }
}
