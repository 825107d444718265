#![doc = include_str!("README.md")]

mod bodies;
#[cfg(feature = "record")]
mod drawing;
mod errors;
mod floors;
mod level;
mod links;
mod obstacles;
mod outline;
mod placement;
mod queries;
mod stepping;
mod walker;
mod walkers;

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;

use crate::{HivestateSystems, Plane};
pub use bodies::Body;
pub use errors::NavigationError;
pub use floors::Floor;
pub(crate) use level::Level;
pub use links::{Crossing, Link, Traversal};
pub use obstacles::{Door, Obstacle};
pub use outline::Outline;
pub use queries::{Navigation, Path};
pub use walker::{Destination, Progress, Walker, WalkerVelocity};

/// Moves each [`Walker`] over the [`Floor`]s. It needs Bevy's `TimePlugin`, and works with or without brains.
pub struct NavigationPlugin {
    schedule: InternedScheduleLabel,
}

impl NavigationPlugin {
    /// Runs in this schedule, such as `FixedPostUpdate`, and by its clock.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for NavigationPlugin {
    /// Runs in `PostUpdate`, before transforms are propagated.
    fn default() -> Self {
        Self::in_schedule(PostUpdate)
    }
}

/// The systems that read the components of navigation, and then move the walkers.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NavigationSystems;

impl Plugin for NavigationPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            floors::update,
            obstacles::update,
            links::update,
            bodies::update,
            walkers::forget_removed,
            walkers::update,
            stepping::step,
            stepping::show,
        );
        let order = NavigationSystems.after(HivestateSystems::Think).before(TransformSystems::Propagate);
        app.init_resource::<Plane>()
            .init_resource::<Level>()
            .add_message::<NavigationError>()
            .configure_sets(self.schedule, order)
            .add_systems(self.schedule, systems.chain().in_set(NavigationSystems));
    }
}
