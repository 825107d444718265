//! `hivestate completions`: a script for a shell to load.

use std::io::{self, Write};

use clap::Arg;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use crate::cli;
use crate::failure::Failure;
use crate::program::Program;

pub fn completions(program: Program, shell: Shell) -> Result<(), Failure> {
    let mut grammar = cli::grammar(program)?
        .name(program.name)
        .mut_subcommands(|command| command.mut_args(|argument| with_names(argument, program)));
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, program.name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Minds and levels get no list, because a shell would then stop offering files for them.
fn with_names(argument: Arg, program: Program) -> Arg {
    let games = program.games.iter().map(|game| game.info);
    let names = match argument.get_id().as_str() {
        "game" | "contested game" => PossibleValuesParser::new(games.map(|game| game.name)),
        "preset" => {
            let presets = games.flat_map(|game| game.presets).map(|preset| preset.name);
            PossibleValuesParser::new(presets.chain([cli::NO_PRESET]))
        }
        _ => return argument,
    };
    argument.value_parser(names)
}
