//! What ties a program to its text. Running a brain needs none of it; checking and explaining one do.

use std::collections::BTreeSet;

use crate::program::{NodeId, Span};
use crate::{MessageId, StateId, Type};

#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub text: String,
    /// Where each state's name is.
    pub states: Vec<Span>,
    pub rules: Vec<RuleNote>,
    pub nodes: Vec<crate::NodeOutline>,
    /// The `if` of each `do` line, with its state.
    pub action_guards: Vec<(StateId, Condition)>,
    pub variables: Vec<NamedValue>,
    pub lets: Vec<NamedValue>,
    /// The messages that a brain for a game declares but never sends. No other sender knows of them, so
    /// they never arrive.
    pub untold: BTreeSet<MessageId>,
}

#[derive(Debug)]
pub(crate) struct RuleNote {
    pub span: Span,
    /// All that comes before the target and the actions.
    pub trigger: Span,
    pub guard: Option<Condition>,
    pub message: Option<MessageId>,
    /// Its place among the rules of its message, or among those with none.
    pub position: usize,
}

/// A variable or a `let`.
#[derive(Debug)]
pub(crate) struct NamedValue {
    pub name: String,
    pub value: NodeId,
    pub ty: Type,
    /// The expression of a `let` that is a condition.
    pub definition: Option<Condition>,
    /// An unused `let` is not held to the limits, so it may be too large to work out.
    pub is_affordable: bool,
}

#[derive(Debug)]
pub(crate) struct Condition {
    pub span: Span,
    pub node: NodeId,
    /// What `and`, `or` and `not` join, in the order written.
    pub tests: Vec<TestNote>,
}

#[derive(Debug)]
pub(crate) struct TestNote {
    pub span: Span,
    pub node: NodeId,
    /// The values that are worth showing in an explanation.
    pub operands: Vec<OperandNote>,
    /// If the test is the name of a `let`, that one's position in [`Notes::lets`].
    pub named_let: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OperandNote {
    /// Where its text ends, which is where its value is shown.
    pub end: usize,
    pub node: NodeId,
    pub ty: Type,
}

impl Notes {
    /// A part of the text with no comments, and one space for each run of blanks.
    pub fn excerpt(&self, span: Span) -> String {
        let mut excerpt = String::new();
        for (index, line) in self.text[span].split('\n').enumerate() {
            if index > 0 && !excerpt.ends_with(' ') {
                excerpt.push(' ');
            }
            for letter in line.chars().take_while(|&letter| letter != '#') {
                if !letter.is_whitespace() {
                    excerpt.push(letter);
                } else if !excerpt.ends_with(' ') {
                    excerpt.push(' ');
                }
            }
        }
        excerpt
    }
}
