//! For each triangle, the corners that a path from inside it could bend around first. Each comes with the wedge within
//! which it is in sight, so finding those of one spot takes two sums for each, and no walk through the mesh.
//!
//! The wedges are rounded outwards. So a spot is given every corner that it sees, and now and then one that it just
//! does not. Whoever uses them has to check the corners that win.

use glam::DVec2;
use multiversion::multiversion;

use super::pace::Pace;
use crate::lattice::{Node, side};
use crate::mesh::{Edge, Spot, Triangle};
use crate::planner::corners::{CornerId, Corners, NO_CORNER};
use crate::planner::visibility::{VisibleCorner, add_those_to_bend_around};

const LANES: usize = 8;
/// So many groups of wedges are tested in one go.
const CHUNK: usize = 16;
/// A mesh that would have more wedges than this, at 20 bytes each, has no lists.
const MOST_WEDGES: usize = 1_000_000;
/// The length of a ray's direction, once it is rounded to whole numbers.
const RAY: f32 = i16::MAX as f32;
/// How many nodes a place may move by when it is rounded to an `f32`, with room to spare.
const ROUNDING: f32 = 32.0;

#[derive(Debug)]
pub(crate) struct SightLists {
    by_triangle: Vec<Vec<Wedges>>,
}

/// A few wedges, a lane for each, so that vector instructions can test them all at once.
#[derive(Clone, Debug, Default)]
struct Wedges {
    x: [f32; LANES],
    y: [f32; LANES],
    right_x: [i16; LANES],
    right_y: [i16; LANES],
    left_x: [i16; LANES],
    left_y: [i16; LANES],
    /// A lane that is not in use has none.
    corner: [CornerId; LANES],
}

/// What a corner sees between the rays through two nodes.
#[derive(Clone, Copy)]
struct Wedge {
    right: Node,
    left: Node,
}

impl SightLists {
    pub(super) async fn new(triangles: &[Triangle], corners: &Corners, pace: &mut Pace) -> Option<Self> {
        let mut by_triangle = vec![Vec::new(); triangles.len()];
        let mut total = 0;
        for corner in 0..corners.len() as CornerId {
            let tip = corners.node(corner);
            let before = total;
            for [right, left] in corners.bending_sectors(corner) {
                let fan = corners.edges_leaving(corner, triangles);
                spread(triangles, fan, tip, Wedge { right, left }, |triangle, wedge| {
                    add(&mut by_triangle[triangle], tip, wedge, corner);
                    total += 1;
                });
            }
            if total > MOST_WEDGES {
                return None;
            }
            pace.count((total - before) / 4).await;
        }
        for list in &mut by_triangle {
            list.shrink_to_fit();
        }
        Some(Self { by_triangle })
    }

    /// Lists the corners in sight of a spot, unless it is on an edge. Some are then seen only from the other side.
    pub fn look(
        &self,
        from: Spot,
        triangles: &[Triangle],
        corners: &Corners,
        seen: &mut Vec<VisibleCorner>,
    ) -> bool {
        let [a, b, c] = triangles[from.triangle].vertices;
        if side(a, b, from.node) == 0 || side(b, c, from.node) == 0 || side(c, a, from.node) == 0 {
            return false;
        }
        seen.clear();
        for wedges in self.by_triangle[from.triangle].chunks(CHUNK) {
            let mut found = [0; CHUNK * LANES];
            let count = containing(wedges, from.node.vector().as_vec2().into(), &mut found);
            add_those_to_bend_around(corners, from.node, &found[..count], seen);
        }
        true
    }
}

