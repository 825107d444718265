//! The corners at which a path can bend, and which of them see each other.

use std::sync::OnceLock;

use super::hubs::HubLabels;
use super::visibility::{self, CornerFinder, View, VisibleCorner};
use crate::lattice::{Node, side};
use crate::mesh::{Edge, Spot, Triangle};

/// With up to this many corners, preparing a mesh takes milliseconds, so it is always done.
const FEW_CORNERS: usize = 600;

pub(super) type CornerId = u32;
pub(super) const NO_CORNER: CornerId = u32::MAX;

#[derive(Debug)]
struct Corner {
    spot: Spot,
    /// The far ends of its two walls.
    walls: [Node; 2],
    /// Worked out when first needed, so that a large map answers its first query soon.
    links: OnceLock<Box<[VisibleCorner]>>,
}

pub(super) struct Approach {
    /// 1 if the corner's walls lie to the left of the path, and -1 if to its right.
    pub wall_side: i8,
    /// Whether the path can bend around the corner, and does not run into it.
    pub can_bend: bool,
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
            let mut corner_finder = CornerFinder::default();
            let links: Vec<_> = (0..self.len() as CornerId)
                .map(|corner| self.links(corner, triangles, &mut corner_finder))
                .collect();
            self.hubs = Some(HubLabels::new(self, &links));
            // Queries use the hubs from now on, so the links can be freed.
            for corner in &mut self.corners {
                corner.links.take();
            }
        }
    }

    /// Adds the start of a wall as a corner, if it juts into the floor. To tell, this turns through the triangles
    /// around that vertex until it meets the wall that ends there.
    fn add_if_jutting(&mut self, triangles: &[Triangle], wall: Edge) {
        let arriving = |leaving: Edge| (leaving.number() + 2) % 3;
        let fan = std::iter::successors(Some(wall), |&edge| triangles[edge.triangle()].twin(arriving(edge)));
        let last = fan.clone().last().unwrap_or(wall);
        let before = triangles[last.triangle()].vertices[arriving(last)];
        let (node, after) = triangles[wall.triangle()].ends(wall.number());
        if side(before, node, after) < 0 {
            for edge in fan {
                self.at_vertex[edge.triangle()][edge.number()] = self.corners.len() as CornerId;
            }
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

    /// How a corner lies for a path that comes straight from a node.
    #[inline]
    pub(super) fn approach(&self, corner: CornerId, from: Node) -> Approach {
        let Corner { spot, walls, .. } = &self.corners[corner as usize];
        let [one, other] = walls.map(|wall| side(from, spot.node, wall).signum() as i8);
        Approach { wall_side: (one + other).signum(), can_bend: one * other >= 0 }
    }

    /// The side on which a corner's walls lie, for a path that leaves it for a corner that it is linked to.
    pub(super) fn wall_side_towards(&self, corner: CornerId, next: CornerId) -> i8 {
        if self.approach(corner, self.node(next)).wall_side > 0 { -1 } else { 1 }
    }

    /// The corners that a shortest path could go to straight from this one.
    pub(super) fn links(
        &self,
        id: CornerId,
        triangles: &[Triangle],
        corner_finder: &mut CornerFinder,
    ) -> &[VisibleCorner] {
        let corner = &self.corners[id as usize];
        corner.links.get_or_init(|| {
            let mut seen = Vec::new();
            corner_finder.corners_seen(triangles, self, corner.spot, &mut seen);
            seen.retain(|other| other.corner != id && self.approach(id, self.node(other.corner)).can_bend);
            seen.into()
        })
    }
}
