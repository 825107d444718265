//! `hivestate new`: a starter to edit.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use hivestate_arena::python_starter;
use hivestate_sim::{BuiltIn, GameEntry};

use crate::cli::NewArguments;
use crate::failure::{Failure, remark};
use crate::program::Program;

pub fn new(program: Program, arguments: &NewArguments) -> Result<(), Failure> {
    let game = program.game(&arguments.game)?;
    let name = arguments.file.display().to_string();
    let extension = arguments.file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let Some(starter) = game.info.starters.iter().find(|starter| starter.name == extension) else {
        let known: Vec<_> = game.info.starters.iter().map(|starter| format!(".{}", starter.name)).collect();
        let known = known.join(" or ");
        return Err(Failure::new(format!("cannot tell what {name} is to be: end its name in {known}")));
    };
    let text = match &arguments.from {
        Some(_) if extension != "brain" => {
            return Err(Failure::new("--from copies a brain, so the file must be a .brain"));
        }
        Some(mind) => game.brain(mind)?.text().into(),
        None => filled_in(game, starter, &name),
    };
    create(&arguments.file, &text).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Failure::new(format!("{name} is there already, and is left as it is")),
        _ => Failure::new(format!("cannot write {name}: {error}")),
    })?;
    remark(format!("Wrote {name}."));
    Ok(())
}

/// A starter's comments suggest commands, in which `FILE` stands for the new file.
fn filled_in(game: &GameEntry, starter: &BuiltIn, file: &str) -> String {
    let quoted = match shlex::try_quote(file) {
        Ok(quoted) => quoted.replace(char::is_control, "?"),
        Err(_) => "FILE".into(),
    };
    let text = starter.text.replace("FILE", &quoted);
    if starter.name == "py" { python_starter(Some(&text), &game.vocabulary()) } else { text }
}

/// Never replaces a file, and never leaves half of one.
fn create(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = file.write_all(text.as_bytes());
    if written.is_err() {
        _ = fs::remove_file(path);
    }
    written
}
