//! The keys of a `.scenario` file, as they are written. Their comments are what editors show, by way of the JSON Schema.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use hivestate_sim::{InputError, Source};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use toml::{Spanned, Table, Value};

use super::challenge::MOST_HINTS;
use super::file::MOST_ENTRIES;
use super::shapes::{ExpectationShape, PlaceShape, ScoreShape};

pub(super) const FORMAT: u32 = 1;
pub(super) const CELL: Number<f32> = Number { default: 1.0, range: 0.01..=90.0 };
pub(super) const SECONDS: Number<f32> = Number { default: 5.0, range: 0.01..=3600.0 };
pub(super) const SEEDS: Number<u32> = Number { default: 1, range: 1..=1000 };
pub(super) const MARKS: Number<u32> = Number { default: 1, range: 0..=1000 };

/// What a key with a number may be, for the reader and for the schema alike.
pub(super) struct Number<T> {
    pub default: T,
    pub range: RangeInclusive<T>,
}

impl<T: Copy + Into<serde_json::Value>> Number<T> {
    fn describe(&self, schema: &mut Schema) {
        schema.insert("default".into(), self.default.into());
        schema.insert("minimum".into(), (*self.range.start()).into());
        schema.insert("maximum".into(), (*self.range.end()).into());
    }
}

// These are the keys of the file, or of one scenario in it.
/// A test of a mind: a small level, agents put in their places, and what is expected of them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Scenario")]
pub(super) struct Keys {
    /// The version of the file format.
    #[schemars(with = "Option<u32>", extend("enum" = [FORMAT], "default" = FORMAT))]
    pub format: Option<Spanned<u32>>,
    /// What the test shows.
    pub name: Option<String>,
    /// Its game.
    #[schemars(with = "Option<String>")]
    pub game: Option<Spanned<String>>,
    /// The side that the mind under test plays. The default is the game's first.
    #[schemars(with = "Option<String>")]
    pub side: Option<Spanned<String>>,
    /// The mind under test: a built-in one, or the path of a brain or a bot from this file's folder.
    #[schemars(with = "Option<String>")]
    pub mind: Option<Spanned<String>>,
    /// The other side's mind. The default is one that does nothing.
    #[schemars(with = "Option<String>")]
    pub against: Option<Spanned<String>>,
    /// Built-in settings. They may also change the usual level.
    #[schemars(with = "Option<String>")]
    pub preset: Option<Spanned<String>>,
    /// A built-in level or a file, if there is no `grid`. The default is the game's usual one.
    #[schemars(with = "Option<String>")]
    pub level: Option<Spanned<String>>,
    /// A level's drawing, with more letters for `place`.
    #[schemars(with = "Option<String>")]
    pub grid: Option<Spanned<String>>,
    /// More symbols for the grid, as in a level.
    #[schemars(with = "Option<serde_json::Value>")]
    pub legend: Option<Spanned<Table>>,
    /// The width of a cell of the grid, in units.
    #[schemars(with = "Option<f32>", transform = |schema: &mut Schema| CELL.describe(schema))]
    pub cell: Option<Spanned<f32>>,
    /// How long it plays.
    #[schemars(with = "Option<f32>", transform = |schema: &mut Schema| SECONDS.describe(schema))]
    pub seconds: Option<Spanned<f32>>,
    /// How many seeds it is played with, from 0 up.
    #[schemars(with = "Option<u32>", transform = |schema: &mut Schema| SEEDS.describe(schema))]
    pub seeds: Option<Spanned<u32>>,
    /// On how many of the seeds it has to pass. The default is all.
    #[schemars(with = "Option<u32>", range(min = 1))]
    pub must_pass: Option<Spanned<u32>>,
    /// What passing it is worth.
    #[schemars(with = "Option<u32>", transform = |schema: &mut Schema| MARKS.describe(schema))]
    pub marks: Option<Spanned<u32>>,
    /// The game's settings. They override the preset.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub settings: BTreeMap<Spanned<String>, Value>,
    /// What starts where. Each key is a letter of the grid, or else a name for the place in its `at`.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, PlaceShape>")]
    pub place: BTreeMap<Spanned<String>, Table>,
    /// The time and the score at its start.
    #[serde(default)]
    pub start: StartKeys,
    /// Sentences that must all come true, such as `enters flee within 1s` or `anybody never emits died`.
    #[schemars(with = "Option<Vec<ExpectationShape>>", length(max = MOST_ENTRIES))]
    pub expect: Option<Vec<Spanned<Value>>>,
    /// Several tests in one file. Each takes any key that it lacks from the top of the file.
    #[serde(default)]
    #[schemars(with = "Vec<serde_json::Value>")]
    pub scenario: Vec<Spanned<Keys>>,
    /// The text and the starter that make the file's tests an exercise.
    #[schemars(with = "Option<ChallengeKeys>")]
    pub challenge: Option<Spanned<ChallengeKeys>>,
}

/// The keys of `start`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table, as in { seconds = 170, score = 2 }")]
pub(super) struct StartKeys {
    /// The time on the game's clock.
    #[schemars(with = "Option<f32>")]
    pub seconds: Option<Spanned<f32>>,
    /// A number for each side, as in `{ red = 2, blue = 1 }`, or one number for the side under test.
    #[schemars(with = "Option<ScoreShape>")]
    pub score: Option<Spanned<Value>>,
}

/// The keys of `[challenge]`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ChallengeKeys {
    /// Its name in the list, on one line.
    #[schemars(with = "String")]
    pub title: Spanned<String>,
    /// What it teaches.
    #[schemars(with = "String")]
    pub text: Spanned<String>,
    /// What is checked, in a sentence.
    #[schemars(with = "String")]
    pub goal: Spanned<String>,
    /// Hints, the gentlest first.
    #[serde(default)]
    #[schemars(with = "Vec<String>", length(max = MOST_HINTS))]
    pub hints: Vec<Spanned<String>>,
    /// The text of the brain that a student starts from. It need not compile.
    #[schemars(with = "Option<String>")]
    pub starter: Option<Spanned<String>>,
    /// In place of `starter`: a built-in brain, or the path of a brain from this file's folder.
    #[schemars(with = "Option<String>")]
    pub start_from: Option<Spanned<String>>,
}

/// The JSON Schema of a scenario's keys. It is for `hivestate schema`, which fills in `legend`, `scenario` and all that
/// depends on the game, and it promises nothing.
#[doc(hidden)]
pub fn scenario_schema(generator: SchemaGenerator) -> Schema {
    generator.into_root_schema_for::<Keys>()
}

/// Adds the place where the file names what the error is about.
pub(super) fn blame(file: &Source, name: &Spanned<String>, error: InputError) -> InputError {
    let line = 1 + file.text().bytes().take(name.span().start).filter(|&byte| byte == b'\n').count();
    error.placed_at(file, name.span()).note(format!("at {}:{line}", file.name()))
}
