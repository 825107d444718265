//! `hivestate replay`: a recording in the page, or against a fresh simulation.

use std::io::Write;

use hivestate_sim::{GameEntry, Recording, Verification};

use crate::cli::{MatchOptions, ReplayArguments};
use crate::failure::{Failure, remark};
use crate::pipe;
use crate::program::Program;
use crate::words::clock;

pub fn replay(program: Program, arguments: &ReplayArguments) -> Result<(), Failure> {
    let name = arguments.file.display();
    let recording = match arguments.number {
        Some(number) => hivestate_arena::recall(&arguments.file, number, program.games)?,
        None if arguments.file.is_dir() => {
            return Err(Failure::new(format!(
                "{name} is a folder: for a tournament's, pick a match with --match N"
            )));
        }
        None => Recording::read(&arguments.file)?,
    };
    let game = program.game(recording.game()).map_err(|error| error.note(format!("in {name}")))?;
    if !recording.is_whole() {
        remark(format!(
            "{name} was cut short or damaged. It is good up to {}, tick {}.",
            clock(recording.end()),
            recording.end().0
        ));
    }
    if let Some(tick) = recording.damaged_frames() {
        remark(format!("{name} has damaged frames, first at {}, tick {}.", clock(tick), tick.0));
    }
    if arguments.verify {
        verify(&recording, game)
    } else {
        super::play::serve(
            program,
            Some(game.info.name),
            &MatchOptions::default(),
            &arguments.page,
            Some(recording),
        )
    }
}

fn verify(recording: &Recording, game: &GameEntry) -> Result<(), Failure> {
    let verification = recording.verify(game)?;
    let verdict = match verification {
        Verification::Same => format!("All {} ticks are the same when simulated again.", recording.end().0),
        Verification::Differs(tick) => {
            format!("Tick {}, at {}, is the first that differs.", tick.0, clock(tick))
        }
        Verification::Damaged(tick) => {
            format!("The frames from tick {}, at {}, are damaged.", tick.0, clock(tick))
        }
        _ => "It was made under other rules, so it cannot be simulated again. It still plays in the page."
            .into(),
    };
    writeln!(pipe::stdout(), "{verdict}")?;
    Failure::unless(verification == Verification::Same && recording.is_whole())
}
