//! Fits the help texts to the program and its games.
//!
//! The texts are the doc comments of the commands and options. In them, `{program}` stands for the program's name,
//! `{games}` for the names of its games, and `{presets}` for those of their presets.

use clap::builder::StyledStr;
use clap::{Arg, Command};

use crate::program::Program;
use crate::words::alternatives;

/// The options that are of use only to a game that has levels.
const FOR_LEVELS: [&str; 3] = ["level", "walls", "scale"];

pub fn fitted(command: Command, program: Program) -> Command {
    let starts_matches = super::mind_options::are_taken_by(&command);
    let mut command = command.mut_args(|argument| {
        let is_hidden = argument.is_hide_set() || (starts_matches && suits_no_game(&argument, program));
        with_names(argument, program).hide(is_hidden)
    });
    if let Some(about) = command.get_about() {
        let about = filled_in(about, program);
        command = command.about(about);
    }
    command
}

/// Such an option is left out of the help. It is still taken, so that the game can say why it has no use for it.
fn suits_no_game(argument: &Arg, program: Program) -> bool {
    match argument.get_long() {
        Some("preset") => program.games.iter().all(|game| game.info.presets.is_empty()),
        Some(option) if FOR_LEVELS.contains(&option) => {
            program.games.iter().all(|game| game.info.levels.is_empty())
        }
        _ => false,
    }
}

fn with_names(argument: Arg, program: Program) -> Arg {
    let Some(help) = argument.get_help() else { return argument };
    let mut help = filled_in(help, program);
    if argument.get_id() == "game" && program.only_game().is_some() {
        help += "; there is no other, so it may be left out";
    }
    argument.help(help)
}

fn filled_in(text: &StyledStr, program: Program) -> String {
    // Every start of the program comes here for each option. `to_string` would first go through the text to strip its styles.
    let text = text.ansi().to_string();
    if !text.contains('{') {
        return text;
    }
    let games: Vec<_> = program.game_names().collect();
    text.replace("{program}", program.name)
        .replace("{games}", &alternatives(&games))
        .replace("{presets}", &presets(program))
}

/// As in `hold or brawl for ctf; swarm for bees`.
fn presets(program: Program) -> String {
    let mut parts = Vec::new();
    for game in program.games {
        let names: Vec<_> = game.info.presets.iter().map(|preset| preset.name).collect();
        if !names.is_empty() {
            parts.push(format!("{} for {}", alternatives(&names), game.info.name));
        }
    }
    parts.join("; ")
}
