//! The plugin, and the order of its systems.

use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetPlugin, AssetTrackingSystems};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::TimePlugin;

use crate::asset::BrainLoader;
use crate::library::{self, Library};
use crate::thinking::{self, Roster, SentByGame, Turnover};
use crate::words::Words;
use crate::{BrainAsset, BrainError, BrainErrors, Mind, OverBudget, Plane, Team};

/// Loads `.brain` files, and lets each entity with a [`Mind`] think.
///
/// Add it after Bevy's own plugins. It adds `TaskPoolPlugin`, `TimePlugin` and `AssetPlugin` if they are missing.
pub struct HivestatePlugin {
    schedule: InternedScheduleLabel,
}

impl HivestatePlugin {
    /// Thinks in this schedule, such as `FixedUpdate`, and by its clock.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for HivestatePlugin {
    /// Thinks in `Update`.
    fn default() -> Self {
        Self::in_schedule(Update)
    }
}

/// The plugin's systems, for ordering your own around them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HivestateSystems {
    /// New and edited brains are matched with the game's words. It is in `PreUpdate`.
    Load,
    /// Senses are read, minds think, and their actions are delivered. Write senses before it, and read actions after it.
    Think,
}

impl Plugin for HivestatePlugin {
    fn build(&self, app: &mut App) {
        add_if_missing::<TaskPoolPlugin>(app);
        add_if_missing::<TimePlugin>(app);
        add_if_missing::<AssetPlugin>(app);
        let load = (library::report_failed_loads, library::bind_new_brains).chain();
        let think = (thinking::seat_minds, thinking::run_round).chain();
        app.init_asset::<BrainAsset>()
            .register_asset_loader(BrainLoader)
            .register_type::<Mind>()
            .register_type::<Team>()
            .register_type::<Plane>()
            .init_resource::<Plane>()
            .init_resource::<Words>()
            .init_resource::<Library>()
            .init_resource::<Roster>()
            .init_resource::<Turnover>()
            .init_resource::<SentByGame>()
            .init_resource::<BrainErrors>()
            .add_message::<BrainError>()
            .add_message::<OverBudget>()
            .add_observer(thinking::keep_for_next_round)
            .configure_sets(PreUpdate, HivestateSystems::Load.after(AssetTrackingSystems))
            .configure_sets(self.schedule, HivestateSystems::Think.after(HivestateSystems::Load))
            .add_systems(PreUpdate, load.in_set(HivestateSystems::Load))
            .add_systems(self.schedule, think.in_set(HivestateSystems::Think));
        #[cfg(feature = "record")]
        crate::inspector::add_hooks(app, self.schedule);
    }
}

fn add_if_missing<P: Plugin + Default>(app: &mut App) {
    if !app.is_plugin_added::<P>() {
        app.add_plugins(P::default());
    }
}
