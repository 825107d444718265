//! Hands the command line over to the server.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hivestate_probe::ProbeFile;
use hivestate_server::{LaunchFiles, Server};
use hivestate_sim::{GameEntry, InputError, Recording, Source, Ticks};
use hivestate_workshop::{Catalog, HostFile, Launch};
use serde_json::{Value, json};

use crate::cli::{MatchOptions, PageOptions};
use crate::failure::{Failure, remark};
use crate::program::Program;
use crate::{brain_file, pipe};

/// The options are for the named game, or else the first. Mistakes in them are found here, before any page opens.
pub fn serve(
    program: Program,
    game_name: Option<&str>,
    options: &MatchOptions,
    page: &PageOptions,
    recording: Option<Recording>,
) -> Result<(), Failure> {
    options.limit_threads()?;
    let game = program.game_or_first(game_name)?;
    let mut launch = Launch::default();
    if recording.is_none() {
        launch.setup = options.setup(game)?;
        game.start(&launch.setup)?;
        brain_file::warn_about_all(game, &launch.setup.brains);
    }
    launch.game = game_name.map(String::from);
    launch.has_seed = options.seed.is_some();
    let has_match = game_name.is_some() && recording.is_none();
    launch.recording = recording.map(Arc::new);
    launch.at = page.at.map(Ticks);
    launch.watch = page.watch.clone();
    launch.work_budget = page.budget.operations();
    let catalog = Catalog::new(program.name, program.games, launch)?;
    let files = CommandLineFiles { game, minds: options.minds_by_side(game)?, options: options.clone() };
    let report = if has_match { files.lineup() } else { json!({}) };

    run(Server::bind(catalog, Box::new(files), page.port, page.lan)?, page, report)
}

pub fn serve_probe(file: &ProbeFile, page: &PageOptions) -> Result<(), Failure> {
    run(Server::bind_to_probe_file(file, page.at, page.watch.clone(), page.port)?, page, json!({}))
}

/// `--json` prints `report`, with the address added.
fn run(server: Server, page: &PageOptions, report: Value) -> Result<(), Failure> {
    announce(&server, page, report)?;
    server.run().map_err(|error| Failure::new(format!("the server stopped: {error}")))
}

fn announce(server: &Server, page: &PageOptions, mut report: Value) -> Result<(), Failure> {
    if page.port.is_none() && server.port() != Server::DEFAULT_PORT {
        remark(format!("Port {} is busy, so another is used.", Server::DEFAULT_PORT));
    }
    let address = server.address();
    if page.json {
        report["address"] = json!(address);
        writeln!(pipe::stdout(), "{report}")?;
    } else {
        writeln!(pipe::stdout(), "{address}")?;
    }
    if page.lan {
        remark(server.invitation());
    }
    remark("Hivestate is running at that address. Press Ctrl-C to stop it.");
    if !page.no_open {
        // A text browser would hold this thread until it quits.
        std::thread::spawn(move || {
            if webbrowser::open(&address).is_err() {
                remark("Open it in your browser.");
            }
        });
    }
    Ok(())
}

struct CommandLineFiles {
    game: &'static GameEntry,
    options: MatchOptions,
    /// By side.
    minds: Vec<PathBuf>,
}

impl CommandLineFiles {
    /// The game, and who plays each of its sides.
    fn lineup(&self) -> Value {
        let seats = self.game.info.sides.iter().zip(&self.minds);
        let sides: Vec<_> =
            seats.map(|(side, mind)| json!({ "name": side.name, "mind": mind.to_string_lossy() })).collect();
        json!({ "game": self.game.info.name, "sides": sides })
    }
}

impl LaunchFiles for CommandLineFiles {
    fn path(&self, file: HostFile) -> Option<&Path> {
        match file {
            HostFile::Mind(side) => self.minds.get(side).map(PathBuf::as_path),
            HostFile::Level => self.options.levels.first().map(PathBuf::as_path),
            HostFile::Settings => self.options.config.as_deref(),
            _ => None,
        }
    }

    fn read(&self, file: HostFile) -> Result<Source, InputError> {
        let path = self.path(file).ok_or_else(|| InputError::new("the command line names no such file"))?;
        match file {
            HostFile::Mind(_) => self.options.mind(self.game, path),
            HostFile::Level => Ok(self.game.level_file(path, &self.options.reading.import())?.source),
            _ => Source::read(path),
        }
    }
}
