//! How the options of a `best` scored, and the candidates of a choice among places.

/// How one `best` came out.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts"))]
#[non_exhaustive]
pub struct BestVerdict {
    /// The line of the word `best`.
    pub line: u32,
    /// What an option gains if its target is active.
    pub margin: f32,
    /// In file order.
    pub options: Vec<OptionVerdict>,
}

/// How one option of a `best` scored. Its [`Verdict`](crate::Verdict) has its `if`, and says whether it fired.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts"))]
#[non_exhaustive]
pub struct OptionVerdict {
    /// Its position among the rules, counting from 0.
    pub rule: u32,
    /// Its line.
    pub line: u32,
    /// The state that it leads to, if any.
    pub target: Option<String>,
    /// Its score without the margin, unless that is absent. It is given even if the option does not count.
    pub score: Option<f32>,
    /// What it gained because its target is active, or 0.
    pub margin: f32,
    /// Whether its `if` is true and its score is above 0.
    pub counts: bool,
    /// If it does not count, the reason in words, as in `its score is absent`.
    pub why_not: Option<String>,
    /// Whether it has the highest score of those that count.
    pub is_winner: bool,
    /// What is multiplied, or else what is added up, to make its score.
    pub factors: Vec<Factor>,
}

/// A part of a score.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts"))]
#[non_exhaustive]
pub struct Factor {
    /// Its text with the values in it, as in `ramp(hp 42, 60, 20)`.
    pub text: String,
    /// Its value, unless that is absent.
    pub value: Option<f32>,
}

/// A `lowest`, `highest`, `nearest` or `farthest` that picked from a list of places.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts"))]
#[non_exhaustive]
pub struct PlaceChoice {
    /// Its line.
    pub line: u32,
    /// Its text.
    pub text: String,
    /// Whether the lowest score wins, and not the highest.
    pub prefers_lowest: bool,
    /// In the order of the list.
    pub candidates: Vec<Candidate>,
}

/// One place of a [`PlaceChoice`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts"))]
#[non_exhaustive]
pub struct Candidate {
    /// Where it is.
    pub at: [f32; 2],
    /// Its score. It has none if a `where` ruled it out, or if the score is absent.
    pub score: Option<f32>,
    /// Its score on a scale from 0 for the worst of the list to 1 for the best.
    pub merit: Option<f32>,
    /// Whether it won.
    pub is_chosen: bool,
}
