//! An obstacle as one mesh sees it.

use glam::DVec2;

use crate::Point;
use crate::lattice::{HALF_SPAN, Node, Ring, side};
use crate::mesh::{Mesh, MeshError, Triangle, outline};

/// An obstacle is cut off this many nodes from the middle. That is too far out for any radius to bring back to the floor.
const EDGE_OF_THE_WORLD: f64 = 4.0 * HALF_SPAN;
/// Rounding moves an outline by less than this many nodes.
const MARGIN: i32 = 4;

#[derive(Debug, Default)]
pub(crate) struct Shape {
    /// Around the obstacle itself.
    pub(super) outline: Vec<Ring>,
    /// Around where it keeps an agent's centre out.
    pub(super) rings: Vec<Ring>,
    /// The triangles of the bare floor that it may reach into, in order.
    pub(super) under: Vec<u32>,
}

impl Shape {
    pub fn new(polygon: &[Point], bare: &Mesh, radius: f32) -> Result<Self, MeshError> {
        if bare.triangles.is_empty() {
            return Ok(Self::default());
        }
        let mut points: Vec<DVec2> = polygon.iter().map(|&point| bare.lattice.scaled(point)).collect();
        for outward in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            points = clipped(&points, outward);
        }
        let outline = outline::of_obstacle(points.into_iter().map(Node::towards).collect())?;
        let rings = outline::grown(&outline, f64::from(radius) * bare.lattice.scale)?;
        let under = bounds(&rings).map_or(Vec::new(), |bounds| triangles_in(bare, bounds));
        Ok(Self { outline, rings, under })
    }
}

/// A polygon less what lies beyond the edge of the world in one direction.
fn clipped(points: &[DVec2], outward: DVec2) -> Vec<DVec2> {
    let excess = |point: DVec2| point.dot(outward) - EDGE_OF_THE_WORLD;
    let mut kept = Vec::new();
    for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
        let is_inside = excess(from) <= 0.0;
        if is_inside {
            kept.push(from);
        }
        if is_inside != (excess(to) <= 0.0) {
            let crossing = from + (to - from) * (excess(from) / (excess(from) - excess(to)));
            // Between very distant points, rounding could leave it far off the edge.
            kept.push(crossing.project_onto_normalized(outward.perp()) + outward * EDGE_OF_THE_WORLD);
        }
    }
    kept
}

fn bounds(rings: &[Ring]) -> Option<[Node; 2]> {
    let nodes = rings.iter().flatten().copied();
    let low = nodes.clone().reduce(|low, node| Node { x: low.x.min(node.x), y: low.y.min(node.y) })?;
    let high = nodes.reduce(|high, node| Node { x: high.x.max(node.x), y: high.y.max(node.y) })?;
    Some([low.shifted(-MARGIN, -MARGIN), high.shifted(MARGIN, MARGIN)])
}

fn triangles_in(bare: &Mesh, [low, high]: [Node; 2]) -> Vec<u32> {
    let cells = &bare.grid.cells;
    let [left, top] = cells.of(low.vector());
    let [right, bottom] = cells.of(high.vector());
    let mut found = Vec::new();
    for row in top..=bottom {
        for column in left..=right {
            found.extend(bare.grid.in_cell(cells.index([column, row])));
        }
    }
    found.sort_unstable();
    found.dedup();
    found.retain(|&index| meets_box(&bare.triangles[index as usize], low, high));
    found
}

/// They meet unless the line of some edge of either has all of the other beyond it.
fn meets_box(triangle: &Triangle, low: Node, high: Node) -> bool {
    let corners = [low, Node { x: high.x, y: low.y }, high, Node { x: low.x, y: high.y }];
    let has_all_beyond = |ring: &[Node], others: &[Node]| {
        let mut edges = ring.iter().zip(ring.iter().cycle().skip(1));
        edges.any(|(&from, &to)| others.iter().all(|&other| side(from, to, other) < 0))
    };
    !has_all_beyond(&corners, &triangle.vertices) && !has_all_beyond(&triangle.vertices, &corners)
}
