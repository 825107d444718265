//! Finds the corners in sight of a spot, by narrowing a cone of view from triangle to triangle.

use std::hint::select_unpredictable;

use super::corners::{CornerGraph, CornerId, NO_CORNER};
use crate::lattice::{Node, side};
use crate::mesh::{Edge, Spot, Triangle};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sighted {
    pub corner: CornerId,
    pub distance: f32,
    /// The side on which its walls lie as one comes up to it: 1 is left, and 0 is for one who stands on it.
    pub hand: i8,
}

/// What lies behind an edge, for one who looks in through it.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    apex: Node,
    corner: CornerId,
    /// On to the right of the apex, and to its left. A nook with no corner in it counts as a wall.
    exits: [Edge; 2],
}

/// The view through an edge, between the rays through two nodes.
#[derive(Clone, Copy, Debug)]
struct Cone {
    entrance: Edge,
    right: Node,
    left: Node,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lookout {
    /// The triangles that touch the spot: several if it is on an edge or a vertex.
    underfoot: Vec<usize>,
    /// Both have room to spare. Each step writes past the end and then moves the end or not, to save a branch.
    cones: Vec<Cone>,
    corners: Vec<CornerId>,
}

/// By the index of the edge.
pub(super) fn views(triangles: &[Triangle], at_vertex: &[[CornerId; 3]]) -> Vec<View> {
    let plain = |index: usize| {
        let edge = Edge::new(index / 4, index % 4 % 3);
        let (triangle, (right, left)) = (&triangles[edge.triangle()], edge.others());
        let exits = [right, left].map(|exit| triangle.twin(exit).unwrap_or(Edge::WALL));
        View { apex: triangle.vertices[left], corner: at_vertex[edge.triangle()][left], exits }
    };
    let is_nook = |View { corner, exits, .. }| corner == NO_CORNER && exits == [Edge::WALL; 2];
    let worthwhile =
        |exit: Edge| if exit == Edge::WALL || is_nook(plain(exit.index())) { Edge::WALL } else { exit };
    (0..4 * triangles.len())
        .map(plain)
        .map(|view| View { exits: view.exits.map(worthwhile), ..view })
        .collect()
}

impl Lookout {
    /// Lists the corners that a path from the spot could bend around first.
    /// One that lies exactly behind another may be left out, as the way through the nearer is as short.
    pub fn corners_seen(
        &mut self,
        triangles: &[Triangle],
        graph: &CornerGraph,
        from: Spot,
        seen: &mut Vec<Sighted>,
    ) {
        let (eye, (mut cones, mut corners)) = (from.node, self.look_around(triangles, graph, from));
        let mut next = 0;
        while next < cones {
            self.make_room(cones, corners);
            let Cone { entrance, right, left } = self.cones[next];
            let View { apex, corner, exits } = graph.views[entrance.index()];
            let (inside_right, inside_left) = (side(eye, right, apex), -side(eye, left, apex));
            self.corners[corners] = corner;
            corners += usize::from((inside_right >= 0) & (inside_left >= 0) & (corner != NO_CORNER));
            self.cones[cones] =
                Cone { entrance: exits[0], right, left: select_unpredictable(inside_left > 0, apex, left) };
            cones += usize::from((inside_right > 0) & (exits[0] != Edge::WALL));
            self.cones[cones] =
                Cone { entrance: exits[1], right: select_unpredictable(inside_right > 0, apex, right), left };
            cones += usize::from((inside_left > 0) & (exits[1] != Edge::WALL));
            next += 1;
        }
        seen.resize(corners, Sighted::default());
        let mut kept = 0;
        for &corner in &self.corners[..corners] {
            let (hand, is_rounded) = graph.hand_from(corner, eye);
            seen[kept] = Sighted { corner, hand, distance: 0.0 };
            kept += usize::from(is_rounded);
        }
        seen.truncate(kept);
        seen.iter_mut().for_each(|it| it.distance = eye.distance(graph.node(it.corner)) as f32);
    }

    /// Says how many cones and corners the triangles underfoot give.
    fn look_around(&mut self, triangles: &[Triangle], graph: &CornerGraph, from: Spot) -> (usize, usize) {
        self.underfoot.clear();
        self.underfoot.push(from.triangle);
        let (mut next, mut cones, mut corners) = (0, 0, 0);
        while let Some(&index) = self.underfoot.get(next) {
            next += 1;
            for (number, corner) in graph.at_vertex[index].into_iter().enumerate() {
                self.make_room(cones, corners);
                self.corners[corners] = corner;
                corners += usize::from(corner != NO_CORNER);
                let Some(entrance) = triangles[index].twin(number) else { continue };
                let (right, left) = triangles[index].ends(number);
                if side(right, left, from.node) > 0 {
                    self.cones[cones] = Cone { entrance, right, left };
                    cones += 1;
                } else if !self.underfoot.contains(&entrance.triangle()) {
                    self.underfoot.push(entrance.triangle());
                }
            }
        }
        (cones, corners)
    }

    #[inline]
    fn make_room(&mut self, cones: usize, corners: usize) {
        if cones.max(corners) + 2 > self.cones.len() {
            let room = 2 * self.cones.len().max(128);
            self.cones
                .resize(room, Cone { entrance: Edge::WALL, right: Node::default(), left: Node::default() });
            self.corners.resize(room, NO_CORNER);
        }
    }
}
