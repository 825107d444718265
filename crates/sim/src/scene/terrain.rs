//! A level's shapes, merged for drawing.

use hivestate_level::Level;
use hivestate_nav::{Floor, MeshError, Point};
use serde::{Deserialize, Serialize};

/// What a viewer needs to draw a level. Each shape is an outline, followed by those of its holes.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
pub struct Terrain {
    #[serde(default)]
    pub(super) title: String,
    bounds: [Point; 2],
    ground: Vec<Vec<Vec<Point>>>,
    #[serde(default)]
    walls: Vec<Vec<Vec<Point>>>,
    #[serde(default)]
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

    /// Plain ground with no walls, from its lowest corner to its highest.
    pub fn rectangle(low: Point, high: Point) -> Self {
        let outline = vec![low, [high[0], low[1]], high, [low[0], high[1]]];
        Self {
            title: String::new(),
            bounds: [low, high],
            ground: vec![vec![outline]],
            walls: Vec::new(),
            gaps: Vec::new(),
        }
    }

    /// Whether its width and its height are finite and above 0.
    pub(super) fn has_area(&self) -> bool {
        let [low, high] = self.bounds;
        let sides = [high[0] - low[0], high[1] - low[1]];
        sides.iter().all(|side| side.is_finite() && *side > 0.0)
    }
}
