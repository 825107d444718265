//! Starts the game's time once the brain has loaded, and ends the game when the time is up.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_hivestate::prelude::*;
use bevy_time::{Fixed, Time, TimeUpdateStrategy};

pub const STEP: Duration = Duration::from_millis(25);

#[derive(Resource, Clone, Copy)]
pub struct ClockPlugin {
    pub length: Duration,
    /// If not, each frame is one step, and takes no longer than it must.
    pub is_real_time: bool,
}

/// It is there until the brain has loaded.
#[derive(Resource)]
struct Loading;

impl Plugin for ClockPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(*self)
            .insert_resource(Loading)
            .insert_resource(Time::<Fixed>::from_duration(STEP))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
            .add_systems(Update, start.run_if(resource_exists::<Loading>))
            .add_systems(FixedLast, end);
    }
}

fn start(
    clock: Res<ClockPlugin>,
    brains: Res<Assets<BrainAsset>>,
    errors: Res<BrainErrors>,
    mut commands: Commands,
) {
    if !errors.is_empty() {
        // The plugin has logged them. A later mistake ends nothing, since the last good brain goes on.
        commands.write_message(AppExit::error());
    } else if !brains.is_empty() {
        commands.remove_resource::<Loading>();
        commands.insert_resource(if clock.is_real_time {
            TimeUpdateStrategy::Automatic
        } else {
            TimeUpdateStrategy::ManualDuration(STEP)
        });
    }
}

fn end(clock: Res<ClockPlugin>, time: Res<Time>, mut exit: MessageWriter<AppExit>) {
    if time.elapsed() >= clock.length {
        exit.write(AppExit::Success);
    }
}
