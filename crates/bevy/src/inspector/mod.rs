#![doc = include_str!("README.md")]

mod clock;
mod edits;
mod scene;

use std::path::PathBuf;

use bevy_app::OnAppExitSystems;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_time::TimeSystems;
pub use hivestate_probe as probe;
use hivestate_probe::{Options, Probe};
use hivestate_sim::InputError;

use crate::errors::log_error;
use crate::thinking::{self, Roster};
use crate::{HivestateSystems, Plane};
pub use scene::InspectorScene;

/// Records every think, so that Hivestate's workshop can say why a mind did something, and why not.
///
/// It starts on the first frame. If it cannot listen or write, it logs why, and the game goes on.
#[derive(Clone, Debug)]
pub struct InspectorPlugin {
    game: String,
    file: Option<PathBuf>,
    memory: Option<usize>,
    #[cfg(feature = "inspector")]
    serving: Option<Port>,
}

#[cfg(feature = "inspector")]
#[derive(Clone, Copy, Debug)]
enum Port {
    Usual,
    Chosen(u16),
}

impl InspectorPlugin {
    /// Records the game of this name to a file, which `hivestate replay` opens.
    pub fn record(game: &str, file: impl Into<PathBuf>) -> Self {
        Self::new(game).with_file(file)
    }

    /// Serves the workshop on the running game of this name, and prints the address. It listens on loopback alone, at
    /// port 7447 or else at any that is free.
    #[cfg(feature = "inspector")]
    pub fn serve(game: &str) -> Self {
        Self { serving: Some(Port::Usual), ..Self::new(game) }
    }

    fn new(game: &str) -> Self {
        Self {
            game: game.into(),
            file: None,
            memory: None,
            #[cfg(feature = "inspector")]
            serving: None,
        }
    }

    /// Also records to this file, in place of whatever it holds.
    pub fn with_file(self, file: impl Into<PathBuf>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// Serves the workshop at this port and no other. With 0, it is any that is free.
    #[cfg(feature = "inspector")]
    pub fn with_port(self, port: u16) -> Self {
        Self { serving: Some(Port::Chosen(port)), ..self }
    }

    /// Keeps this many bytes of the past for the page. The default is 64 MiB. A file keeps all of it.
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    fn options(&self, plane: Plane) -> Options {
        let mut options = Options::new(&self.game);
        if let Some(bytes) = self.memory {
            options = options.memory(bytes);
        }
        // Seen from above, z points down the screen.
        if plane == Plane::XY { options.y_up() } else { options }
    }
}

/// The inspector's systems that a game orders its own by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InspectorSystems {
    /// Put systems that add to the [`InspectorScene`] here. It follows [`HivestateSystems::Think`] in that one's
    /// schedule, and runs only while the inspector is on.
    Draw,
}

/// The state of the inspector. It has neither an address nor errors until the first frame has begun.
#[derive(Resource)]
pub struct Inspector {
    settings: InspectorPlugin,
    probe: Probe,
    address: Option<String>,
    errors: Vec<InputError>,
}

impl Inspector {
    /// The address of the workshop, with its key, if it is being served.
    pub fn address(&self) -> Option<&str> {
        self.address.as_deref()
    }

    /// What it could not do, such as listen at a port or write its file. Each has been logged.
    pub fn errors(&self) -> &[InputError] {
        &self.errors
    }

    /// The probe that records the thinks.
    pub fn probe(&self) -> &Probe {
        &self.probe
    }

    fn report(&mut self, error: InputError) {
        log_error(&error);
        self.errors.push(error);
    }

    fn start_probe(&mut self, options: Options) {
        match Probe::start(options) {
            Ok(probe) => self.probe = probe,
            Err(error) => self.report(InputError::new(error.to_string())),
        }
    }

    #[cfg(feature = "inspector")]
    fn start_server(&mut self, port: Port, options: Options) {
        // The workshop needs no file, so it is still served if that cannot be written.
        if !self.probe.is_on() {
            self.start_probe(options);
        }
        let port = if let Port::Chosen(port) = port { Some(port) } else { None };
        match hivestate_server::inspect(&self.probe, port) {
            Ok(address) => {
                println!("The inspector is at {address}");
                self.address = Some(address);
            }
            Err(error) => self.report(error),
        }
    }
}

impl Plugin for InspectorPlugin {
    fn build(&self, app: &mut App) {
        let inspector =
            Inspector { settings: self.clone(), probe: Probe::default(), address: None, errors: Vec::new() };
        let finish = finish_file.in_set(OnAppExitSystems).run_if(on_message::<AppExit>);
        app.insert_resource(inspector)
            .add_systems(First, start.run_if(run_once).before(TimeSystems))
            .add_systems(Last, finish);
    }
}

/// Adds the systems that go with the thinks. `HivestatePlugin` does so, since it knows their schedule. They do nothing
/// unless the inspector is on, so the two plugins can be added in either order.
pub(crate) fn add_hooks(app: &mut App, schedule: InternedScheduleLabel) {
    let hold = clock::hold.after(start).before(TimeSystems);
    let tap =
        attach_taps.after(thinking::seat_minds).before(thinking::run_round).in_set(HivestateSystems::Think);
    let brains =
        (edits::apply.before(HivestateSystems::Load), edits::name_files.after(HivestateSystems::Load));
    edits::note_asset_folder(app);
    app.init_resource::<InspectorScene>()
        .init_resource::<clock::Held>()
        .configure_sets(schedule, InspectorSystems::Draw.after(HivestateSystems::Think).run_if(is_on))
        .add_systems(First, (hold, clock::let_go.after(TimeSystems)).distributive_run_if(is_on))
        .add_systems(PreUpdate, brains.distributive_run_if(is_on))
        .add_systems(
            schedule,
            (tap, clock::end_frame.after(InspectorSystems::Draw)).distributive_run_if(is_on),
        );
}

fn is_on(inspector: Option<Res<Inspector>>) -> bool {
    inspector.is_some_and(|inspector| inspector.probe.is_on())
}

/// It waits for the first frame, since the game may choose its plane after adding the plugin.
fn start(mut inspector: ResMut<Inspector>, plane: Option<Res<Plane>>, roster: Option<Res<Roster>>) {
    let (Some(plane), Some(_)) = (plane, roster) else {
        inspector
            .report(InputError::new("`InspectorPlugin` has nothing to inspect: add `HivestatePlugin` too"));
        return;
    };
    let settings = inspector.settings.clone();
    if let Some(file) = &settings.file {
        inspector.start_probe(settings.options(*plane).file(file));
    }
    #[cfg(feature = "inspector")]
    if let Some(port) = settings.serving {
        inspector.start_server(port, settings.options(*plane));
    }
}

fn attach_taps(inspector: Res<Inspector>, names: Query<&Name>, mut roster: ResMut<Roster>) {
    roster.attach_taps(&inspector.probe, &names);
}

/// A run whose recording is not whole has failed, and its exit code should say so.
fn finish_file(mut inspector: ResMut<Inspector>, mut commands: Commands) {
    if let Err(error) = inspector.probe.finish() {
        inspector.report(InputError::new(error.to_string()));
        commands.write_message(AppExit::error());
    }
}
