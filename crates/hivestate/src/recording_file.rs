//! Recordings that are named on the command line.

use std::path::Path;

use hivestate_probe::ProbeFile;
use hivestate_sim::{GameEntry, Recording};

use crate::failure::{Failure, remark};
use crate::program::Program;

/// A recording and its game. With a number, it is that match in the folder of a tournament's results.
/// Any damage is remarked on.
pub fn open(
    program: Program,
    file: &Path,
    number: Option<i64>,
) -> Result<(Recording, &'static GameEntry), Failure> {
    let name = file.display();
    if ProbeFile::is_at(file) {
        let advice = format!("open it with `{} replay FILE`", program.name);
        return Err(Failure::about(
            file,
            format!("{name} is the file of a probe, which has no match in it: {advice}"),
        ));
    }
    let recording = match number {
        Some(number) => hivestate_arena::recall(file, number, program.games)?,
        None if file.is_dir() => {
            return Err(Failure::about(
                file,
                format!("{name} is a folder: for a tournament's, pick a match with --match N"),
            ));
        }
        None => Recording::read(file)?,
    };
    let game = program
        .game(recording.game())
        .map_err(|error| error.note(format!("in {name}")).in_file(&name.to_string()))?;
    if !recording.is_whole() {
        remark(format!(
            "{name} was cut short or damaged. It is good up to {}, tick {}.",
            recording.end().clock(),
            recording.end().0
        ));
    }
    if let Some(tick) = recording.damaged_frames() {
        remark(format!("{name} has damaged frames, first at {}, tick {}.", tick.clock(), tick.0));
    }
    Ok((recording, game))
}
