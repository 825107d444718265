//! A brain's rules and trees as they are written, for tools that draw or count them.

use crate::{RuleId, StateId, TreeNodeId};

/// A rule as it is written. Each `score` line of a `best` is a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleOutline {
    /// Which rule it is.
    pub id: RuleId,
    /// Its first line, counting from 1.
    pub line: u32,
    /// The state that it is written in.
    pub state: StateId,
    /// The state that it leads to.
    pub target: Option<StateId>,
    /// All of it, on one line.
    pub text: String,
    /// The start of `text`, up to the target and the actions.
    pub trigger: String,
    /// If it is an option of a `best`, the line of that word.
    pub best: Option<u32>,
}

/// A node of a tree as it is written.
///
/// The children of a `run` are the body of its behaviour. So a line of a behaviour is a node for each `run` of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeOutline {
    /// Which node it is.
    pub id: TreeNodeId,
    /// Its first line, counting from 1.
    pub line: u32,
    /// The state that its tree is written in.
    pub state: StateId,
    /// The node around it. A root has none.
    pub parent: Option<TreeNodeId>,
    /// The words that it starts with: `sequence`, `selector`, `reactive sequence`, `committed selector`, `all`, `race`,
    /// `if`, `invert`, `try`, `repeat`, `retry`, `timeout`, `cooldown`, `run`, `check`, `do`, `keep` or `wait`.
    pub keyword: &'static str,
    /// The name that it was given or, for a `run`, the name of the behaviour.
    pub name: Option<String>,
    /// All of it but its children and their braces, on one line.
    pub text: String,
    /// Whether it has no children.
    pub is_leaf: bool,
}
