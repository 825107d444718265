//! The keys of a `.scenario` file, as they are written.

use std::collections::BTreeMap;

use hivestate_sim::{InputError, Source};
use serde::Deserialize;
use toml::{Spanned, Table, Value};

/// The keys of the file, or of one scenario in it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keys {
    pub format: Option<Spanned<u32>>,
    pub name: Option<String>,
    pub game: Option<Spanned<String>>,
    pub side: Option<Spanned<String>>,
    pub mind: Option<Spanned<String>>,
    pub against: Option<Spanned<String>>,
    pub preset: Option<Spanned<String>>,
    pub level: Option<Spanned<String>>,
    pub grid: Option<Spanned<String>>,
    pub legend: Option<Spanned<Table>>,
    pub cell: Option<Spanned<f32>>,
    pub seconds: Option<Spanned<f32>>,
    pub seeds: Option<Spanned<u32>>,
    pub must_pass: Option<Spanned<u32>>,
    pub marks: Option<Spanned<u32>>,
    #[serde(default)]
    pub settings: BTreeMap<Spanned<String>, Value>,
    #[serde(default)]
    pub place: BTreeMap<Spanned<String>, Table>,
    #[serde(default)]
    pub start: StartKeys,
    pub expect: Option<Vec<Spanned<Value>>>,
    #[serde(default)]
    pub scenario: Vec<Spanned<Keys>>,
    pub challenge: Option<Spanned<ChallengeKeys>>,
}

/// The keys of `start`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, as in { seconds = 170, score = 2 }")]
pub(super) struct StartKeys {
    pub seconds: Option<Spanned<f32>>,
    pub score: Option<Spanned<Value>>,
}

/// The keys of `[challenge]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ChallengeKeys {
    pub title: Spanned<String>,
    pub text: Spanned<String>,
    pub goal: Spanned<String>,
    #[serde(default)]
    pub hints: Vec<Spanned<String>>,
    pub starter: Option<Spanned<String>>,
    pub start_from: Option<Spanned<String>>,
}

/// Adds the place where the file names what the error is about.
pub(super) fn blame(file: &Source, name: &Spanned<String>, error: InputError) -> InputError {
    let line = 1 + file.text().bytes().take(name.span().start).filter(|&byte| byte == b'\n').count();
    error.placed_at(file, name.span()).note(format!("at {}:{line}", file.name()))
}
