//! The corners at which a path can bend: those that jut into the floor.

use std::collections::{BTreeMap, BTreeSet};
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
    /// The numbers of corners that an edit has done away with.
    spare: Vec<CornerId>,
}

impl Corners {
    pub(super) fn new(triangles: &[Triangle]) -> Self {
        let mut corners =
            Self { list: Vec::new(), at_vertex: vec![[NO_CORNER; 3]; triangles.len()], spare: Vec::new() };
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

    /// Finds the corners of some changed triangles again. It gives any others that have gained, lost or changed one.
    pub(super) fn update(&mut self, triangles: &[Triangle], changed: &[u32]) -> Vec<u32> {
        self.at_vertex.resize(triangles.len(), [NO_CORNER; 3]);
        let mut former = BTreeMap::new();
        for &index in changed {
            let ids = std::mem::replace(&mut self.at_vertex[index as usize], [NO_CORNER; 3]);
            former.extend(ids.into_iter().filter(|&id| id != NO_CORNER).map(|id| (self.node(id), id)));
        }
        let mut others = Vec::new();
        let mut done = BTreeSet::new();
        let floor = changed.iter().map(|&index| index as usize).filter(|&index| triangles[index].is_floor());
        for leaving in floor.flat_map(|index| (0..3).map(move |number| Edge::new(index, number))) {
            if done.contains(&leaving) {
                continue;
            }
            let wall = wall_leaving(triangles, leaving);
            let mut id = NO_CORNER;
            let mut has_moved = false;
            if let Some(corner) = wall.and_then(|wall| corner_at(triangles, wall)) {
                id = former.remove(&corner.spot.node).unwrap_or_else(|| self.add(corner));
                has_moved = self.list[id as usize].walls != corner.walls;
                self.list[id as usize] = corner;
            }
            for edge in fan(triangles, wall.unwrap_or(leaving)) {
                done.insert(edge);
                let was = std::mem::replace(&mut self.at_vertex[edge.triangle()][edge.number()], id);
                if was != id || has_moved {
                    others.push(edge.triangle() as u32);
                }
            }
        }
        self.spare.extend(former.into_values());
        others
    }

    fn add(&mut self, corner: Corner) -> CornerId {
        self.spare.pop().unwrap_or_else(|| {
            self.list.push(corner);
            self.list.len() as CornerId - 1
        })
    }

    /// One more than the highest number of a corner.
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

    /// The two sectors from which a path can bend around a corner. Each is a node on its right ray and one on its left.
    pub(super) fn bending_sectors(&self, corner: CornerId) -> [[Node; 2]; 2] {
        let Corner { spot, walls: [before, after] } = self.list[corner as usize];
        let opposite = |wall: Node| spot.node.shifted(spot.node.x - wall.x, spot.node.y - wall.y);
        [[after, opposite(before)], [opposite(after), before]]
    }

    /// The edges that leave a corner, one in each triangle around it.
    pub(super) fn edges_leaving(
        &self,
        corner: CornerId,
        triangles: &[Triangle],
    ) -> impl Iterator<Item = Edge> {
        let triangle = self.spot(corner).triangle;
        let number = self.at_vertex[triangle].iter().position(|&other| other == corner);
        number.into_iter().flat_map(move |number| fan(triangles, Edge::new(triangle, number)))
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

/// The edges that leave the same vertex as this one. It turns left from there, until it meets a wall or has gone round.
fn fan(triangles: &[Triangle], first: Edge) -> impl Iterator<Item = Edge> {
    successors(Some(first), move |&edge| {
        triangles[edge.triangle()].twin(arriving(edge)).filter(|&next| next != first)
    })
}

/// The wall that leaves the same vertex as this edge. The corners of an open door lie on no wall.
fn wall_leaving(triangles: &[Triangle], first: Edge) -> Option<Edge> {
    let mut edge = first;
    while let Some(twin) = triangles[edge.triangle()].twin(edge.number()) {
        edge = Edge::new(twin.triangle(), (twin.number() + 1) % 3);
        if edge == first {
            return None;
        }
    }
    Some(edge)
}

/// The number of the edge, in the same triangle, that ends where this one starts.
fn arriving(leaving: Edge) -> usize {
    (leaving.number() + 2) % 3
}
