//! Where an agent stands when it cannot stand exactly where it should.

use super::NavMesh;
use crate::Point;
use crate::lattice::{Node, Ring, cross, edges_of};
use crate::mesh::{Mesh, Spot};

/// An agent can be at a point that is this many radii off its mesh. In the corner of a room, it takes 1.41.
const LEEWAY: f64 = 1.5;

impl NavMesh {
    /// Where on the bare floor an agent stands to be at a point, which may be nearer to a wall than its centre can come.
    pub(crate) fn bare_stand(&self, point: Point) -> Option<Node> {
        Some(stand_on(&self.bare.mesh, self.radius(), point, self.bare.walls.iter())?.node)
    }

    /// The same among the obstacles. The [`bare_stand`](Self::bare_stand) is quicker, if none is in its way.
    pub(crate) fn stand(&self, point: Point, bare_stand: Node) -> Option<Spot> {
        let usual = self.mesh().locate_roughly(bare_stand);
        let Some(edits) = &self.edits else { return usual };
        let edited = &edits.edited;
        usual.filter(|spot| !is_behind(&edited.mesh, point, spot.node, edited.shut_outlines())).or_else(
            || stand_on(&edited.mesh, self.radius(), point, edited.shut_outlines().chain(&self.bare.walls)),
        )
    }

    /// The floor at a node, or else the way out of the obstacle that covers it, or else the nearest floor.
    pub(crate) fn refuge(&self, node: Node) -> Option<Spot> {
        let mesh = self.mesh();
        let way_out = || self.edits.as_ref()?.edited.escape(node);
        mesh.locate_roughly(node).or_else(way_out).or_else(|| mesh.snap(mesh.lattice.to_world(node), None))
    }
}

fn stand_on<'a>(
    mesh: &Mesh,
    radius: f32,
    point: Point,
    walls: impl Iterator<Item = &'a Ring>,
) -> Option<Spot> {
    let reach = LEEWAY * f64::from(radius) * mesh.lattice.scale + rounding(mesh, point);
    mesh.snap_within(point, None, reach).filter(|spot| !is_behind(mesh, point, spot.node, walls))
}

/// Whether one of these walls lies between a point and where an agent would stand for it.
fn is_behind<'a>(mesh: &Mesh, point: Point, stand: Node, walls: impl Iterator<Item = &'a Ring>) -> bool {
    let rounding = rounding(mesh, point);
    let offset = stand.vector() - mesh.lattice.scaled(point);
    if offset.length() <= rounding {
        return false;
    }
    let step = [Node::towards(mesh.lattice.scaled(point) + offset.normalize() * rounding), stand];
    walls.flat_map(edges_of).any(|wall| cross(step, wall))
}

/// A point on a slanting wall may have been rounded to this many nodes inside it.
fn rounding(mesh: &Mesh, [x, y]: Point) -> f64 {
    4.0 * f64::from(f32::EPSILON * x.abs().max(y.abs())) * mesh.lattice.scale + 2.0
}
