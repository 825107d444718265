//! Finds the triangle under a point, or the nearest place on the mesh.

use glam::DVec2;

use super::{Edge, Mesh, Spot, Triangle};
use crate::Point;
use crate::lattice::{Node, closest_on_segment, is_finite};

/// The nearest wall so far.
#[derive(Clone, Copy)]
pub(super) struct WallPoint {
    edge: Edge,
    at: DVec2,
    squared_distance: f64,
}

impl Mesh {
    pub fn locate(&self, node: Node) -> Option<Spot> {
        let near = self.grid.in_cell(self.grid.cells.index_of(node.vector()));
        let mut under = near.filter(|&triangle| self.triangles[triangle].contains(node));
        let first = under.next()?;
        // Where two walls touch at a point, it belongs to the floor on the side of greater x and y.
        let holds_beyond = |&triangle: &usize| self.triangles[triangle].contains(node.shifted(1, 1));
        let triangle = if holds_beyond(&first) { first } else { under.find(holds_beyond).unwrap_or(first) };
        Some(Spot { node, triangle })
    }

    /// The nearest place on the mesh, or in one region of it.
    pub fn snap(&self, point: Point, region: Option<u32>) -> Option<Spot> {
        self.snap_within(point, region, f64::INFINITY)
    }

    /// The same, unless that is more than `reach` nodes away.
    pub fn snap_within(&self, point: Point, region: Option<u32>, reach: f64) -> Option<Spot> {
        if !is_finite(point) {
            return None;
        }
        let node = self.lattice.to_node(point);
        let allowed = |triangle: usize| region.is_none_or(|region| self.triangles[triangle].region == region);
        if let Some(spot) = self.locate(node).filter(|spot| allowed(spot.triangle)) {
            return Some(spot);
        }
        let mut nearest: Option<WallPoint> = None;
        for (gap, cells) in self.grid.cells.rings(node.vector()) {
            if gap > reach || nearest.is_some_and(|wall| wall.squared_distance <= gap * gap) {
                break;
            }
            for triangle in cells.flat_map(|cell| self.grid.in_cell(cell)) {
                if allowed(triangle) {
                    self.consider_walls(triangle, node, &mut nearest);
                }
            }
        }
        nearest.filter(|wall| wall.squared_distance <= reach * reach).map(|wall| self.beside(wall))
    }

    /// Updates `nearest` if one of a triangle's walls is nearer to a node.
    pub(super) fn consider_walls(&self, index: usize, node: Node, nearest: &mut Option<WallPoint>) {
        let triangle = &self.triangles[index];
        for number in (0..3).filter(|&number| triangle.twin(number).is_none()) {
            let (from, to) = triangle.ends(number);
            let at = closest_on_segment(from, to, node);
            let squared_distance = at.distance_squared(node.vector());
            if nearest.is_none_or(|wall| squared_distance < wall.squared_distance) {
                *nearest = Some(WallPoint { edge: Edge::new(index, number), at, squared_distance });
            }
        }
    }

    /// A node next to a point on a wall. Rounding alone could put it inside the wall.
    pub(super) fn beside(&self, wall: WallPoint) -> Spot {
        const NUDGES: [(i32, i32); 9] =
            [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        let index = wall.edge.triangle();
        let rounded = Node::nearest(wall.at);
        let triangle = &self.triangles[index];
        let nudged = NUDGES.into_iter().map(|(x, y)| rounded.shifted(x, y));
        if let Some(node) = nudged.clone().find(|&node| triangle.contains(node)) {
            return Spot { node, triangle: index };
        }
        // The triangle is thinner than a node here.
        let nearby =
            nudged.filter_map(|node| self.locate(node)).find(|&spot| self.region(spot) == triangle.region);
        nearby.unwrap_or_else(|| {
            let (from, to) = triangle.ends(wall.edge.number());
            let node = if rounded.distance(from) <= rounded.distance(to) { from } else { to };
            Spot { node, triangle: index }
        })
    }
}
