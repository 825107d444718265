//! `hivestate new GAME assignment.toml`: an assignment, with its handout, its hidden tests and a model answer.

use std::io::{self, Write};
use std::path::Path;

use hivestate_arena::python_starter;
use hivestate_sim::{BuiltIn, GameEntry};
use serde_json::json;

use super::file_set::{NewFile, create_all};
use super::{for_game, quoted};
use crate::cli::NewArguments;
use crate::failure::{Failure, remark};
use crate::interrupt;
use crate::program::Program;

pub const EXTENSION: &str = "toml";

/// What a game calls the assignment's own file. The teacher may give it another name.
const MAIN_FILE: &str = "assignment.toml";

/// For a game that has no assignment of its own.
const PLAIN_ASSIGNMENT: [BuiltIn; 6] = [
    BuiltIn { name: MAIN_FILE, text: include_str!("plain_assignment/assignment.toml") },
    BuiltIn { name: "answer.brain", text: include_str!("plain_assignment/answer.brain") },
    BuiltIn { name: "handout/brief.md", text: include_str!("plain_assignment/brief.md") },
    BuiltIn { name: "handout/starter.brain", text: include_str!("plain.brain") },
    BuiltIn { name: "handout/tests/open.scenario", text: include_str!("plain_assignment/open.scenario") },
    BuiltIn { name: "hidden/hidden.scenario", text: include_str!("plain_assignment/hidden.scenario") },
];

pub fn write(program: Program, game: &GameEntry, arguments: &NewArguments) -> Result<(), Failure> {
    let folder = arguments.file.parent().unwrap_or(Path::new(""));
    let main_name = Path::new(arguments.file.file_name().unwrap_or_default());
    let files = files_of(program, game, main_name)?;
    interrupt::wait_for(|| create_all(folder, &files))?;

    let name = arguments.file.display().to_string();
    let paths: Vec<_> = files.iter().map(|file| folder.join(&file.path).display().to_string()).collect();
    if arguments.json {
        let written = json!({ "file": name, "game": game.info.name, "kind": "assignment", "files": paths });
        writeln!(io::stdout(), "{written}")?;
        return Ok(());
    }
    remark(format!("Wrote an assignment for {}:", game.info.title));
    for path in &paths {
        remark(format!("  {path}"));
    }
    let handout = folder.join("handout");
    remark(format!(
        "\nRead {}, and give your students the folder {}.\n\
         Keep the rest to yourself: it has the hidden tests, the secret seed and the model answer.\n\
         To mark what they hand in:\n  {} grade {} SUBMISSIONS --out marks",
        handout.join("brief.md").display(),
        handout.display(),
        program.name,
        quoted(&name)
    ));
    Ok(())
}

/// The texts suggest commands, in which `hivestate` stands for this program.
fn files_of(program: Program, game: &GameEntry, main_name: &Path) -> Result<Vec<NewFile>, Failure> {
    let is_plain = game.info.assignment.is_empty();
    let originals = if is_plain { &PLAIN_ASSIGNMENT } else { game.info.assignment };
    let mut files = Vec::new();
    for original in originals {
        let mut text = original.text.to_string();
        if is_plain {
            text = for_game(&text, game).replace("FILE", "mine.brain");
        }
        text = text.replace("hivestate ", &format!("{} ", program.name));
        if original.name.ends_with(".py") {
            text = python_starter(Some(&text), &game.vocabulary());
        }
        if original.name == MAIN_FILE {
            text = text.replace("seed = SEED", &format!("seed = {}", secret_seed()?));
            text = text.replace(MAIN_FILE, &quoted(&main_name.to_string_lossy()));
            files.push(NewFile { path: main_name.into(), text });
        } else {
            files.push(NewFile { path: original.name.into(), text });
        }
    }
    Ok(files)
}

fn secret_seed() -> Result<u32, Failure> {
    getrandom::u32().map_err(|error| Failure::new(format!("cannot draw a secret seed: {error}")))
}
