//! What to say of a file that is given in place of a brain, and which command it is for.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use hivestate_arena::{BotOptions, Scenario, ScenarioOptions, command_line};
use hivestate_level::formats;
use hivestate_probe::ProbeFile;
use hivestate_sim::{GameEntry, Recording, Setup, Source};
use walkdir::WalkDir;

use crate::brain_file::SCRIPTS;
use crate::file_search::is_hidden;
use crate::program::Program;

/// More than a recording's signature takes.
const BYTES_TO_TELL_BY: u64 = 64;

/// What a file or a folder is, and what to do with it. There is nothing to say if it may be a brain.
pub fn advice(program: Program, path: &Path) -> Option<String> {
    let file = quoted(path)?;
    let (kind, purpose, command) = match extension_of(path).as_str() {
        _ if path.is_dir() => {
            ("a folder", "name the brains in it, as in", format!("check {}", quoted(&first_brain_in(path)?)?))
        }
        _ if !path.is_file() => return None,
        _ if is_recording(path) => ("a recording", "verify it with", format!("replay {file} --verify")),
        _ if ProbeFile::is_at(path) => ("the file of a probe", "open it with", format!("replay {file}")),
        extension if SCRIPTS.contains(&extension) => {
            let game = game_of_bot(program, path).info.name;
            ("a bot", "try it in a few matches with", format!("diagnose {game} {file} --matches 2"))
        }
        "scenario" => ("a scenario", "run it with", format!("test {file}{}", mind_option(program, path))),
        "toml" => {
            let game = game_of_settings(program, path).info.name;
            ("a file of settings", "try it with", format!("run {game} --config {file}"))
        }
        "db" => ("a tournament", "verify a match of it with", format!("replay {file} --match 1 --verify")),
        extension if formats::EXTENSIONS.contains(&extension) => {
            ("a level", "check it with", format!("level {file}"))
        }
        _ => return None,
    };
    Some(format!(
        "{} is {kind}, and this needs a brain: {purpose} `{} {command}`",
        path.display(),
        program.name
    ))
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// As one word of a command line, which is not taken for an option.
fn quoted(path: &Path) -> Option<String> {
    let name = path.to_string_lossy();
    let name = if name.starts_with('-') { format!("./{name}") } else { name.into() };
    command_line::quote(&name).map(String::from)
}

fn first_brain_in(folder: &Path) -> Option<PathBuf> {
    const DEEPEST: usize = 3;
    let entries = WalkDir::new(folder).max_depth(DEEPEST).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())).flatten();
    visible.map(|entry| entry.into_path()).find(|file| extension_of(file) == "brain" && file.is_file())
}

fn is_recording(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(BYTES_TO_TELL_BY).read_to_end(&mut start));
    read.is_ok() && Recording::has_signature(&start)
}

/// A bot does not declare its game, but it uses that game's words. A tie goes to the earlier game.
fn game_of_bot(program: Program, path: &Path) -> &'static GameEntry {
    let Ok(source) = Source::read(path) else { return &program.games[0] };
    let words: BTreeSet<_> =
        source.text().split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let words_in_common = |game: &&GameEntry| {
        let vocabulary = game.vocabulary();
        let senses = vocabulary.senses().iter().map(|sense| &*sense.name);
        let actions = vocabulary.actions().iter().map(|action| &*action.name);
        senses.chain(actions).chain([game.info.name]).filter(|name| words.contains(name)).count()
    };
    program.games.iter().rev().max_by_key(words_in_common).unwrap_or(&program.games[0])
}

/// The first game that takes these settings.
fn game_of_settings(program: Program, path: &Path) -> &'static GameEntry {
    let mut setup = Setup::default();
    setup.config = Source::read(path).ok();
    program.games.iter().find(|game| game.describe_rules(&setup).is_ok()).unwrap_or(&program.games[0])
}

/// A scenario that names no mind cannot be run without one.
fn mind_option(program: Program, path: &Path) -> String {
    let mut options = ScenarioOptions::default();
    // Reading a scenario starts no bot.
    options.bots = Some(BotOptions::default());
    let scenarios = Scenario::read_with(path, program.games, &options).unwrap_or_default();
    match scenarios.iter().find(|scenario| scenario.mind.is_none()) {
        Some(scenario) => format!(" --mind {}", scenario.game.info.sides[0].minds.first().unwrap_or(&"MIND")),
        None => String::new(),
    }
}
