//! The corners at which a path can bend, and which of them see each other.

use std::sync::OnceLock;

use super::hubs::HubLabels;
use super::visibility::{self, Lookout, Sighted, View};
use crate::lattice::{Node, side};
use crate::mesh::{Edge, Spot, Triangle};

/// Up to here, preparing takes milliseconds, and is done unasked.
const FEW_CORNERS: usize = 600;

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
    pub(super) at_vertex: Vec<[CornerId; 3]>,
    pub(super) views: Vec<View>,
    pub(super) hubs: Option<HubLabels>,
}

impl CornerGraph {
    pub fn new(triangles: &[Triangle]) -> Self {
        let mut graph = Self {
            corners: Vec::new(),
            at_vertex: vec![[NO_CORNER; 3]; triangles.len()],
            views: Vec::new(),
            hubs: None,
        };
        for (index, triangle) in triangles.iter().enumerate() {
            for number in (0..3).filter(|&number| triangle.twin(number).is_none()) {
                graph.add_if_jutting(triangles, Edge::new(index, number));
            }
        }
        graph.views = visibility::views(triangles, &graph.at_vertex);
        if graph.len() <= FEW_CORNERS {
            graph.prepare(triangles);
        }
        graph
    }

    pub fn prepare(&mut self, triangles: &[Triangle]) {
        if self.hubs.is_none() {
            let mut lookout = Lookout::default();
            let links: Vec<_> = (0..self.len() as CornerId)
                .map(|corner| self.links(corner, triangles, &mut lookout))
                .collect();
            self.hubs = Some(HubLabels::new(self, &links));
            self.corners.iter_mut().for_each(|corner| _ = corner.links.take());
        }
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

    /// For a path that comes from a node: 1 if a corner's walls lie to its left and -1 if to its right, and whether
    /// it could bend around the corner and does not run into it.
    #[inline]
    pub(super) fn hand_from(&self, corner: CornerId, node: Node) -> (i8, bool) {
        let Corner { spot, walls, .. } = &self.corners[corner as usize];
        let [one, other] = walls.map(|wall| side(node, spot.node, wall).signum() as i8);
        ((one + other).signum(), one * other >= 0)
    }

    /// The side on which a corner's walls lie, for a path that leaves it for a corner that it is linked to.
    pub(super) fn hand_towards(&self, corner: CornerId, next: CornerId) -> i8 {
        if self.hand_from(corner, self.node(next)).0 > 0 { -1 } else { 1 }
    }

    /// The corners that a shortest path could go to straight from this one.
    pub(super) fn links(&self, id: CornerId, triangles: &[Triangle], lookout: &mut Lookout) -> &[Sighted] {
        let corner = &self.corners[id as usize];
        corner.links.get_or_init(|| {
            let mut seen = Vec::new();
            lookout.corners_seen(triangles, self, corner.spot, &mut seen);
            seen.retain(|other| other.corner != id && self.hand_from(id, self.node(other.corner)).1);
            seen.into()
        })
    }
}
