//! `--red`, `--blue` and the like. They come from the sides of the registered games.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use hivestate_games::GAMES;
use hivestate_sim::{GameEntry, InputError, Side};

#[derive(Clone, Default)]
pub struct MindOptions(BTreeMap<&'static str, PathBuf>);

impl MindOptions {
    pub fn give(&mut self, side: &Side, mind: &Path) -> Result<(), InputError> {
        match self.0.insert(side.option, mind.into()) {
            Some(_) => Err(InputError::new(format!(
                "{} plays {}, so leave --{} out",
                mind.display(),
                side.name,
                side.option
            ))),
            None => Ok(()),
        }
    }

    pub(super) fn given(&self) -> impl Iterator<Item = (&'static str, &PathBuf)> {
        self.0.iter().map(|(&option, mind)| (option, mind))
    }

    /// The name or file of each side's mind.
    pub fn by_side(&self, game: &GameEntry) -> Result<Vec<PathBuf>, InputError> {
        let own = || game.info.sides.iter().map(|side| side.option);
        if let Some(foreign) = self.0.keys().find(|&&option| own().all(|own| own != option)) {
            let instead = own().collect::<Vec<_>>().join(" or --");
            return Err(InputError::new(format!("`{}` has no --{foreign}: use --{instead}", game.info.name)));
        }
        for (side, mind) in game.info.sides.iter().filter_map(|side| Some((side, self.0.get(side.option)?))) {
            let is_meant_for = |side: &Side| side.minds.iter().any(|name| mind.as_os_str() == *name);
            if let Some(other) =
                game.info.sides.iter().find(|other| is_meant_for(other) && !is_meant_for(side))
            {
                let (mind, name, option) = (mind.display(), other.name, other.option);
                return Err(InputError::new(format!(
                    "`{mind}` is a mind for the {name}: give it with --{option}"
                )));
            }
        }
        let mind = |side: &Side| self.0.get(side.option).cloned().or(side.minds.first().map(Into::into));
        Ok(game.info.sides.iter().filter_map(mind).collect())
    }
}

fn all_options() -> BTreeSet<&'static str> {
    GAMES.iter().flat_map(|game| game.info.sides).map(|side| side.option).collect()
}

/// Leaves these options out of the help of a command that seats the minds itself. It explains if one is given.
pub(super) fn unlisted(argument: Arg) -> Arg {
    if all_options().contains(argument.get_id().as_str()) { argument.hide(true) } else { argument }
}

impl Args for MindOptions {
    fn augment_args(command: Command) -> Command {
        command.args(all_options().into_iter().map(|option| {
            let games = GAMES.iter().filter(|game| game.info.sides.iter().any(|side| side.option == option));
            let games = games.map(|game| game.info.name).collect::<Vec<_>>().join(", ");
            let help = format!("A built-in mind, a .brain, .py or .js file, or exec:COMMAND ({games})");
            Arg::new(option).long(option).value_name("MIND").value_parser(value_parser!(PathBuf)).help(help)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for MindOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |option| Some((option, matches.get_one::<PathBuf>(option)?.clone()));
        Ok(Self(all_options().into_iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}
