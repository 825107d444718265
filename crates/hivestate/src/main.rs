//! The `hivestate` command.

mod cli;
mod commands;
mod failure;
mod output_file;
#[cfg(feature = "page")]
mod server;

use std::process::ExitCode;

use clap::Parser;

use cli::{Cli, Command};

fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(arguments) => commands::play(&arguments),
        Command::Run(arguments) => commands::run(&arguments),
        Command::Reference { game } => commands::reference(&game),
        Command::Trace(arguments) => commands::trace(&arguments),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
