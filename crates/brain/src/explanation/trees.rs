//! Why each node of a tree ran, or did not.

use super::Term;

/// What became of one node of a tree in one think.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts"))]
#[non_exhaustive]
pub struct NodeVerdict {
    /// The node's position in [`Brain::nodes`](crate::Brain::nodes), counting from 0.
    pub node: u32,
    /// Its line.
    pub line: u32,
    /// How it stood at the end of the think.
    pub status: NodeStatus,
    /// The reason in words, as in ``line 9, `if has_flag`, comes first and is running``.
    pub why: String,
    /// The node that `why` points to, if that is another one.
    pub cause: Option<u32>,
    /// What is left of a `wait`, a `timeout` or a `cooldown` that is counting.
    pub seconds_left: Option<f32>,
    /// Its text, with the values in it. The nodes of a state that is not active have only the text.
    pub terms: Vec<Term>,
    /// The same for each `let` name that its guard rests on.
    pub definitions: Vec<(String, Vec<Term>)>,
}

/// How a node stood at the end of a think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum NodeStatus {
    /// It was ticked, and succeeded.
    Succeeded,
    /// It was ticked, and failed.
    Failed,
    /// It was ticked, and is still running.
    Running,
    /// It had been running, and was stopped in this think.
    Halted,
    /// It was neither ticked nor halted.
    NotRun,
}

/// As in `not run`.
impl std::fmt::Display for NodeStatus {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.pad(match self {
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Running => "running",
            Self::Halted => "halted",
            Self::NotRun => "not run",
        })
    }
}
