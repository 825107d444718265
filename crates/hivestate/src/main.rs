//! The `hivestate` command.

mod cli;
mod commands;
mod failure;
mod output_file;
#[cfg(feature = "page")]
mod server;

use std::process::ExitCode;

use cli::Command;

fn main() -> ExitCode {
    let result = match cli::parse() {
        Command::Play { game, arguments } => commands::play(game.as_deref(), &arguments),
        Command::Run(arguments) => commands::run(&arguments),
        Command::Reference { game } => commands::reference(&game),
        Command::Trace(arguments) => commands::trace(&arguments),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
