//! The program that is running: `hivestate` itself, or somebody's own with other games.

use std::ffi::OsStr;
use std::path::Path;

use hivestate_sim::{GameEntry, InputError};

/// The name to go by if the system gives none.
const USUAL_NAME: &str = "hivestate";

/// What every command needs to know about the program that it is part of.
#[derive(Clone, Copy)]
pub struct Program {
    /// What the user typed to start it, for help texts and for the commands that messages suggest.
    pub name: &'static str,
    /// There is at least one, and no two have the same name. The first is the default.
    pub games: &'static [GameEntry],
}

impl Program {
    /// `path` is the first word of the command line.
    ///
    /// The name and the list are kept until the process ends, so that any thread may borrow them.
    pub fn new(path: Option<&OsStr>, games: &[GameEntry]) -> Result<Self, InputError> {
        check_list(games).map_err(InputError::new)?;
        Ok(Self { name: name_in(path).to_owned().leak(), games: games.to_vec().leak() })
    }

    /// The game of this name.
    pub fn game(self, name: &str) -> Result<&'static GameEntry, InputError> {
        let found = self.games.iter().find(|game| game.info.name == name);
        found.ok_or_else(|| InputError::unknown("game", name, self.game_names()))
    }

    /// The game of this name, or with no name the first.
    #[cfg(feature = "page")]
    pub fn game_or_first(self, name: Option<&str>) -> Result<&'static GameEntry, InputError> {
        match name {
            Some(name) => self.game(name),
            None => Ok(&self.games[0]),
        }
    }

    /// The game, if there is no other.
    pub fn only_game(self) -> Option<&'static GameEntry> {
        match self.games {
            [game] => Some(game),
            _ => None,
        }
    }

    pub fn game_names(self) -> impl Iterator<Item = &'static str> {
        self.games.iter().map(|game| game.info.name)
    }
}

fn name_in(path: Option<&OsStr>) -> &str {
    let file = path.and_then(|path| Path::new(path).file_name()).and_then(OsStr::to_str);
    let file = file.unwrap_or(USUAL_NAME);
    // Windows may spell it `.EXE`.
    match file.rsplit_once('.') {
        Some((name, extension)) if cfg!(windows) && extension.eq_ignore_ascii_case("exe") => name,
        _ => file,
    }
}

/// Finds the mistakes that the program's author can make in the list, and that would leave a game or a side out of reach.
fn check_list(games: &[GameEntry]) -> Result<(), String> {
    if games.is_empty() {
        return Err("this program has no games: give `hivestate::main` at least one".into());
    }
    for (index, game) in games.iter().enumerate() {
        let name = game.info.name;
        if !is_one_word(name) {
            return Err(format!("`{name}` cannot be the name of a game: {ONE_WORD}"));
        }
        if games[..index].iter().any(|earlier| earlier.info.name == name) {
            return Err(format!("this program has two games named `{name}`: give each a name of its own"));
        }
        check_sides(game)?;
        check_defaults(game)?;
    }
    Ok(())
}

fn check_sides(game: &GameEntry) -> Result<(), String> {
    let name = game.info.name;
    let sides = game.info.sides;
    if sides.is_empty() {
        return Err(format!("`{name}` has no sides: give its `GameInfo` at least one"));
    }
    for (index, side) in sides.iter().enumerate() {
        let option = side.option;
        if !is_one_word(option) {
            return Err(format!("`{option}` cannot be the `option` of a side of `{name}`: {ONE_WORD}"));
        }
        if sides[..index].iter().any(|earlier| earlier.option == option) {
            return Err(format!(
                "two sides of `{name}` have the option --{option}: give each an `option` of its own"
            ));
        }
    }
    Ok(())
}

/// A misspelt level would otherwise be left out of tournaments without a word.
fn check_defaults(game: &GameEntry) -> Result<(), String> {
    let info = &game.info;
    let lacks = |what: &str, name: &str| {
        Err(format!("the defaults of `{}` name a {what} that it lacks: `{name}`", info.name))
    };
    let mut levels = info.standard_levels.to_vec();
    for defaults in info.preset_defaults {
        if game.preset(defaults.preset).is_err() {
            return lacks("preset", defaults.preset);
        }
        if let Some(name) = defaults.minds.iter().find(|name| game.named_mind(name).is_none()) {
            return lacks("mind", name);
        }
        levels.extend(defaults.levels);
    }
    match levels.iter().find(|&&name| info.levels.iter().all(|level| level.name != name)) {
        Some(name) => lacks("level", name),
        None => Ok(()),
    }
}

const ONE_WORD: &str = "it must be one word, with no `=` in it and no `-` at its start";

/// Whether a command line can hold it as it is.
fn is_one_word(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with('-')
        && !name.contains(|letter: char| letter.is_whitespace() || letter == '=')
}
