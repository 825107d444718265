//! `hivestate replay` on the file of a probe, which needs none of this program's games.

use std::io::Write;

use hivestate_probe::{ProbeFile, Verification};
use serde_json::json;

use crate::cli::ReplayArguments;
use crate::commands::play;
use crate::failure::{Failure, remark};
use crate::pipe;

pub fn replay(arguments: &ReplayArguments) -> Result<(), Failure> {
    if arguments.page.lan {
        return Err(Failure::new("the file of a probe is served to this machine alone, so leave out --lan"));
    }
    let file = ProbeFile::open(&arguments.file)?;
    for shortcoming in file.shortcomings() {
        remark(format!("{}: {shortcoming}", arguments.file.display()));
    }
    if arguments.verify { verify(&file, arguments) } else { play::serve_probe(&file, &arguments.page) }
}

fn verify(file: &ProbeFile, arguments: &ReplayArguments) -> Result<(), Failure> {
    let Verification { thinks, difference, .. } = file.verify();
    let message = match &difference {
        Some(difference) => difference.to_string(),
        None => {
            format!("All {thinks} thinks, in {} frames, are the same when played again.", file.last_frame())
        }
    };
    if arguments.page.json {
        let verdict = json!({
            "file": arguments.file.display().to_string(),
            "game": file.game(),
            "ticks": file.last_frame(),
            "thinks": file.thinks(),
            "verdict": if difference.is_some() { "differs" } else { "same" },
            "tick": difference.as_ref().map(|difference| difference.frame),
            "agent": difference.as_ref().map(|difference| &difference.agent),
            "message": message,
            "is_whole": file.is_whole(),
            "shortcomings": file.shortcomings(),
        });
        writeln!(pipe::stdout(), "{verdict}")?;
    } else {
        writeln!(pipe::stdout(), "{message}")?;
    }
    Failure::unless(difference.is_none() && file.is_whole())
}
