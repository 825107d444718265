//! Games and matches with their types erased, for a program that hosts any of them.

mod any_match;
mod entry;
mod terrain;

pub use any_match::{AnyMatch, Summary};
pub use entry::GameEntry;
pub use terrain::Terrain;
