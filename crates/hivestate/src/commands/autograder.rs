//! `hivestate autograder`: packs an assignment for Gradescope.

use std::io::{self, Write};

use hivestate_classroom::Assignment;
use serde_json::json;

use crate::cli::AutograderArguments;
use crate::failure::{Failure, remark};
use crate::program::Program;

pub fn autograder(program: Program, arguments: &AutograderArguments) -> Result<(), Failure> {
    let name = arguments.out.display().to_string();
    if !arguments.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        return Err(Failure::about(
            &arguments.out,
            format!("the autograder is a zip, so end {name} in .zip"),
        ));
    }
    // No bot is run here, so this machine needs no sandbox.
    let assignment = Assignment::read(&arguments.assignment, program.games, Default::default())?;
    let packed_program = match &arguments.program {
        Some(path) => path.clone(),
        None => std::env::current_exe()
            .map_err(|error| Failure::new(format!("cannot find this program, so give --program: {error}")))?,
    };
    assignment.write_autograder(&packed_program, &arguments.bots.spelled(), &arguments.out)?;
    if arguments.json {
        writeln!(io::stdout(), "{}", json!({ "file": name }))?;
    } else {
        remark(format!("Wrote {name}. It holds the hidden tests, so keep it from the students."));
    }
    Ok(())
}
