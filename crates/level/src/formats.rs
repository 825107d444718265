//! The kinds of file that hold a level.

use std::ops::RangeInclusive;

/// The extensions of a level or a map, the likeliest first: a `.json` beside a `.tmx` is a tileset.
pub const EXTENSIONS: &[&str] = &["level", "tmx", "tmj", "map", "lay", "layout", "json", "xml"];

/// The extensions of a Tiled map.
pub const TILED: &[&str] = &["tmx", "tmj", "json", "xml"];

/// The extensions of the files that a Tiled map may need beside it.
pub const PARTS: &[&str] = &["tsx", "tsj", "tx", "tj", "json", "xml", "tiled-project"];

/// A clause that lists the formats, to end a message about a file of another kind.
pub const WHICH_ARE_READ: &str = "the formats that are read are Hivestate (.level), Tiled (.tmx, .tmj, .json), \
    Moving AI (.map), Berkeley Pacman (.lay) and Pelita (.layout)";

/// The units to a cell of an imported map. Two agents of the usual size can then pass in a corridor of one cell.
pub const USUAL_SCALE: f32 = 2.0;

/// The units that a cell may have.
pub(crate) const SCALES: RangeInclusive<f32> = 0.01..=90.0;
