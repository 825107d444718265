//! `--red`, `--blue` and the like. They come from the sides of the program's games.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgGroup, ArgMatches, Args, Command, FromArgMatches, Id, ValueHint};
use hivestate_sim::{GameEntry, InputError, Side};

use crate::program::Program;

/// The group of these options. The derived grammar cannot know the games, so it has the group alone, and
/// [`added_to`] fills it.
const GROUP: &str = "minds of the sides";
/// These commands seat the minds themselves, so their help leaves the options out. They take one only for a side that
/// is not judged.
const CONTESTS: [&str; 3] = ["compare", "ladder", "tournament"];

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

    /// Whether a side has been given its mind.
    pub fn has(&self, side: &Side) -> bool {
        self.by_option.contains_key(side.option)
    }

    /// The options that were given, each with its mind.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &PathBuf)> {
        self.by_option.iter().map(|(&option, mind)| (option, mind))
    }

    /// The name or file of each side's mind. The defaults are those of the preset.
    pub fn by_side(&self, game: &GameEntry, preset: Option<&str>) -> Result<Vec<PathBuf>, InputError> {
        self.refuse_options_of_other_games(game)?;
        let mut minds = Vec::new();
        for (index, side) in game.info.sides.iter().enumerate() {
            if let Some(mind) = self.by_option.get(side.option) {
                refuse_mind_of_other_side(game, side, mind)?;
                minds.push(mind.clone());
            } else if let Some(default) = game.info.default_mind(index, preset) {
                minds.push(default.into());
            }
        }
        Ok(minds)
    }

    /// Refuses to leave a side with no mind, which can happen only if the game has no default for it.
    pub fn check_each_side_has_one(&self, game: &GameEntry) -> Result<(), InputError> {
        self.refuse_options_of_other_games(game)?;
        for Side { name, option, minds, .. } in game.info.sides {
            if minds.is_empty() && !self.by_option.contains_key(option) {
                let game = game.info.name;
                let message =
                    format!("`{game}` has no built-in mind for the side `{name}`: give one with --{option}");
                return Err(InputError::new(message));
            }
        }
        Ok(())
    }

    pub fn refuse_options_of_other_games(&self, game: &GameEntry) -> Result<(), InputError> {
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

/// Whether a command has these options.
pub(super) fn are_taken_by(command: &Command) -> bool {
    command.get_groups().any(|group| group.get_id() == GROUP)
}

/// Refuses a side whose option is also one of a command's own.
pub(super) fn check_against(grammar: &Command, program: Program) -> Result<(), InputError> {
    for command in grammar.get_subcommands().filter(|command| are_taken_by(command)) {
        let mut taken: Vec<_> = command.get_arguments().filter_map(Arg::get_long).collect();
        taken.push("help");
        for game in program.games {
            if let Some(Side { name, option, .. }) =
                game.info.sides.iter().find(|side| taken.contains(&side.option))
            {
                return Err(InputError::new(format!(
                    "the side `{name}` of `{}` has the option --{option}, which `{}` has already: give the side another `option`",
                    game.info.name,
                    command.get_name()
                )));
            }
        }
    }
    Ok(())
}

/// Gives a command that takes minds one option for each side. Games may share an option.
pub(super) fn added_to(command: Command, program: Program) -> Command {
    if !are_taken_by(&command) {
        return command;
    }
    let is_contest = CONTESTS.contains(&command.get_name());
    let sides = program.games.iter().flat_map(|game| game.info.sides);
    let options: BTreeSet<_> = sides.map(|side| side.option).collect();
    command.args(options.into_iter().map(|option| argument(option, program).hide(is_contest)))
}

/// What one of the options was given.
#[derive(Clone)]
struct Given {
    option: &'static str,
    mind: PathBuf,
}

fn argument(option: &'static str, program: Program) -> Arg {
    let games = program.games.iter().filter(|game| game.info.sides.iter().any(|side| side.option == option));
    let names: Vec<_> = games.map(|game| game.info.name).collect();
    // The option alone could be the id of another argument, as `a` is in `compare`. Clap keeps an id for good.
    let id: &'static str = format!("mind of {option}").leak();
    Arg::new(id)
        .long(option)
        .group(GROUP)
        .value_name("MIND")
        .value_hint(ValueHint::AnyPath)
        .value_parser(PathBufValueParser::new().map(move |mind| Given { option, mind }))
        .help_heading("Match options")
        .help(format!("A built-in mind, a .brain, .py or .js file, or exec:COMMAND ({})", names.join(", ")))
}

impl Args for MindOptions {
    fn augment_args(command: Command) -> Command {
        command.group(ArgGroup::new(GROUP).multiple(true))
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
        for id in matches.get_many::<Id>(GROUP).into_iter().flatten() {
            if let Some(given) = matches.get_one::<Given>(id.as_str()) {
                self.by_option.insert(given.option, given.mind.clone());
            }
        }
        Ok(())
    }
}
