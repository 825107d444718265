//! Why an agent did what it did in one think, and why not something else.

mod logs;
mod scores;
mod trees;

pub use logs::{LogLine, Mark};
pub use scores::{BestVerdict, Candidate, Factor, OptionVerdict, PlaceChoice};
pub use trees::{NodeStatus, NodeVerdict};

/// One think, in words.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts"))]
#[non_exhaustive]
pub struct Explanation {
    /// The rules of the active states, in the order in which they were tried.
    pub verdicts: Vec<Verdict>,
    /// The actions and the messages that came of it.
    pub actions: Vec<String>,
    /// The lines of the actions that were left out because an argument was absent.
    pub skipped: Vec<u32>,
    /// The states that are active afterwards, outermost first.
    pub active: Vec<String>,
    /// Each variable and its value afterwards.
    pub variables: Vec<(String, String)>,
    /// Each `let` name and its value beforehand.
    pub lets: Vec<(String, String)>,
    /// Every node of every tree, in the order of [`Brain::nodes`](crate::Brain::nodes).
    pub nodes: Vec<NodeVerdict>,
    /// Each `best` of the active states.
    pub bests: Vec<BestVerdict>,
    /// The choices among places that the think made.
    pub place_choices: Vec<PlaceChoice>,
    /// What its `log` actions said, in order.
    pub logs: Vec<LogLine>,
    /// What its `mark` actions drew.
    pub marks: Vec<Mark>,
}

/// What became of one rule.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts"))]
#[non_exhaustive]
pub struct Verdict {
    /// The rule's position in file order, counting from 0.
    pub rule: u32,
    /// Its line.
    pub line: u32,
    /// Its fate.
    pub fate: Fate,
    /// Its text, with the values in its guard.
    pub terms: Vec<Term>,
    /// The same for each `let` name that its guard rests on.
    pub definitions: Vec<(String, Vec<Term>)>,
}

/// The fate of a rule in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "kind", rename_all = "snake_case"))]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(export, export_to = "brain.ts", tag = "kind", rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Fate {
    /// It fired.
    Fired,
    /// It kept its target active.
    Held,
    /// Its guard was false, or its `after` is spent.
    False,
    /// Its message did not arrive.
    Unheard,
    /// Its `for` or `after` has not run out.
    Waiting {
        /// The time that is left.
        seconds: f32,
    },
    /// It matched, but an earlier rule left or held what it would have.
    Beaten {
        /// The line of that rule.
        line: u32,
    },
    /// It is an option of a `best` whose `if` is true, but whose score is absent or not above 0.
    Unscored,
    /// It is an option of a `best` that counted, but another option won.
    Outscored {
        /// The line of that option.
        line: u32,
    },
}

/// A run of a rule's text: one test, or the words between two.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "brain.ts"))]
#[non_exhaustive]
pub struct Term {
    /// Its text in parts, each with the value of the expression that ends there.
    pub parts: Vec<(String, Option<String>)>,
    /// How the test came out.
    pub truth: Option<bool>,
}

/// As in `hp 42 < 50`.
impl std::fmt::Display for Term {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (text, value) in &self.parts {
            out.write_str(text)?;
            if let Some(value) = value {
                write!(out, " {value}")?;
            }
        }
        Ok(())
    }
}
