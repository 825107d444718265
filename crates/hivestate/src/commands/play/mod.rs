//! `hivestate play`: serves the games.

#[cfg(feature = "page")]
mod serving;

use crate::cli::PlayArguments;
use crate::failure::Failure;
use crate::program::Program;
#[cfg(feature = "page")]
pub(super) use serving::{serve, serve_probe};

pub fn play(program: Program, game: Option<&str>, arguments: &PlayArguments) -> Result<(), Failure> {
    // With one game there is nothing to choose on the title screen.
    let game = game.or(program.only_game().map(|game| game.info.name));
    serve(program, game, &arguments.options, &arguments.page, None)
}

#[cfg(not(feature = "page"))]
pub(super) fn serve(
    program: Program,
    _: Option<&str>,
    _: &crate::cli::MatchOptions,
    _: &crate::cli::PageOptions,
    _: Option<hivestate_sim::Recording>,
) -> Result<(), Failure> {
    Err(Failure::new(format!(
        "this build has no page: try `{} run {}`, or build without --no-default-features",
        program.name, program.games[0].info.name
    )))
}

#[cfg(not(feature = "page"))]
pub(super) fn serve_probe(
    _: &hivestate_probe::ProbeFile,
    _: &crate::cli::PageOptions,
) -> Result<(), Failure> {
    Err(Failure::new("this build has no page: try --verify, or build without --no-default-features"))
}
