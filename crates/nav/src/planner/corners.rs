//! The corners at which a path can bend: those that jut into the floor.

use std::iter::successors;

use crate::lattice::{Node, side};
use crate::mesh::{Edge, Spot, Triangle};

pub(crate) type CornerId = u32;
pub(super) const NO_CORNER: CornerId = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Corner {
    spot: Spot,
    /// The far ends of its two walls.
    walls: [Node; 2],
}

pub(super) struct Approach {
    /// 1 if the corner's walls lie to the left of the path, and -1 if to its right.
    pub wall_side: i8,
    /// Whether the path can bend around the corner, and does not run into it.
    pub can_bend: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Corners {
    list: Vec<Corner>,
    /// The corner at each vertex of each triangle. Floors that touch at a point do not share it.
    pub(super) at_vertex: Vec<[CornerId; 3]>,
}

impl Corners {
    pub(super) fn new(triangles: &[Triangle]) -> Self {
        let mut corners = Self { list: Vec::new(), at_vertex: vec![[NO_CORNER; 3]; triangles.len()] };
        for (index, triangle) in triangles.iter().enumerate() {
            for number in (0..3).filter(|&number| triangle.twin(number).is_none()) {
                let wall = Edge::new(index, number);
                if let Some(corner) = corner_at(triangles, wall) {
                    for edge in fan(triangles, wall) {
                        corners.at_vertex[edge.triangle()][edge.number()] = corners.list.len() as CornerId;
                    }
                    corners.list.push(corner);
                }
            }
        }
        corners
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub fn node(&self, corner: CornerId) -> Node {
        self.spot(corner).node
    }

    #[inline]
    pub(super) fn spot(&self, corner: CornerId) -> Spot {
        self.list[corner as usize].spot
    }

    /// How a corner lies for a path that comes straight from a node.
    #[inline]
    pub(super) fn approach(&self, corner: CornerId, from: Node) -> Approach {
        let Corner { spot, walls } = &self.list[corner as usize];
        let [one, other] = walls.map(|wall| side(from, spot.node, wall).signum() as i8);
        Approach { wall_side: (one + other).signum(), can_bend: one * other >= 0 }
    }

    /// The side on which a corner's walls lie, for a path that leaves it for one of its neighbours.
    pub(super) fn wall_side_towards(&self, corner: CornerId, next: CornerId) -> i8 {
        if self.approach(corner, self.node(next)).wall_side > 0 { -1 } else { 1 }
    }
}

/// The start of a wall, if it juts into the floor.
fn corner_at(triangles: &[Triangle], wall: Edge) -> Option<Corner> {
    let last = fan(triangles, wall).last()?;
    let before = triangles[last.triangle()].vertices[arriving(last)];
    let (node, after) = triangles[wall.triangle()].ends(wall.number());
    let corner = Corner { spot: Spot { node, triangle: wall.triangle() }, walls: [before, after] };
    if side(before, node, after) < 0 { Some(corner) } else { None }
}

/// The edges that leave the start of a wall. It turns through the triangles there until it meets the wall that arrives.
fn fan(triangles: &[Triangle], wall: Edge) -> impl Iterator<Item = Edge> {
    successors(Some(wall), |&edge| triangles[edge.triangle()].twin(arriving(edge)))
}

/// The number of the edge, in the same triangle, that ends where this one starts.
fn arriving(leaving: Edge) -> usize {
    (leaving.number() + 2) % 3
}
