//! A small stealth game with no window. Guards think with `assets/guard.brain`, and intruders sneak past them.

mod clock;
mod guards;
mod intruders;
mod story;
mod yard;

use std::path::PathBuf;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_app::{ScheduleRunnerPlugin, TerminalCtrlCHandlerPlugin};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_hivestate::inspector::{Inspector, InspectorPlugin};
use bevy_hivestate::navigation::NavigationPlugin;
use bevy_hivestate::prelude::*;
use bevy_time::TimePlugin;
use clap::Parser;

use clock::ClockPlugin;

const NAME: &str = "patrol";
const USUAL_LENGTH: Duration = Duration::from_secs(20);

/// A small stealth game with no window. It prints what happens.
#[derive(Parser)]
struct Options {
    /// How much game time to play [default: 20, or for ever with --inspect]
    #[arg(long, value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: Option<Duration>,
    /// Write every think to this file, which `hivestate replay` opens
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play in real time, and serve the workshop
    #[arg(long)]
    inspect: bool,
    /// The workshop's port, or 0 for any that is free
    #[arg(long, requires = "inspect")]
    port: Option<u16>,
    /// The folder that has guard.brain
    #[arg(long, value_name = "DIR", value_parser = parse_folder)]
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/assets"), hide_default_value = true)]
    assets: String,
}

fn main() -> AppExit {
    let options = Options::parse();
    let inspector = options.inspector();
    let assets = AssetPlugin {
        file_path: options.assets,
        watch_for_changes_override: Some(options.inspect),
        ..Default::default()
    };
    let frame = if options.inspect { clock::STEP } else { Duration::ZERO };
    let usual_length = if options.inspect { Duration::MAX } else { USUAL_LENGTH };

    let mut app = App::new();
    // A game with a window has `DefaultPlugins` in place of these.
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, TerminalCtrlCHandlerPlugin))
        .add_plugins(ScheduleRunnerPlugin::run_loop(frame));
    // Fixed steps make each run the same, however fast it is played.
    app.add_plugins((
        HivestatePlugin::in_schedule(FixedUpdate),
        NavigationPlugin::in_schedule(FixedPostUpdate),
    ))
    .insert_resource(Plane::XZ);
    app.add_plugins(ClockPlugin {
        length: options.seconds.unwrap_or(usual_length),
        is_real_time: options.inspect,
    })
    .add_plugins((yard::plugin, guards::plugin, intruders::plugin, story::plugin));
    if let Some(inspector) = inspector {
        app.add_plugins(inspector).add_systems(Update, give_up_if_the_inspector_fails);
    }
    app.run()
}

impl Options {
    fn inspector(&self) -> Option<InspectorPlugin> {
        if !self.inspect {
            return self.record.as_ref().map(|file| InspectorPlugin::record(NAME, file));
        }
        let mut inspector = InspectorPlugin::serve(NAME);
        if let Some(port) = self.port {
            inspector = inspector.with_port(port);
        }
        if let Some(file) = &self.record {
            inspector = inspector.with_file(file);
        }
        Some(inspector)
    }
}

/// The plugin only logs that a port is in use or that a file cannot be written. With no window, the run is then useless.
fn give_up_if_the_inspector_fails(inspector: Res<Inspector>, mut exit: MessageWriter<AppExit>) {
    if !inspector.errors().is_empty() {
        exit.write(AppExit::error());
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("give a number of seconds above 0")
}

/// Bevy would look for a relative path beside the program, and not in the current folder.
fn parse_folder(text: &str) -> Result<String, String> {
    let folder = std::fs::canonicalize(text).map_err(|error| error.to_string())?;
    if !folder.is_dir() {
        return Err("it is not a folder".into());
    }
    folder.into_os_string().into_string().map_err(|_| "its path is not Unicode".into())
}
