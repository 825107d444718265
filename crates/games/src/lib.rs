//! The games that come with Hivestate. Each is one folder, and uses only the public API of the other crates.

mod assignments;
pub mod bees;
mod contest;
mod course;
pub mod ctf;
pub mod professor;
mod shares;
mod staging;
mod walker;
mod ways;

use glam::Vec2;
use hivestate_brain::{ThingId, Value};
use hivestate_nav::Point;
use hivestate_sim::{GameEntry, InputError, Seen};

/// Every built-in game.
pub static GAMES: &[GameEntry] =
    &[GameEntry::of::<ctf::Ctf>(), GameEntry::of::<bees::Bees>(), GameEntry::of::<professor::Chase>()];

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

/// The starters in the caller's `starters` folder.
macro_rules! starters {
    () => {
        &[
            hivestate_sim::BuiltIn { name: "brain", text: include_str!("starters/starter.brain") },
            hivestate_sim::BuiltIn { name: "scenario", text: include_str!("starters/starter.scenario") },
            hivestate_sim::BuiltIn { name: "py", text: include_str!("starters/starter.py") },
        ]
    };
}
use starters;

fn distance(one: Point, other: Point) -> f32 {
    Vec2::from(one).distance(other.into())
}

/// For a vocabulary: a thing as a brain has it.
fn id<D>(thing: Option<&Seen<D>>) -> Option<ThingId> {
    thing.map(|thing| thing.id)
}

/// For a vocabulary: a whole number as a brain has it.
fn count(number: u32) -> Value {
    Value::Number(number as f32)
}
