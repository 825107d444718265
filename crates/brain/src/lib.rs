#![doc = include_str!("../README.md")]

mod brain;
mod compile;
mod ids;
pub mod limits;
mod problem;
mod program;
mod run;
mod syntax;
mod value;
mod vocabulary;

pub use brain::Brain;
pub use ids::{ActionId, ChoiceId, FieldId, MessageId, SenseId, StateId, ThingId};
pub use problem::{Problem, Problems, closest};
pub use run::{Effect, Machine, Senses};
pub use value::{Message, Type, Value};
pub use vocabulary::{Choice, Noun, Verb, Vocabulary};
