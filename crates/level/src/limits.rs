//! What a level may not exceed.

/// The size of a level's text, in bytes.
pub const SOURCE_BYTES: usize = 16 << 20;
/// Rows of a grid, and likewise its columns.
pub const GRID_SIDE: usize = 2048;
/// Unbroken stretches of wall or gap in the rows of a grid.
pub const GRID_RUNS: usize = 300_000;
/// Points in all of a level's polygons, apart from its grid.
pub const POLYGON_POINTS: usize = 100_000;
/// Times that a corner of a polygon lies on a slanted edge.
pub(crate) const CORNERS_ON_EDGES: usize = 2_000_000;
/// Markers in a level.
pub const MARKERS: usize = 10_000;
/// Doors in a level, before `mirror` adds their twins.
pub const DOORS: usize = 1000;
/// Links in a level, before `mirror` adds their twins.
pub const LINKS: usize = 1000;
/// How far from the origin anything may be.
pub const COORDINATE: f32 = 100_000.0;
/// Tiles in all the layers of a Tiled map, once unpacked.
pub const TILES: usize = 1 << 24;
/// Cells under those solid tiles of a Tiled map that are larger than one cell, counting each time that one is covered.
pub(crate) const COVERED_CELLS: usize = 1 << 28;
/// Points and properties that the objects of a Tiled map take from templates.
pub(crate) const INHERITED: usize = 2_000_000;
/// Tilesets and templates that a Tiled map names.
pub const TILED_FILES: usize = 256;
