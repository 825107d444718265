//! The whole of the `hivestate` command, for any list of games.
//!
//! A program whose `main` calls [`main`] can play, inspect, record, test, compare and rank its own games:
//!
//! ```no_run
//! # fn with<MyGame: hivestate::sim::Game>() -> std::process::ExitCode {
//! hivestate::main(&[hivestate::sim::GameEntry::of::<MyGame>()])
//! # }
//! ```
//!
//! A game is a type that implements [`sim::Game`]. The crates that it is written with are re-exported here, so the only
//! other one that it needs is `serde`.

mod brain_file;
mod cli;
mod commands;
mod failure;
mod file_search;
mod input_lines;
mod interrupt;
mod json;
mod other_files;
mod output_file;
mod pipe;
mod program;
mod progress;
mod recording_file;
mod words;

use std::ffi::OsString;
use std::process::ExitCode;

/// Vectors, built so that they give the same bits on every platform.
pub use glam;
pub use {
    hivestate_arena as arena, hivestate_brain as brain, hivestate_level as level, hivestate_nav as nav,
    hivestate_sim as sim,
};

use cli::Command;
use failure::Failure;
use hivestate_sim::GameEntry;
use program::Program;

/// Reads the process's command line, and carries it out with these games.
///
/// The first game is the default where a command has one. If it is the only game, users may leave its name out.
///
/// The status is 0 for success, 1 if a check or a test has found something, and 2 for bad input. That includes a list
/// that is empty, has two games of one name, or has a side whose option is also one of a command's own.
///
/// Call it once, as the last thing in `main`: it takes over Ctrl-C, and `play` serves until the process is ended.
pub fn main(games: &[GameEntry]) -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    let result = carry_out(&words, games);
    interrupt::obey();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(cli::wants_json(&words)),
    }
}

fn carry_out(words: &[OsString], games: &[GameEntry]) -> Result<(), Failure> {
    let program = Program::new(words.first().map(OsString::as_os_str), games)?;
    let command = cli::parse(program, words)?;
    interrupt::watch().map_err(|error| Failure::new(format!("cannot watch for Ctrl-C: {error}")))?;
    match command {
        Command::Play(arguments) => commands::play(program, arguments),
        Command::Run(arguments) => commands::run(program, &arguments),
        Command::Replay(arguments) => commands::replay(program, &arguments),
        Command::New(arguments) => commands::new(program, &arguments),
        Command::Check(arguments) => commands::check(program, &arguments),
        Command::Fmt(arguments) => commands::fmt(program, &arguments),
        Command::Why(arguments) => commands::why(program, &arguments),
        Command::Diagram(arguments) => commands::diagram(program, &arguments),
        Command::Test(arguments) => commands::test(program, &arguments),
        Command::Diagnose(arguments) => commands::diagnose(program, &arguments),
        Command::Level(arguments) => commands::level(program, &arguments),
        Command::Path(arguments) => commands::path(program, &arguments),
        Command::Compare(arguments) => commands::compare(program, &arguments),
        Command::Ladder(arguments) => commands::ladder(program, &arguments),
        Command::Tournament(arguments) => commands::tournament(program, &arguments),
        Command::Grade(arguments) => commands::grade(program, &arguments),
        Command::Autograder(arguments) => commands::autograder(program, &arguments),
        Command::Reference(arguments) => commands::reference(program, &arguments),
        Command::Lsp { .. } => commands::lsp(program),
        Command::Schema(arguments) => commands::schema(program, &arguments),
        Command::Completions { shell } => commands::completions(program, shell),
        Command::Trace(arguments) => commands::trace(program, &arguments),
    }
}
