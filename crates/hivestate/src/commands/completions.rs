//! `hivestate completions`: a script for a shell to load.

use std::io::{self, Write};

use clap::Arg;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use hivestate_games::GAMES;

use crate::cli;
use crate::failure::Failure;

pub fn completions(shell: Shell) -> Result<(), Failure> {
    let mut grammar = cli::grammar().mut_subcommands(|command| command.mut_args(with_names));
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, "hivestate", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Minds and levels get no list, because a shell would then stop offering files for them.
fn with_names(argument: Arg) -> Arg {
    let games = GAMES.iter().map(|game| game.info);
    let names = match argument.get_id().as_str() {
        "game" => PossibleValuesParser::new(games.map(|game| game.name)),
        "preset" => PossibleValuesParser::new(games.flat_map(|game| game.presets).map(|preset| preset.name)),
        _ => return argument,
    };
    argument.value_parser(names)
}
