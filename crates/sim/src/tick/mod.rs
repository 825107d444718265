//! The tick, which is the same for every game.

mod audience;
mod hash;
mod mail;
mod playing;
mod report;
mod world;

pub use audience::Audience;
pub use hash::StateHasher;
pub use playing::Match;
pub(crate) use playing::{Fault, Player};
pub use report::{Happening, Report, Step};
pub use world::World;
