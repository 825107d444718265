//! `hivestate new`: a starter to edit.

mod assignment;
mod file_set;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use hivestate_arena::{command_line, python_starter};
use hivestate_sim::{BuiltIn, GameEntry};
use serde_json::json;

use crate::brain_file;
use crate::cli::NewArguments;
use crate::failure::{Failure, remark};
use crate::program::Program;

/// For a game that has no starter of some kind. `GAME` stands for its name, and `OPTION` for its first side's.
const PLAIN_STARTERS: [BuiltIn; 3] = [
    BuiltIn { name: "brain", text: include_str!("plain.brain") },
    BuiltIn { name: "scenario", text: include_str!("plain.scenario") },
    BuiltIn { name: "py", text: include_str!("plain.py") },
];

const ONLY_BRAINS_ARE_COPIED: &str = "--from copies a brain, so the file must be a .brain";

pub fn new(program: Program, arguments: &NewArguments) -> Result<(), Failure> {
    let game = program.game(&arguments.game)?;
    let name = arguments.file.display().to_string();
    let extension = arguments.file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let starters = starters_of(game);
    let starter = starters.iter().find(|starter| starter.kind == extension);
    if starter.is_none() && extension == assignment::EXTENSION {
        if arguments.from.is_some() {
            return Err(Failure::new(ONLY_BRAINS_ARE_COPIED));
        }
        return assignment::write(program, game, arguments);
    }
    let Some(starter) = starter else {
        let known: Vec<_> = starters.iter().map(|starter| format!(".{}", starter.kind)).collect();
        let known = format!("{}, or in .{} for an assignment", known.join(" or "), assignment::EXTENSION);
        return Err(Failure::about(
            &arguments.file,
            format!("cannot tell what {name} is to be: end its name in {known}"),
        ));
    };
    let text = match &arguments.from {
        Some(_) if extension != "brain" => return Err(Failure::new(ONLY_BRAINS_ARE_COPIED)),
        Some(mind) => brain_file::only_a_brain(game.brain(mind)?)?.text().into(),
        None => filled_in(program, game, starter, &name),
    };
    create(&arguments.file, &text).map_err(|error| cannot_create(&arguments.file, &error))?;
    if arguments.json {
        writeln!(io::stdout(), "{}", json!({ "file": name, "game": game.info.name, "kind": starter.kind }))?;
    } else {
        remark(format!("Wrote {name}."));
    }
    Ok(())
}

struct Starter {
    /// The extension of the file that it is for.
    kind: &'static str,
    text: String,
}

/// The game's own, and a plain one of each kind that it lacks.
fn starters_of(game: &GameEntry) -> Vec<Starter> {
    let mut starters = Vec::new();
    for own in game.info.starters {
        starters.push(Starter { kind: own.name, text: own.text.into() });
    }
    for plain in PLAIN_STARTERS {
        if starters.iter().all(|starter| starter.kind != plain.name) {
            starters.push(Starter { kind: plain.name, text: for_game(plain.text, game) });
        }
    }
    starters
}

/// A plain text, with this game's names in it.
fn for_game(plain: &str, game: &GameEntry) -> String {
    plain.replace("OPTION", game.info.sides[0].option).replace("GAME", game.info.name)
}

/// A path as a command line needs it.
fn quoted(path: &str) -> String {
    match command_line::quote(path) {
        Some(quoted) => quoted.replace(char::is_control, "?"),
        None => "FILE".into(),
    }
}

/// A starter's comments suggest commands, in which `hivestate` stands for this program and `FILE` for the new file.
fn filled_in(program: Program, game: &GameEntry, starter: &Starter, file: &str) -> String {
    let mut text = String::new();
    for line in starter.text.split_inclusive('\n') {
        if line.starts_with('#') {
            text += &line.replace("hivestate ", &format!("{} ", program.name));
        } else {
            text += line;
        }
    }
    let text = text.replace("FILE", &quoted(file));
    if starter.kind == "py" { python_starter(Some(&text), &game.vocabulary()) } else { text }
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

fn cannot_create(path: &Path, error: &io::Error) -> Failure {
    let name = path.display();
    match error.kind() {
        ErrorKind::AlreadyExists => {
            Failure::about(path, format!("{name} is there already, and is left as it is"))
        }
        _ => Failure::about(path, format!("cannot write {name}: {error}")),
    }
}