/// Writes down the corner of each wedge that contains a point, and says how many do.
#[multiversion(targets("x86_64+avx2"))]
fn containing(list: &[Wedges], point: [f32; 2], found: &mut [CornerId; CHUNK * LANES]) -> usize {
    let mut count = 0;
    for wedges in list {
        let is_inside: [u32; LANES] = std::array::from_fn(|lane| {
            let x = point[0] - wedges.x[lane];
            let y = point[1] - wedges.y[lane];
            let leeway = -(x.abs() + y.abs() + ROUNDING * RAY);
            let inside_right = f32::from(wedges.right_x[lane]) * y - f32::from(wedges.right_y[lane]) * x;
            let inside_left = f32::from(wedges.left_y[lane]) * x - f32::from(wedges.left_x[lane]) * y;
            u32::from((inside_right >= leeway) & (inside_left >= leeway) & (wedges.corner[lane] != NO_CORNER))
        });
        // Every lane is written, but only one that is inside moves the count on, so there is no branch.
        for (corner, is_inside) in wedges.corner.into_iter().zip(is_inside) {
            found[count % (CHUNK * LANES)] = corner;
            count += is_inside as usize;
        }
    }
    count
}

/// Shows `visit` each triangle that a corner sees into within a sector, and through which wedge. `fan` has the edges
/// that leave the corner.
fn spread(
    triangles: &[Triangle],
    fan: impl Iterator<Item = Edge>,
    tip: Node,
    sector: Wedge,
    mut visit: impl FnMut(usize, Wedge),
) {
    let mut waiting: Vec<(Edge, Wedge)> = Vec::new();
    let look_out = |triangle: &Triangle, exit: usize, wedge: Wedge| {
        let (right, left) = triangle.ends(exit);
        Some((triangle.twin(exit)?, wedge.within(tip, Wedge { right, left })?))
    };
    for leaving in fan {
        let triangle = &triangles[leaving.triangle()];
        let (far_edge, _) = leaving.others();
        let (right, left) = triangle.ends(far_edge);
        if let Some(wedge) = sector.within(tip, Wedge { right, left }) {
            visit(leaving.triangle(), wedge);
            waiting.extend(look_out(triangle, far_edge, wedge));
        }
    }
    while let Some((entrance, wedge)) = waiting.pop() {
        visit(entrance.triangle(), wedge);
        let triangle = &triangles[entrance.triangle()];
        let (right_edge, left_edge) = entrance.others();
        waiting.extend(look_out(triangle, right_edge, wedge));
        waiting.extend(look_out(triangle, left_edge, wedge));
    }
}

impl Wedge {
    /// What it shares with another, which may be only a ray. Neither is wider than half a turn.
    fn within(self, tip: Node, other: Self) -> Option<Self> {
        if side(tip, other.right, other.left) <= 0 {
            return None;
        }
        let inner = |own: Node, others: Node| {
            if other.contains(tip, own) {
                Some(own)
            } else if self.contains(tip, others) {
                Some(others)
            } else {
                None
            }
        };
        Some(Self { right: inner(self.right, other.right)?, left: inner(self.left, other.left)? })
    }

    fn contains(self, tip: Node, node: Node) -> bool {
        let from_right = side(tip, self.right, node);
        let from_left = side(tip, node, self.left);
        let is_ahead = || (node.vector() - tip.vector()).dot(self.right.vector() - tip.vector()) > 0.0;
        from_right >= 0 && from_left >= 0 && (from_right > 0 || from_left > 0 || is_ahead())
    }
}

fn add(list: &mut Vec<Wedges>, tip: Node, wedge: Wedge, corner: CornerId) {
    if list.last().is_none_or(|wedges| wedges.corner[LANES - 1] != NO_CORNER) {
        list.push(Wedges { corner: [NO_CORNER; LANES], ..Wedges::default() });
    }
    let Some(wedges) = list.last_mut() else { return };
    let lane = wedges.corner.iter().take_while(|&&used| used != NO_CORNER).count();
    let ray = |through: Node| ((through.vector() - tip.vector()).normalize() * f64::from(RAY)).round();
    let DVec2 { x: right_x, y: right_y } = ray(wedge.right);
    let DVec2 { x: left_x, y: left_y } = ray(wedge.left);
    wedges.x[lane] = tip.x as f32;
    wedges.y[lane] = tip.y as f32;
    wedges.right_x[lane] = right_x as i16;
    wedges.right_y[lane] = right_y as i16;
    wedges.left_x[lane] = left_x as i16;
    wedges.left_y[lane] = left_y as i16;
    wedges.corner[lane] = corner;
}
