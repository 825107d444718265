//! Finds the corners in sight of a spot, by narrowing a cone of view from triangle to triangle.

use super::corners::{CornerGraph, CornerId};
use crate::lattice::{Node, side};
use crate::mesh::{Edge, Spot, Triangle};

#[derive(Clone, Copy, Debug)]
pub(super) struct Sighted {
    pub corner: CornerId,
    pub distance: f32,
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
    cones: Vec<Cone>,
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
        let eye = from.node;
        seen.clear();
        let mut notice = |triangle: usize, vertex: usize| {
            if let Some(corner) = graph.rounded_from(eye, triangle, vertex) {
                seen.push(Sighted { corner, distance: eye.distance(graph.node(corner)) as f32 });
            }
        };
        self.look_around(triangles, from, &mut notice);
        while let Some(Cone { entrance, right, left }) = self.cones.pop() {
            let triangle = &triangles[entrance.triangle()];
            let (right_edge, left_edge) = ((entrance.number() + 1) % 3, (entrance.number() + 2) % 3);
            let apex = triangle.vertices[left_edge];
            let (inside_right, inside_left) = (side(eye, right, apex), -side(eye, left, apex));
            if inside_right >= 0 && inside_left >= 0 {
                notice(entrance.triangle(), left_edge);
            }
            if let Some(entrance) = triangle.twin(right_edge).filter(|_| inside_right > 0) {
                self.cones.push(Cone { entrance, right, left: if inside_left > 0 { apex } else { left } });
            }
            if let Some(entrance) = triangle.twin(left_edge).filter(|_| inside_left > 0) {
                self.cones.push(Cone { entrance, right: if inside_right > 0 { apex } else { right }, left });
            }
        }
    }

    fn look_around(&mut self, triangles: &[Triangle], from: Spot, notice: &mut impl FnMut(usize, usize)) {
        self.underfoot.clear();
        self.underfoot.push(from.triangle);
        let mut next = 0;
        while let Some(&index) = self.underfoot.get(next) {
            next += 1;
            for number in 0..3 {
                notice(index, number);
                let Some(entrance) = triangles[index].twin(number) else { continue };
                let (right, left) = triangles[index].ends(number);
                if side(right, left, from.node) > 0 {
                    self.cones.push(Cone { entrance, right, left });
                } else if !self.underfoot.contains(&entrance.triangle()) {
                    self.underfoot.push(entrance.triangle());
                }
            }
        }
    }
}
