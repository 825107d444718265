#![doc = include_str!("../README.md")]

mod brain;
mod check;
mod compile;
mod explanation;
mod ids;
pub mod limits;
mod notes;
mod problem;
mod program;
mod run;
mod syntax;
mod value;
mod vocabulary;

pub use brain::{Brain, RuleOutline};
pub use check::{Finding, Findings};
pub use compile::FUNCTIONS;
pub use explanation::{Explanation, Fate, Term, Verdict};
pub use ids::{ActionId, ChoiceId, FieldId, MessageId, RuleId, SenseId, StateId, ThingId};
pub use problem::{Problem, Problems, closest};
pub use run::{Effect, Machine, OverBudget, Senses};
pub use value::{Message, Type, Value};
pub use vocabulary::{Choice, Noun, Verb, Vocabulary};
