//! Reflexes that can be grown and changed at random. A *reflex* is a brain with no variable, state, tree or message.
//!
//! Nothing here knows a game. `words` finds out which of a game's words are worth trying, `grammar` grows expressions
//! from them, and `mutation` grows and changes whole brains. `reading` takes in those that were written for it.

mod expression;
mod grammar;
mod luck;
mod mutation;
mod reading;
mod reflex;
mod survey;
mod words;

pub use luck::Luck;
pub use mutation::Breeder;
pub use reflex::Reflex;
pub use survey::Survey;
pub use words::Words;
