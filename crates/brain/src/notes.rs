//! What ties a program to its text. Running a brain needs none of it; checking and explaining one do.

use std::collections::{BTreeMap, BTreeSet};

use crate::program::{NodeId, Span};
use crate::{MessageId, StateId, TreeNodeId, Type};

#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub text: String,
    /// Where each state's name is.
    pub states: Vec<Span>,
    pub rules: Vec<RuleNote>,
    /// One for each node of the trees.
    pub nodes: Vec<NodeNote>,
    /// The call that picks from each list of places, by the list's position in the program.
    pub place_choices: BTreeMap<u32, CallNote>,
    /// The `if` of each `do` line, with its state.
    pub action_guards: Vec<(StateId, Condition)>,
    pub variables: Vec<NamedValue>,
    pub lets: Vec<NamedValue>,
    /// The declarations that nothing uses, in file order. A variable that is only ever set is one.
    pub unused: Vec<UnusedName>,
    /// The actions that are given an option with which the game always refuses them, by where they start.
    pub futile_actions: BTreeMap<usize, FutileAction>,
    /// The messages that a brain for a game declares but never sends. No other sender knows of them, so
    /// they never arrive.
    pub untold: BTreeSet<MessageId>,
    /// Where the file declares each word that it shares with its game.
    pub words: Vec<WordNote>,
}

#[derive(Debug)]
pub(crate) struct WordNote {
    pub role: Role,
    /// Where its name is.
    pub span: Span,
}

/// What a word stands for. Words in different roles may have the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Sense,
    Field,
    Question,
    Action,
    Message,
    TeamVariable,
    Option,
}

#[derive(Debug)]
pub(crate) struct RuleNote {
    pub span: Span,
    /// All that comes before the target and the actions.
    pub trigger: Span,
    /// For an option of a `best`, its node is that the option wins, and its text and tests are those of the `if`.
    pub guard: Option<Condition>,
    pub option: Option<OptionNote>,
    pub message: Option<MessageId>,
    /// Its place among the rules of its message, or among those with none.
    pub position: usize,
}

/// A rule as an option of a `best`.
#[derive(Debug)]
pub(crate) struct OptionNote {
    /// The position of the `best` in the program.
    pub best: usize,
    /// The position of the option in the `best`.
    pub position: usize,
    pub factors: Vec<TestNote>,
}

#[derive(Debug)]
pub(crate) struct NodeNote {
    /// All of it but its children and their braces.
    pub head: Span,
    pub keyword: &'static str,
    /// Where its name is or, for a `run`, that of the behaviour.
    pub name: Option<Span>,
    pub parent: Option<TreeNodeId>,
    pub guard: Option<Condition>,
    /// The values outside its guard that are worth showing in an explanation.
    pub operands: Vec<OperandNote>,
    /// For each action of a leaf, where each of its arguments is.
    pub arguments: Vec<Vec<Span>>,
}

#[derive(Debug)]
pub(crate) struct UnusedName {
    pub span: Span,
    /// Such as `constant` or `behaviour`.
    pub kind: &'static str,
}

#[derive(Debug)]
pub(crate) struct FutileAction {
    /// From the action's name to the option.
    pub span: Span,
    pub why: String,
}

#[derive(Debug)]
pub(crate) struct CallNote {
    pub span: Span,
    pub line: u32,
}

/// A variable or a `let`.
#[derive(Debug)]
pub(crate) struct NamedValue {
    pub name: String,
    /// Where its name is declared.
    pub span: Span,
    pub value: NodeId,
    pub ty: Type,
    /// The expression of a `let` that is a condition.
    pub definition: Option<Condition>,
    /// What a `let` that is a number is made of, for a score that is just its name.
    pub factors: Vec<TestNote>,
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

#[derive(Clone, Debug)]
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
    pub fn excerpt(&self, span: Span) -> String {
        excerpt(&self.text[span])
    }
}

/// A part of a brain with no comments, and one space for each run of blanks.
pub(crate) fn excerpt(text: &str) -> String {
    let mut excerpt = String::new();
    for (index, line) in text.split('\n').enumerate() {
        if index > 0 && !excerpt.ends_with(' ') {
            excerpt.push(' ');
        }
        let mut is_in_quotes = false;
        for letter in line.chars() {
            is_in_quotes ^= letter == '"';
            if letter == '#' && !is_in_quotes {
                break;
            }
            if !letter.is_whitespace() {
                excerpt.push(letter);
            } else if !excerpt.ends_with(' ') {
                excerpt.push(' ');
            }
        }
    }
    excerpt
}
