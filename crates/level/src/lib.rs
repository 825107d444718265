//! Level files in; floor, walls, gaps, doors, links and markers out.
//!
//! This crate knows no game's rules. A game declares its markers as [`MarkerKind`]s, and places those that a level
//! lacks with a [`Surveyor`].
//!
//! ```
//! let level = hivestate_level::Level::parse("grid = '''\nR.#.B\n.....\n'''")?;
//! assert_eq!(level.markers_of("base").count(), 2);
//! # Ok::<(), hivestate_level::LevelError>(())
//! ```

mod compatibility;
mod doors;
mod file;
#[doc(hidden)]
pub mod formats;
mod furnish;
mod generate;
mod geometry;
mod grid;
mod import;
mod level;
pub mod limits;
mod links;
mod markers;
mod reading;
mod seams;
mod standard;
mod thin;
mod warnings;
mod world;
#[doc(hidden)]
pub mod zstandard;

pub use doors::Door;
#[doc(hidden)]
pub use file::level_schema;
pub use furnish::{FairPlaces, Surveyor};
pub use import::{Import, ImportOptions, import};
pub use level::{Level, LevelError};
pub use links::Link;
pub use markers::{Marker, MarkerKind};
pub use reading::Reading;
