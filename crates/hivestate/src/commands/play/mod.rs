//! `hivestate play`: serves the games.

#[cfg(not(feature = "page"))]
mod no_page;
#[cfg(feature = "page")]
mod serving;

use crate::cli::PlayArguments;
use crate::failure::Failure;
use crate::program::Program;
#[cfg(not(feature = "page"))]
pub(super) use no_page::{serve, serve_probe};
#[cfg(feature = "page")]
pub(super) use serving::{serve, serve_probe};

pub fn play(program: Program, game: Option<&str>, arguments: &PlayArguments) -> Result<(), Failure> {
    // With one game there is nothing to choose on the title screen.
    let game = game.or(program.only_game().map(|game| game.info.name));
    serve(program, game, &arguments.options, &arguments.page, None)
}
