//! Which release's way of reading a level is followed.

use serde::{Deserialize, Serialize};

/// Which release's way of reading a level is followed. The default is the newest.
///
/// A recording or a tournament holds the text of its level, and plays its matches again from that. So a correction to
/// how levels are read makes a new reading, and a stored match names the one that it was played under.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reading {
    /// Polygons are taken just as they are written, and markers are placed from one coarse survey.
    First,
    /// Seams are closed, a wall with no area is a thin one, and a coarse survey that finds little is done again closely.
    #[default]
    Second,
}
