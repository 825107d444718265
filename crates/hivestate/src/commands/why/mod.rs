//! `hivestate why`: what the inspector says of one agent at one tick.

mod answer;
mod json;
mod reaching;
mod scores;
mod text;
mod trees;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use hivestate_sim::{GameEntry, Take, Ticks};

use crate::cli::WhyArguments;
use crate::failure::Failure;
use crate::program::Program;
use crate::words::printable;
use crate::{brain_file, recording_file};
use answer::Answer;

pub fn why(program: Program, arguments: &WhyArguments) -> Result<(), Failure> {
    arguments.options.limit_threads()?;
    let name = &arguments.game_or_recording;
    let mut take = match program.game(&name.to_string_lossy()) {
        Ok(game) if arguments.number.is_none() => start_match(game, arguments)?,
        Ok(_) if !name.exists() => {
            return Err(Failure::new(
                "--match picks a match of a tournament: give its folder in place of the game",
            ));
        }
        Err(unknown_game) if !may_be_a_file(name) => return Err(unknown_game.into()),
        Err(_) if name.extension().is_some_and(|extension| extension == "brain") => {
            let file = name.display();
            let message = format!(
                "{file} is a brain, so give its game first and the file as a side's mind, as in `why GAME --SIDE {file}`"
            );
            return Err(Failure::about(name, message));
        }
        _ => open_recording(program, arguments)?,
    };
    take.keep_only_inputs();
    take.limit_work(arguments.budget.operations());
    let watched = reaching::play_to(&mut take, Ticks(arguments.at), arguments)?;

    let answer = Answer::new(&take, watched);
    if let Some(brain) = &answer.brain {
        brain_file::warn_about(answer.mind, brain);
    }
    let mut out = io::stdout().lock();
    if arguments.json {
        writeln!(out, "{}", json::report(&answer))?;
    } else {
        for line in text::lines(&answer, arguments.senses) {
            writeln!(out, "{}", printable(&line).trim_end())?;
        }
    }
    Ok(())
}

/// A bare word that names nothing is more likely a slip in the name of a game.
fn may_be_a_file(name: &Path) -> bool {
    name.exists() || name.extension().is_some() || name.components().count() > 1
}

fn start_match(game: &GameEntry, arguments: &WhyArguments) -> Result<Take, Failure> {
    Ok(Take::start(game, &arguments.options.setup(game)?)?)
}

fn open_recording(program: Program, arguments: &WhyArguments) -> Result<Take, Failure> {
    let file = &arguments.game_or_recording;
    let (recording, game) = recording_file::open(program, file, arguments.number)?;
    if let Some(option) = arguments.options.first_given() {
        let message = format!("{} holds the whole match, so leave {option} out", file.display());
        return Err(Failure::about(file, message));
    }
    Ok(Take::open(game, Arc::new(recording)))
}
