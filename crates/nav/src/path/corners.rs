//! The corners at which a path can bend, and which of them see each other.

use std::sync::OnceLock;

use super::table::DistanceTable;
use super::visibility::{Lookout, Sighted};
use crate::lattice::{Node, side};
use crate::mesh::{Edge, Spot, Triangle};

/// Up to here, a table of all distances is built in milliseconds.
const MOST_CORNERS_IN_A_TABLE: usize = 320;

pub(super) type CornerId = u32;
pub(super) const NO_CORNER: CornerId = u32::MAX;

#[derive(Debug)]
struct Corner {
    spot: Spot,
    /// The far ends of its two walls.
    walls: [Node; 2],
    /// Worked out when first needed, so that a large map answers its first query soon.
    links: OnceLock<Box<[Sighted]>>,
}

#[derive(Debug)]
pub(crate) struct CornerGraph {
    corners: Vec<Corner>,
    /// The corner at each vertex of each triangle. Floors that touch at a point do not share it.
    at_vertex: Vec<[CornerId; 3]>,
    pub(super) table: Option<DistanceTable>,
}

impl CornerGraph {
    pub fn new(triangles: &[Triangle]) -> Self {
        let mut graph =
            Self { corners: Vec::new(), at_vertex: vec![[NO_CORNER; 3]; triangles.len()], table: None };
        for (index, triangle) in triangles.iter().enumerate() {
            for number in (0..3).filter(|&number| triangle.twin(number).is_none()) {
                graph.add_if_jutting(triangles, Edge::new(index, number));
            }
        }
        if graph.len() <= MOST_CORNERS_IN_A_TABLE {
            let mut lookout = Lookout::default();
            let links = |corner| graph.links(corner, triangles, &mut lookout);
            graph.table = Some(DistanceTable::new(graph.len(), links));
        }
        graph
    }

    /// Turns through the triangles around the start of a wall, until it meets the wall that ends there.
    fn add_if_jutting(&mut self, triangles: &[Triangle], wall: Edge) {
        let arriving = |leaving: Edge| (leaving.number() + 2) % 3;
        let fan = std::iter::successors(Some(wall), |&edge| triangles[edge.triangle()].twin(arriving(edge)));
        let last = fan.clone().last().unwrap_or(wall);
        let before = triangles[last.triangle()].vertices[arriving(last)];
        let (node, after) = triangles[wall.triangle()].ends(wall.number());
        if side(before, node, after) < 0 {
            fan.for_each(|edge| {
                self.at_vertex[edge.triangle()][edge.number()] = self.corners.len() as CornerId;
            });
            let spot = Spot { node, triangle: wall.triangle() };
            self.corners.push(Corner { spot, walls: [before, after], links: OnceLock::new() });
        }
    }

    pub(super) fn len(&self) -> usize {
        self.corners.len()
    }

    pub(super) fn node(&self, corner: CornerId) -> Node {
        self.corners[corner as usize].spot.node
    }

    /// The corner at a triangle's vertex, if a path from `from` could bend around it.
    #[inline]
    pub(super) fn rounded_from(&self, from: Node, triangle: usize, vertex: usize) -> Option<CornerId> {
        Some(self.at_vertex[triangle][vertex])
            .filter(|&corner| corner != NO_CORNER && self.grazes(corner, from))
    }

    /// Whether the line through a corner and a node has both of the corner's walls on one side.
    #[inline]
    fn grazes(&self, corner: CornerId, node: Node) -> bool {
        let Corner { spot, walls, .. } = &self.corners[corner as usize];
        let [one, other] = walls.map(|wall| side(node, spot.node, wall).signum());
        one * other >= 0
    }

    /// The corners that a shortest path could go to straight from this one.
    pub(super) fn links(&self, id: CornerId, triangles: &[Triangle], lookout: &mut Lookout) -> &[Sighted] {
        let corner = &self.corners[id as usize];
        corner.links.get_or_init(|| {
            let mut seen = Vec::new();
            lookout.corners_seen(triangles, self, corner.spot, &mut seen);
            seen.retain(|other| other.corner != id && self.grazes(id, self.node(other.corner)));
            seen.into()
        })
    }
}
