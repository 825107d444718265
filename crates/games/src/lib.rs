//! The games that come with Hivestate. Each is one folder, and uses only the public API of the other crates.

pub mod ctf;

use hivestate_sim::{GameEntry, InputError};

/// Every built-in game.
pub static GAMES: &[GameEntry] = &[GameEntry::of::<ctf::Ctf>()];

/// The built-in game of this name.
pub fn find(name: &str) -> Result<&'static GameEntry, InputError> {
    let found = GAMES.iter().find(|game| game.info.name == name);
    found.ok_or_else(|| InputError::unknown("game", name, GAMES.iter().map(|game| game.info.name)))
}

/// Lists the files of a folder beside the caller as built-ins.
macro_rules! built_in {
    ($folder:literal, $extension:literal, $($name:literal),*) => {
        &[$(hivestate_sim::BuiltIn { name: $name, text: include_str!(concat!($folder, "/", $name, ".", $extension)) }),*]
    };
}
use built_in;
