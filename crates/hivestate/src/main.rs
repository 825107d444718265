//! The `hivestate` command.

mod brain_file;
mod chart;
mod cli;
mod commands;
mod failure;
mod input_lines;
mod interrupt;
mod output_file;
mod pipe;
mod progress;
#[cfg(feature = "page")]
mod server;
mod words;

use std::process::ExitCode;

use cli::Command;
use failure::Failure;

fn main() -> ExitCode {
    let result = run(cli::parse());
    interrupt::obey();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(command: Command) -> Result<(), Failure> {
    interrupt::watch().map_err(|error| Failure::new(format!("cannot watch for Ctrl-C: {error}")))?;
    match command {
        Command::Play { game, arguments } => commands::play(game.as_deref(), &arguments),
        Command::Run(arguments) => commands::run(&arguments),
        Command::Replay(arguments) => commands::replay(&arguments),
        Command::New(arguments) => commands::new(&arguments),
        Command::Check(arguments) => commands::check(&arguments),
        Command::Diagram(arguments) => commands::diagram(&arguments),
        Command::Test(arguments) => commands::test(&arguments),
        Command::Diagnose(arguments) => commands::diagnose(&arguments),
        Command::Level(arguments) => commands::level(&arguments),
        Command::Path(arguments) => commands::path(&arguments),
        Command::Compare(arguments) => commands::compare(&arguments),
        Command::Tournament(arguments) => commands::tournament(&arguments),
        Command::Reference { game, schema, python_module } => {
            commands::reference(&game, schema, python_module)
        }
        Command::Completions { shell } => commands::completions(shell),
        Command::Trace(arguments) => commands::trace(&arguments),
    }
}
