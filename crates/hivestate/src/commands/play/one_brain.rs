//! `play FILE.brain`: finds the brain's game, and gives it a side.

use std::path::Path;

use hivestate_sim::{GameEntry, InputError};

use crate::brain_file;
use crate::cli::MatchOptions;
use crate::commands::contest::{side_meant_for, side_named};
use crate::failure::remark;
use crate::program::Program;

/// Whether the first argument of `play` is meant as a file. A game's name never is.
pub fn is_file(program: Program, argument: &Path) -> bool {
    let is_game = program.game_names().any(|name| argument.as_os_str() == name);
    !is_game && (argument.extension().is_some() || argument.is_file())
}

/// Makes the brain the mind of a side in `options`, and gives its game.
pub fn give_side(
    program: Program,
    file: &Path,
    side_name: Option<&str>,
    options: &mut MatchOptions,
) -> Result<&'static GameEntry, InputError> {
    let (_, brain) = brain_file::load(program, file)?;
    let game = program.game(brain.vocabulary().game()).map_err(|_| {
        let example = format!("brain {} for {}", brain.name(), program.games[0].info.name);
        let message = format!("{} names no game to play in: start it as in `{example}`", file.display());
        InputError::new(message).in_file(&file.to_string_lossy())
    })?;
    let sides = game.info.sides;
    let index = match side_name {
        Some(name) => side_named(game, name)?,
        None => {
            // Nothing in a brain says which side it is for, but a copy of a built-in one has that one's name.
            let usual = side_meant_for(game, Path::new(brain.name()));
            usual
                .into_iter()
                .chain(0..sides.len())
                .find(|&index| !options.minds.has(&sides[index]))
                .unwrap_or(0)
        }
    };
    options.minds.give(&sides[index], file)?;
    if side_name.is_none() && sides.len() > 1 {
        remark(format!(
            "{} plays the side `{}`. For another, give --side.",
            file.display(),
            sides[index].name
        ));
    }
    Ok(game)
}
