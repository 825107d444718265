//! What the editor asks about a text, and is told. Places are offsets in UTF-16.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EditorQuestion {
    Colours { from: usize, to: usize },
    Completions { at: usize },
    Meaning { at: usize },
}

/// The answer to the question of the same name.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EditorAnswer {
    Colours {
        colours: Vec<Colour>,
    },
    Completions {
        /// Where the word starts that has been begun.
        from: usize,
        /// Whether the list should open before a letter is typed.
        is_invited: bool,
        suggestions: Vec<Suggestion>,
    },
    Meaning {
        from: usize,
        to: usize,
        signature: String,
        about: String,
    },
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Colour {
    pub from: usize,
    pub to: usize,
    pub kind: WordKind,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Suggestion {
    pub word: Word,
    /// Whether it has the type that is wanted.
    pub fits: bool,
}

/// An error or a finding.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Mark {
    pub from: usize,
    pub to: usize,
    pub line: usize,
    pub is_error: bool,
    pub message: String,
    pub fixes: Vec<QuickFix>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct QuickFix {
    pub title: String,
    /// In file order.
    pub changes: Vec<Change>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Change {
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Word {
    pub name: String,
    pub kind: WordKind,
    /// Its type or its signature.
    pub detail: String,
    pub about: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(rename_all = "snake_case")]
pub enum WordKind {
    Sense,
    Field,
    /// It follows `settings.`.
    Setting,
    Action,
    Message,
    /// It follows `on`, and cannot be told.
    Event,
    Query,
    Function,
    Type,
    Option,
    /// A keyword.
    Statement,
    /// The name of a state, a behaviour, a node or a game.
    Title,
    /// A constant, a variable, a `let` or a parameter.
    Value,
    /// A number, a text, or a word such as `true`.
    Literal,
    Comment,
}
