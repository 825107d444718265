//! Finds the corners in sight of a spot, by narrowing a cone of view from triangle to triangle.

use std::hint::select_unpredictable;

use super::corners::{Approach, CornerId, Corners, NO_CORNER};
use crate::lattice::{Node, side};
use crate::mesh::{Edge, Spot, Triangle};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VisibleCorner {
    pub corner: CornerId,
    pub distance: f32,
    /// The side on which its walls lie as a path comes up to it: 1 is left, -1 is right, and 0 means that the path
    /// starts on it.
    pub wall_side: i8,
}

/// What can be seen of a triangle by looking in through one of its edges. The apex is the vertex across from that edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct View {
    apex: Node,
    corner: CornerId,
    /// The edges that lead on, to the right of the apex and to its left. A dead end with no corner counts as a wall.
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
pub(crate) struct CornerFinder {
    /// The triangles that touch the spot: several if it is on an edge or a vertex.
    underfoot: Vec<usize>,
    /// This and `corners` have spare room. Each step writes past the end, and then moves the end or not, with no branch.
    cones: Vec<Cone>,
    corners: Vec<CornerId>,
    /// How many cones the latest look used.
    cones_used: usize,
}

impl View {
    /// The views into a triangle, each at its [`Edge::index`]. The fourth belongs to no edge, and is only padding.
    pub fn all_into(index: usize, triangles: &[Triangle], corners: &Corners) -> [Self; 4] {
        let is_dead_end = |exit: Edge| {
            let beyond = Self::through(exit, triangles, corners);
            beyond.corner == NO_CORNER && beyond.exits == [Edge::WALL; 2]
        };
        let [first, second, third] = [0, 1, 2].map(|number| {
            let view = Self::through(Edge::new(index, number), triangles, corners);
            let exits = view
                .exits
                .map(|exit| if exit == Edge::WALL || is_dead_end(exit) { Edge::WALL } else { exit });
            Self { exits, ..view }
        });
        [first, second, third, first]
    }

    fn through(edge: Edge, triangles: &[Triangle], corners: &Corners) -> Self {
        let triangle = &triangles[edge.triangle()];
        let (right, left) = edge.others();
        let exit = |number| triangle.twin(number).unwrap_or(Edge::WALL);
        Self {
            apex: triangle.vertices[left],
            corner: corners.at_vertex[edge.triangle()][left],
            exits: [exit(right), exit(left)],
        }
    }
}

impl CornerFinder {
    /// The triangles that touch the spot of the latest look.
    pub fn triangles_underfoot(&self) -> &[usize] {
        &self.underfoot
    }

    /// The triangles that the latest look went into.
    pub fn triangles_read(&self) -> impl Iterator<Item = usize> {
        let entered = self.cones[..self.cones_used].iter().map(|cone| cone.entrance.triangle());
        self.underfoot.iter().copied().chain(entered)
    }

    /// Lists the corners that a path from the spot could bend around first.
    /// One that lies exactly behind another may be left out, as the way through the nearer is as short.
    pub(super) fn corners_seen(
        &mut self,
        triangles: &[Triangle],
        all: &Corners,
        views: &[View],
        from: Spot,
        seen: &mut Vec<VisibleCorner>,
    ) {
        let eye = from.node;
        let (mut cones, mut corners) = self.look_around(triangles, all, from);
        let mut next = 0;
        while next < cones {
            self.make_room(cones, corners);
            let Cone { entrance, right, left } = self.cones[next];
            let View { apex, corner, exits } = views[entrance.index()];
            let inside_right = side(eye, right, apex);
            let inside_left = -side(eye, left, apex);
            self.corners[corners] = corner;
            corners += usize::from((inside_right >= 0) & (inside_left >= 0) & (corner != NO_CORNER));
            let spare = &mut self.cones[cones..cones + 2];
            let sees_right = usize::from((inside_right > 0) & (exits[0] != Edge::WALL));
            let sees_left = usize::from((inside_left > 0) & (exits[1] != Edge::WALL));
            spare[0] =
                Cone { entrance: exits[0], right, left: select_unpredictable(inside_left > 0, apex, left) };
            spare[sees_right] =
                Cone { entrance: exits[1], right: select_unpredictable(inside_right > 0, apex, right), left };
            cones += sees_right + sees_left;
            next += 1;
        }
        self.cones_used = cones;
        seen.clear();
        add_those_to_bend_around(all, eye, &self.corners[..corners], seen);
    }

    /// Lists the cones and the corners of the triangles that touch the spot, and returns how many there are of each.
    fn look_around(&mut self, triangles: &[Triangle], all: &Corners, from: Spot) -> (usize, usize) {
        self.underfoot.clear();
        self.underfoot.push(from.triangle);
        let mut next = 0;
        let mut cones = 0;
        let mut corners = 0;
        while let Some(&index) = self.underfoot.get(next) {
            next += 1;
            for (number, corner) in all.at_vertex[index].into_iter().enumerate() {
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
        if cones + 2 > self.cones.len() || corners >= self.corners.len() {
            let room = 2 * self.cones.len().max(128);
            let unused = Cone { entrance: Edge::WALL, right: Node::default(), left: Node::default() };
            self.cones.resize(room, unused);
            self.corners.resize(room, NO_CORNER);
        }
    }
}

/// Of some corners that are in sight, adds those that a path from the eye can bend around.
#[inline]
pub(super) fn add_those_to_bend_around(
    all: &Corners,
    eye: Node,
    in_sight: &[CornerId],
    seen: &mut Vec<VisibleCorner>,
) {
    let mut kept = seen.len();
    seen.resize(kept + in_sight.len(), VisibleCorner::default());
    for &corner in in_sight {
        let Approach { wall_side, can_bend } = all.approach(corner, eye);
        seen[kept] = VisibleCorner { corner, wall_side, distance: eye.distance(all.node(corner)) as f32 };
        kept += usize::from(can_bend);
    }
    seen.truncate(kept);
}
