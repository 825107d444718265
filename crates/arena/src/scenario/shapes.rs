//! What the JSON Schema says of the values that are taken apart by hand, for the sake of their error messages.
#![expect(dead_code, reason = "These types are only described, and never made.")]

use std::collections::BTreeMap;

use schemars::JsonSchema;

// `placing.rs` reads this.
/// Its other keys are details that the game knows, such as `hp = 30` or `has_flag = true`.
#[derive(JsonSchema)]
pub(super) struct PlaceShape {
    /// What is put there, such as `red 1`. With no name, the entry only names a place.
    name: Option<String>,
    /// Where it is, in units, if its key is no letter of the grid.
    at: Option<[f32; 2]>,
    #[serde(flatten)]
    details: BTreeMap<String, DetailShape>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum DetailShape {
    Number(f32),
    Bool(bool),
}

// `start.rs` reads this.
#[derive(JsonSchema)]
#[serde(untagged)]
pub(super) enum ScoreShape {
    OfOwnSide(f32),
    BySide(BTreeMap<String, f32>),
}

// `expecting.rs` reads this.
#[derive(JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
pub(super) enum ExpectationShape {
    Sentence(String),
    Labelled {
        /// The sentence, such as `never emits died`.
        that: String,
        /// Plainer words for a failure, such as `Red 1 must not die`.
        label: String,
    },
}
