//! `--red`, `--blue` and the like. They come from the sides of the registered games.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use hivestate_games::GAMES;
use hivestate_sim::{GameEntry, InputError, Side};

#[derive(Clone, Default)]
pub struct MindOptions {
    by_option: BTreeMap<&'static str, PathBuf>,
}

impl MindOptions {
    /// Gives a side its mind, unless its option has given it one already.
    pub fn give(&mut self, side: &Side, mind: &Path) -> Result<(), InputError> {
        let earlier = self.by_option.insert(side.option, mind.into());
        if earlier.is_some() {
            let message = format!("{} plays {}, so leave --{} out", mind.display(), side.name, side.option);
            return Err(InputError::new(message));
        }
        Ok(())
    }

    pub(super) fn given(&self) -> impl Iterator<Item = (&'static str, &PathBuf)> {
        self.by_option.iter().map(|(&option, mind)| (option, mind))
    }

    /// The name or file of each side's mind.
    pub fn by_side(&self, game: &GameEntry) -> Result<Vec<PathBuf>, InputError> {
        self.refuse_options_of_other_games(game)?;
        let mut minds = Vec::new();
        for side in game.info.sides {
            if let Some(mind) = self.by_option.get(side.option) {
                refuse_mind_of_other_side(game, side, mind)?;
                minds.push(mind.clone());
            } else if let Some(default) = side.minds.first() {
                minds.push(default.into());
            }
        }
        Ok(minds)
    }

    fn refuse_options_of_other_games(&self, game: &GameEntry) -> Result<(), InputError> {
        let own: Vec<_> = game.info.sides.iter().map(|side| side.option).collect();
        if let Some(foreign) = self.by_option.keys().find(|option| !own.contains(option)) {
            let instead = own.join(" or --");
            return Err(InputError::new(format!("`{}` has no --{foreign}: use --{instead}", game.info.name)));
        }
        Ok(())
    }
}

fn refuse_mind_of_other_side(game: &GameEntry, side: &Side, mind: &Path) -> Result<(), InputError> {
    let is_meant_for = |side: &Side| side.minds.iter().any(|name| mind.as_os_str() == *name);
    if is_meant_for(side) {
        return Ok(());
    }
    if let Some(Side { name, option, .. }) = game.info.sides.iter().find(|other| is_meant_for(other)) {
        let message = format!("`{}` is a mind for the {name}: give it with --{option}", mind.display());
        return Err(InputError::new(message));
    }
    Ok(())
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
        let mut options = Self::default();
        options.update_from_arg_matches(matches)?;
        Ok(options)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for option in all_options() {
            if let Some(mind) = matches.get_one::<PathBuf>(option) {
                self.by_option.insert(option, mind.clone());
            }
        }
        Ok(())
    }
}
