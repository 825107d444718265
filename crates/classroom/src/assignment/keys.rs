//! The keys of an assignment file, as they are written. Their comments are what editors show, by way of the JSON Schema.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use hivestate_sim::{InputError, Source};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use toml::{Spanned, Value};

const FORMAT: u32 = 1;
pub(super) const MATCHES: RangeInclusive<u32> = 1..=1000;
pub(super) const WIN_SHARE: RangeInclusive<f64> = 0.0..=1.0;
pub(super) const MARKS: RangeInclusive<u32> = 0..=1000;
/// A match ends by the last of these, even in a game that has no end of its own.
pub(super) const SECONDS: RangeInclusive<f32> = 1.0..=3600.0;

/// The tests by which a class is marked. Paths are from this file's folder.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Assignment")]
pub(super) struct Keys {
    /// The version of the file format.
    #[schemars(with = "Option<u32>", extend("enum" = [FORMAT], "default" = FORMAT))]
    format: Option<Spanned<u32>>,
    /// The heading of the pages, and of the gradebook's column. The default is the game's title.
    pub title: Option<String>,
    /// The game.
    #[schemars(with = "String")]
    pub game: Spanned<String>,
    /// The side that the students write for. The default is that of the first scenario, or else of the first opponent.
    #[schemars(with = "Option<String>")]
    pub side: Option<Spanned<String>>,
    /// Folders or files of scenarios. Each scenario is worth its own `marks`.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub scenarios: Vec<Spanned<String>>,
    /// Folders or files of scenarios that the students are never shown.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub hidden: Vec<Spanned<String>>,
    /// The file that the students were given, or a list of them. It is left out in the search for copies.
    #[schemars(with = "Option<StarterShape>")]
    pub starter: Option<Spanned<Value>>,
    /// The first seed of the opponents' matches. It is kept secret, so make it long. With none, the seeds count from 0.
    pub seed: Option<u64>,
    /// Fixed minds that a student has to beat often enough.
    #[serde(default)]
    pub opponent: Vec<OpponentKeys>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "It only describes `starter` to editors.")]
enum StarterShape {
    One(String),
    Several(Vec<String>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct OpponentKeys {
    /// What the results call this test. The default is as in `Beat classic: win 6 of 10`.
    pub name: Option<String>,
    /// The mind to beat: a built-in one, or the path of a brain or a bot.
    #[schemars(with = "String")]
    pub mind: Spanned<String>,
    /// How many matches are played.
    #[schemars(with = "u32", range(min = *MATCHES.start(), max = *MATCHES.end()))]
    pub matches: Spanned<u32>,
    /// The share of the matches that the student has to win. It is rounded up, and a draw is no win.
    #[schemars(with = "f64", range(min = *WIN_SHARE.start(), max = *WIN_SHARE.end()))]
    pub win_share: Spanned<f64>,
    /// What that is worth.
    #[schemars(with = "u32", range(min = *MARKS.start(), max = *MARKS.end()))]
    pub marks: Spanned<u32>,
    /// The mind of the other side, when the two are compared by score. The default is that side's usual mind.
    #[schemars(with = "Option<String>")]
    pub against: Option<Spanned<String>>,
    /// Built-in settings. They may also change the usual levels.
    #[schemars(with = "Option<String>")]
    pub preset: Option<Spanned<String>>,
    /// Built-in levels or files, which the seeds take in turn. The default is the usual ones of those rules.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub levels: Vec<Spanned<String>>,
    /// The game's settings. They override the preset.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub settings: BTreeMap<Spanned<String>, Value>,
    /// The most that a match lasts. The default is the game's usual time.
    #[schemars(with = "Option<f32>", range(min = *SECONDS.start(), max = *SECONDS.end()))]
    pub seconds: Option<Spanned<f32>>,
}

/// The JSON Schema of an assignment file, with nothing of any game. It is for `hivestate schema`, and promises nothing.
#[doc(hidden)]
pub fn assignment_schema(generator: SchemaGenerator) -> Schema {
    generator.into_root_schema_for::<Keys>()
}

/// An assignment file that has been parsed, and whose names are still to be looked up.
pub(super) struct Written {
    pub source: Source,
    pub folder: PathBuf,
    pub keys: Keys,
}

impl Written {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let source = Source::read(path)?;
        let keys: Keys = toml::from_str(source.text()).map_err(|error: toml::de::Error| {
            InputError::at(
                &source,
                error.span().unwrap_or_default(),
                error.message(),
                help_with(error.message()),
            )
        })?;
        let written = Self { source, folder: path.parent().unwrap_or(Path::new("")).into(), keys };
        if let Some(format) = &written.keys.format
            && *format.get_ref() != FORMAT
        {
            return Err(written.error(format, &format!("this release knows only format {FORMAT}")));
        }
        Ok(written)
    }

    pub fn error<T>(&self, value: &Spanned<T>, message: &str) -> InputError {
        InputError::at(&self.source, value.span(), message, None)
    }

    /// Points at the value that led to an error. One that has a place of its own keeps that.
    pub fn blame<T>(&self, value: &Spanned<T>, error: InputError) -> InputError {
        if error.diagnostics()[0].line.is_none() {
            return self.error(value, error.headline());
        }
        let line = self.source.text()[..value.span().start].matches('\n').count() + 1;
        error.note(format!("named at {}:{line}", self.source.name()))
    }

    pub fn number<T: Copy + PartialOrd + Display>(
        &self,
        name: &str,
        value: &Spanned<T>,
        range: RangeInclusive<T>,
    ) -> Result<T, InputError> {
        if !range.contains(value.get_ref()) {
            return Err(
                self.error(value, &format!("`{name}` must be from {} to {}", range.start(), range.end()))
            );
        }
        Ok(*value.get_ref())
    }
}

/// The parser's messages speak of Rust's types.
fn help_with(message: &str) -> Option<&'static str> {
    match message.rsplit_once("expected ")?.1 {
        "u32" | "u64" => Some("write a whole number, with no quotes"),
        "f32" | "f64" => Some("write a number, with no quotes"),
        "a sequence" if message.contains("map") => {
            Some("write `[[opponent]]`, with two brackets on each side")
        }
        "a sequence" => Some("write a list, as in [\"folder\"]"),
        _ => None,
    }
}
