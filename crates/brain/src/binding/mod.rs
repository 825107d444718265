//! Binds a brain to a game by the names and the types of its words, so that neither depends on the other's order.
//!
//! Most games need only an [`Offer`] and the [`Binding`] that it gives. An engine that keeps its senses in a way of
//! its own lists its words in [`Signatures`], and follows the [`Table`] that those give.

mod bound;
mod convert;
mod link;
mod matching;
mod messages;
mod offer;
mod signatures;

pub use bound::{Binding, BoundSenses};
pub use convert::{Arguments, Constructor, Convert, Kind, Listed};
pub use link::{Link, Table};
pub use messages::{Relay, message, team_rank};
pub use offer::Offer;
pub use signatures::Signatures;
