//! What a sentence such as `red 1 enters flee within 1s` means. The other files here read it.

mod comparison;
mod comparisons;
mod conditions;
mod deeds;
mod endings;
mod sentence;
mod words;

use hivestate_brain::Condition;
use hivestate_sim::Ticks;

pub(super) use comparison::Operator;
pub(super) use comparisons::Comparisons;
pub(super) use sentence::{Context, Landmarks, Mistake, too_many_steps};

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    pub sentence: String,
    /// Plainer words for it, which a failure quotes in place of the sentence.
    pub label: Option<String>,
    /// What `then` joins. Each but the last is a [`Conduct`] with no upper bound.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    /// Its part of the sentence.
    pub words: String,
    pub claim: Claim,
}

#[derive(Clone, Debug)]
pub(super) enum Claim {
    Conduct(Conduct),
    Result(ResultClaim),
}

/// What agents are to do, or not to do.
#[derive(Clone, Debug)]
pub(super) struct Conduct {
    pub subject: Subject,
    pub deed: Deed,
    pub times: Times,
    pub window: Window,
}

impl Conduct {
    /// Whether each agent is judged by itself. A result is of no agent, whomever the step before was about.
    pub fn is_of_each(&self) -> bool {
        let is_of_result = matches!(self.deed, Deed::Meets(Requirement { test: Test::Outcome(_), .. }));
        self.subject == Subject::Everybody && !is_of_result
    }
}

/// How often a deed is to be done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Times {
    pub least: u32,
    pub most: Option<u32>,
}

impl Times {
    pub const SOME: Self = Self { least: 1, most: None };
    pub const NEVER: Self = Self { least: 0, most: Some(0) };
}

/// When a deed counts. Both times are from the moment at which the step before was done, or else from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Window {
    pub after: Option<Ticks>,
    pub within: Option<Ticks>,
}

/// How the match is to end for the side under test.
#[derive(Clone, Debug)]
pub(super) enum ResultClaim {
    Wins { is_wanted: bool },
    Loses { is_wanted: bool },
    Scores(Operator, f64),
    Outcome(Comparisons),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    /// The first agent that is placed on the side under test.
    Lead,
    /// Any on that side.
    Anybody,
    /// Each on that side, from when it is first in play.
    Everybody,
    Named(String),
}

#[derive(Clone, Debug)]
pub(super) enum Deed {
    Enters(String),
    EndsIn(String),
    /// The kind of the event, and what follows `with`.
    Emits(String, Option<Comparisons>),
    Reaches([f32; 2]),
    ChangesState,
    /// The name is that of a node or of a behaviour.
    Node(NodeDeed, String),
    /// Under `always` and `finally`, the deed is to break the requirement, and is never to be done.
    Meets(Requirement),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NodeDeed {
    Starts,
    /// It is ticked, or is running between two thinks.
    Runs,
    Succeeds,
    Fails,
    Halts,
    EndsRunning,
}

/// A condition, and when it is to hold.
#[derive(Clone, Debug)]
pub(super) struct Requirement {
    pub test: Test,
    pub when: When,
    /// It counts only once it has held for this long without a break.
    pub lasting: Ticks,
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    Senses(Condition),
    /// Of the game's outcome as it stands.
    Outcome(Comparisons),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum When {
    Sometime,
    Always,
    Never,
    Finally,
}
