//! `hivestate schema`: the JSON Schemas of the TOML files, from which editors complete and check them.

mod files;
mod names;
mod set_up;
mod settings;
mod tidying;

use std::io::{self, Write};

use crate::cli::{FileKind, SchemaArguments};
use crate::failure::Failure;
use crate::program::Program;

pub fn schema(program: Program, arguments: &SchemaArguments) -> Result<(), Failure> {
    if let Some(folder) = &arguments.set_up {
        return set_up::set_up(program, folder, arguments.json);
    }
    let games = match &arguments.game {
        Some(name) => std::slice::from_ref(program.game(name)?),
        None => program.games,
    };
    let schema = match (arguments.kind, games) {
        (Some(FileKind::Level), _) => files::level(games),
        (Some(FileKind::Scenario), _) => files::scenario(games),
        (Some(FileKind::Assignment), _) => files::assignment(games),
        (_, [game]) => files::settings(game),
        _ => {
            return Err(Failure::new(format!(
                "each game has its own settings: name one, as in `{} schema settings {}`",
                program.name, games[0].info.name
            )));
        }
    };
    if arguments.json {
        writeln!(io::stdout(), "{schema}")?;
    } else {
        writeln!(io::stdout(), "{schema:#}")?;
    }
    Ok(())
}
