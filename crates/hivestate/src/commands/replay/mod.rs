//! `hivestate replay`: a recording or the file of a probe in the page, or against a fresh simulation.

mod probe;

use std::io::Write;
use std::path::Path;

use hivestate_probe::ProbeFile;
use hivestate_sim::{GameEntry, Recording, Verification};
use serde_json::{Value, json};

use crate::cli::{MatchOptions, ReplayArguments};
use crate::failure::Failure;
use crate::program::Program;
use crate::{pipe, recording_file};

pub fn replay(program: Program, arguments: &ReplayArguments) -> Result<(), Failure> {
    if arguments.number.is_none() && ProbeFile::is_at(&arguments.file) {
        return probe::replay(arguments);
    }
    let (recording, game) = recording_file::open(program, &arguments.file, arguments.number)?;
    if arguments.verify {
        verify(&recording, game, arguments)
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

fn verify(recording: &Recording, game: &GameEntry, arguments: &ReplayArguments) -> Result<(), Failure> {
    let verification = recording.verify(game)?;
    if arguments.page.json {
        writeln!(pipe::stdout(), "{}", verdict_as_json(&arguments.file, recording, verification))?;
    } else {
        writeln!(pipe::stdout(), "{}", verdict_in_words(recording, verification))?;
    }
    Failure::unless(verification == Verification::Same && recording.is_whole())
}

fn verdict_as_json(file: &Path, recording: &Recording, verification: Verification) -> Value {
    let (verdict, tick) = match verification {
        Verification::Same => ("same", None),
        Verification::Differs(tick) => ("differs", Some(tick.0)),
        Verification::Damaged(tick) => ("damaged", Some(tick.0)),
        _ => ("other_rules", None),
    };
    json!({
        "file": file.display().to_string(),
        "game": recording.game(),
        "ticks": recording.end().0,
        "verdict": verdict,
        "tick": tick,
        "message": verdict_in_words(recording, verification),
        "is_whole": recording.is_whole(),
        "first_damaged_tick": recording.damaged_frames().map(|tick| tick.0),
    })
}

fn verdict_in_words(recording: &Recording, verification: Verification) -> String {
    match verification {
        Verification::Same => format!("All {} ticks are the same when simulated again.", recording.end().0),
        Verification::Differs(tick) => {
            format!("Tick {}, at {}, is the first that differs.", tick.0, tick.clock())
        }
        Verification::Damaged(tick) => {
            format!("The frames from tick {}, at {}, are damaged.", tick.0, tick.clock())
        }
        _ => "It was made under other rules, so it cannot be simulated again. It still plays in the page."
            .into(),
    }
}
