//! A level's shapes, merged for drawing.

use hivestate_level::Level;
use hivestate_nav::{Floor, MeshError, Point};
use serde::Serialize;

/// What a viewer needs to draw a level. Each shape is an outline, followed by those of its holes.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
pub struct Terrain {
    title: String,
    bounds: [Point; 2],
    ground: Vec<Vec<Vec<Point>>>,
    walls: Vec<Vec<Vec<Point>>>,
    gaps: Vec<Vec<Vec<Point>>>,
}

impl Terrain {
    /// Merges a level's overlapping polygons.
    pub fn new(level: &Level) -> Result<Self, MeshError> {
        Ok(Self {
            title: level.title.clone(),
            bounds: level.bounds(),
            ground: Floor::new(level.ground.clone(), level.gaps.clone()).pieces()?,
            walls: Floor::new(level.walls.clone(), Vec::new()).pieces()?,
            gaps: Floor::new(level.gaps.clone(), Vec::new()).pieces()?,
        })
    }
}
