//! The result of a match of any game.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Forfeit, Ticks};

/// The result of a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The game's name.
    pub game: &'static str,
    /// The seed.
    pub seed: u64,
    /// How long it lasted.
    pub ticks: Ticks,
    /// The hash of its final state, in hexadecimal.
    pub hash: String,
    /// How often each kind of event happened.
    pub events: BTreeMap<&'static str, u64>,
    /// For each side, how often each state was entered.
    pub entered: BTreeMap<&'static str, BTreeMap<String, u64>>,
    /// The game's own fields.
    #[serde(flatten)]
    pub outcome: Map<String, Value>,
    /// The minds whose faults ended it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<Forfeit>,
}

impl Summary {
    /// The result of a match of which nothing more is known yet.
    pub fn new(game: &'static str, seed: u64, ticks: Ticks) -> Self {
        Self {
            game,
            seed,
            ticks,
            hash: String::new(),
            events: BTreeMap::new(),
            entered: BTreeMap::new(),
            outcome: Map::new(),
            forfeits: Vec::new(),
        }
    }

    /// One of the game's own fields for people to read, with no quotes or braces, as in `red 5, blue 0`.
    /// It is empty if there is no such field.
    #[doc(hidden)]
    pub fn outcome_in_words(&self, field: &str) -> String {
        self.outcome.get(field).map(in_words).unwrap_or_default()
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Object(fields) => {
            let parts: Vec<_> =
                fields.iter().map(|(name, value)| format!("{name} {}", in_words(value))).collect();
            parts.join(", ")
        }
        other => other.to_string(),
    }
}
