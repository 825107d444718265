//! A level's shapes, merged for drawing.

use hivestate_level::{Door, Level, Link};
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    doors: Vec<TerrainDoor>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    links: Vec<TerrainLink>,
}

/// A door, as it is at the start. A shut one is not among the walls.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
struct TerrainDoor {
    name: String,
    /// There is one, unless its outline crosses itself.
    shapes: Vec<Vec<Vec<Point>>>,
    is_open: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
struct TerrainLink {
    from: Point,
    to: Point,
    cost: f32,
    is_both_ways: bool,
}

impl Terrain {
    /// Merges a level's overlapping polygons. Its doors are open or shut as they are in the level.
    pub fn new(level: &Level) -> Result<Self, MeshError> {
        Ok(Self {
            title: level.title.clone(),
            bounds: level.bounds(),
            ground: Floor::new(level.ground.clone(), level.gaps.clone()).pieces()?,
            walls: Floor::new(level.walls.clone(), Vec::new()).pieces()?,
            gaps: Floor::new(level.gaps.clone(), Vec::new()).pieces()?,
            doors: level.doors.iter().map(TerrainDoor::new).collect::<Result<_, _>>()?,
            links: level.links.iter().map(TerrainLink::new).collect(),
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
            doors: Vec::new(),
            links: Vec::new(),
        }
    }

    /// Ground with walls on it, each given by its outline. Outlines may overlap.
    pub fn of_outlines(ground: Vec<Vec<Point>>, walls: Vec<Vec<Point>>) -> Result<Self, MeshError> {
        let mut corners = ground.iter().chain(&walls).flatten().copied();
        let mut low = corners.next().unwrap_or_default();
        let mut high = low;
        for [x, y] in corners {
            low = [low[0].min(x), low[1].min(y)];
            high = [high[0].max(x), high[1].max(y)];
        }
        Ok(Self {
            ground: Floor::new(ground, Vec::new()).pieces()?,
            walls: Floor::new(walls, Vec::new()).pieces()?,
            ..Self::rectangle(low, high)
        })
    }

    /// The same terrain with each y negated. A scene's y points down, so this suits a game whose y points up.
    #[must_use]
    #[doc(hidden)]
    pub fn mirrored(mut self) -> Self {
        let [low, high] = self.bounds;
        self.bounds = [[low[0], -high[1]], [high[0], -low[1]]];
        let doors = self.doors.iter_mut().map(|door| &mut door.shapes);
        let layers = [&mut self.ground, &mut self.walls, &mut self.gaps].into_iter().chain(doors);
        for outline in layers.flatten().flatten() {
            // It must go on turning the same way.
            outline.reverse();
            for [_, y] in outline {
                *y = -*y;
            }
        }
        for link in &mut self.links {
            link.from[1] = -link.from[1];
            link.to[1] = -link.to[1];
        }
        self
    }

    /// Whether its width and its height are finite and above 0.
    pub(super) fn has_area(&self) -> bool {
        let [low, high] = self.bounds;
        let sides = [high[0] - low[0], high[1] - low[1]];
        sides.iter().all(|side| side.is_finite() && *side > 0.0)
    }
}

impl TerrainDoor {
    fn new(door: &Door) -> Result<Self, MeshError> {
        let shapes = Floor::new(vec![door.shape.clone()], Vec::new()).pieces()?;
        Ok(Self { name: door.name.clone(), shapes, is_open: door.is_open })
    }
}

impl TerrainLink {
    fn new(link: &Link) -> Self {
        Self { from: link.from, to: link.to, cost: link.cost, is_both_ways: link.is_both_ways }
    }
}
