//! What a brain shows of its own accord.

/// What a `log` action said.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts"))]
#[non_exhaustive]
pub struct LogLine {
    /// The action's line.
    pub line: u32,
    /// Its texts and values, with spaces between them.
    pub text: String,
}

/// A place that a `mark` action asked to have drawn.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts"))]
#[non_exhaustive]
pub struct Mark {
    /// The action's line.
    pub line: u32,
    /// Where it is.
    pub at: [f32; 2],
    /// The text of the expression that gave it.
    pub label: String,
}
