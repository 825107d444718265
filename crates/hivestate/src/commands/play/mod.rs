//! `hivestate play`: serves the games.

#[cfg(not(feature = "page"))]
mod no_page;
mod one_brain;
#[cfg(feature = "page")]
mod serving;

use crate::cli::PlayArguments;
use crate::failure::Failure;
use crate::program::Program;
#[cfg(not(feature = "page"))]
pub(super) use no_page::{serve, serve_probe};
#[cfg(feature = "page")]
pub(super) use serving::{serve, serve_probe};

pub fn play(program: Program, arguments: PlayArguments) -> Result<(), Failure> {
    let PlayArguments { game_or_brain, side, mut page, mut options } = arguments;
    let game = match &game_or_brain {
        Some(file) if one_brain::is_file(program, file) => {
            let game = one_brain::give_side(program, file, side.as_deref(), &mut options)?;
            // The page would seat a person, perhaps in the brain's place. Opened at a tick, it seats nobody.
            if game.info.seats > 0 {
                page.at = page.at.or(Some(0));
            }
            Some(game)
        }
        _ if side.is_some() => {
            let example = format!("{} play mine.brain --side NAME", program.name);
            return Err(Failure::new(format!("--side needs a brain's file, as in `{example}`")));
        }
        Some(name) => Some(program.game(&name.to_string_lossy())?),
        // With one game there is nothing to choose on the title screen.
        None => program.only_game(),
    };
    serve(program, game.map(|game| game.info.name), &options, &page, None)
}
