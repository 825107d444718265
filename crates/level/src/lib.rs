//! Level files in; floor, walls, gaps and markers out.
//!
//! ```
//! let level = hivestate_level::Level::parse("grid = '''\nR.#.B\n.....\n'''")?;
//! assert_eq!(level.markers_of("base").count(), 2);
//! # Ok::<(), hivestate_level::LevelError>(())
//! ```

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
mod reading;
mod seams;
mod survey;
mod thin;

pub use import::{Import, ImportOptions, import};
pub use level::{Level, LevelError, Marker};
#[doc(hidden)]
pub use reading::Reading;
