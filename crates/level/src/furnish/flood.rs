//! A close survey, which follows the floor outwards from one point and so misses no corridor.

use std::collections::BTreeSet;

use glam::Vec2;
use hivestate_nav::{NavMesh, Point};

/// A point of a square grid, by its column and row.
type Node = [i32; 2];

/// As many as a coarse survey can find.
const MOST_PLACES: usize = 1152;
/// In units. A finer step would only find the same places many times over.
const SHORTEST_STEP: f32 = 0.2;
const DIRECTIONS: [Node; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]];

/// Places that can be walked to from `start`, roughly the nearest first.
/// They lie on the level's grid, which starts at `corner` and has cells of the size `cell`.
pub(super) fn places_around(mesh: &NavMesh, start: Point, corner: Vec2, cell: f32) -> Vec<Point> {
    // A corridor of one cell has its middle on the cell's. If that is too narrow, one of two cells has it between them.
    let half_cell = cell / 2.0;
    let step = if half_cell > mesh.radius() { cell } else { half_cell * (SHORTEST_STEP / half_cell).ceil() };
    let origin = corner + half_cell;
    let place = |[x, y]: Node| Point::from(origin + Vec2::new(x as f32, y as f32) * step);
    let is_reachable = |node: &Node| super::can_stand_at(mesh, start, place(*node));

    let nearest = ((Vec2::from(start) - origin) / step).round().to_array().map(|axis| axis as i32);
    let Some(first) = [nearest].into_iter().chain(neighbours(nearest)).find(is_reachable) else {
        return Vec::new();
    };
    let mut nodes = vec![first];
    let mut seen = BTreeSet::from([first]);
    let most_nodes = MOST_PLACES * (1.0 / (step * step)).ceil() as usize;
    let mut visited = 0;
    while visited < nodes.len() && nodes.len() < most_nodes {
        let is_in_sight = mesh.clear_from(place(nodes[visited]));
        for next in neighbours(nodes[visited]) {
            if !seen.contains(&next) && is_in_sight(place(next)) {
                seen.insert(next);
                nodes.push(next);
            }
        }
        visited += 1;
    }
    nodes.truncate(most_nodes);
    let stride = nodes.len().div_ceil(MOST_PLACES).max(1);
    nodes.into_iter().step_by(stride).map(place).collect()
}

fn neighbours([x, y]: Node) -> [Node; 8] {
    DIRECTIONS.map(|[across, down]| [x.saturating_add(across), y.saturating_add(down)])
}
