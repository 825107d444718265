//! What a level may not exceed.

/// The size of a level's text, in bytes.
pub const SOURCE_BYTES: usize = 4 << 20;
/// Rows of a grid, and likewise its columns.
pub const GRID_SIDE: usize = 1024;
/// Points in all of a level's polygons, apart from its grid.
pub const POLYGON_POINTS: usize = 10_000;
/// Markers in a level.
pub const MARKERS: usize = 10_000;
/// How far from the origin anything may be.
pub const COORDINATE: f32 = 100_000.0;
