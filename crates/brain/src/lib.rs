#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod analysis;
pub mod binding;
mod brain;
mod check;
mod compile;
mod condition;
mod explanation;
mod ids;
mod layout;
pub mod limits;
mod notes;
mod outline;
mod problem;
mod program;
mod run;
mod syntax;
mod value;
mod vocabulary;

pub use brain::Brain;
pub use check::{Finding, Findings};
pub use compile::FUNCTIONS;
pub use condition::Condition;
pub use explanation::{
    BestVerdict, Candidate, Explanation, Factor, Fate, LogLine, Mark, NodeStatus, NodeVerdict, OptionVerdict,
    PlaceChoice, Term, Verdict,
};
pub use ids::{
    ActionId, ChoiceId, FieldId, MessageId, QueryId, RuleId, SenseId, SettingId, StateId, ThingId, TreeNodeId,
};
pub use outline::{NodeOutline, RuleOutline};
pub use problem::{Problem, Problems, closest};
pub use run::{Effect, Machine, Outcome, OverBudget, Senses};
#[cfg(feature = "serde")]
pub use run::{LoadError, SavedMachine};
pub use syntax::STATEMENTS;
pub use value::{Message, Type, Value};
pub use vocabulary::{Choice, Noun, Query, Verb, Vocabulary};
