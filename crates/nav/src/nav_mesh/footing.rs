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
        Some(self.stand_on(&self.bare.mesh, point, self.bare.walls.iter())?.node)
    }

    /// The same among the obstacles. The [`bare_stand`](Self::bare_stand) is quicker, if nothing covers it.
    pub(crate) fn stand(&self, point: Point, bare_stand: Node) -> Option<Spot> {
        self.mesh().locate_roughly(bare_stand).or_else(|| {
            let edited = &self.edits.as_ref()?.edited;
            self.stand_on(&edited.mesh, point, edited.shut_outlines().chain(&self.bare.walls))
        })
    }

    /// The floor at a node, or else the way out of the obstacle that covers it, or else the nearest floor.
    pub(crate) fn refuge(&self, node: Node) -> Option<Spot> {
        let mesh = self.mesh();
        let way_out = || self.edits.as_ref()?.edited.escape(node);
        mesh.locate_roughly(node).or_else(way_out).or_else(|| mesh.snap(mesh.lattice.to_world(node), None))
    }

    fn stand_on<'a>(&self, mesh: &Mesh, point: Point, walls: impl Iterator<Item = &'a Ring>) -> Option<Spot> {
        let scale = mesh.lattice.scale;
        // A point on a slanting wall may be rounded to just inside it.
        let rounding = 4.0 * f64::from(f32::EPSILON * point[0].abs().max(point[1].abs())) * scale + 2.0;
        let spot = mesh.snap_within(point, None, LEEWAY * f64::from(self.radius()) * scale + rounding)?;
        let offset = spot.node.vector() - mesh.lattice.scaled(point);
        if offset.length() <= rounding {
            return Some(spot);
        }
        let step = [Node::towards(mesh.lattice.scaled(point) + offset.normalize() * rounding), spot.node];
        let is_behind_a_wall = walls.flat_map(edges_of).any(|wall| cross(step, wall));
        if is_behind_a_wall { None } else { Some(spot) }
    }
}
