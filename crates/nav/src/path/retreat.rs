//! Picks somewhere to run to.

use glam::Vec2;

use super::way::length;
use super::{BareWalk, Pathfinder};
use crate::Point;
use crate::lattice::{closest_on_segment, is_finite};
use crate::mesh::{Mesh, Spot};
use crate::nav_mesh::NavMesh;

const DIRECTIONS: u8 = 12;

impl Pathfinder {
    /// A reachable point about `distance` from `from` to run to: far from the threat, by a way that does not
    /// lead past it, and with room to run on from there.
    pub fn retreat(
        &mut self,
        nav_mesh: &NavMesh,
        from: Point,
        threat: Point,
        distance: f32,
    ) -> Option<Point> {
        if !is_finite(threat) {
            return None;
        }
        let mesh = nav_mesh.mesh();
        let start = mesh.snap(from, None)?;
        let from = Vec2::from(from);
        let threat_node = mesh.lattice.to_node(threat);
        let gap = start.node.distance(threat_node);
        let away = (from - Vec2::from(threat)).normalize_or(Vec2::X);
        let mut best: Option<(f64, Spot)> = None;
        for direction in compass(away) {
            let refuge = mesh.snap((from + direction * distance).into(), Some(mesh.region(start)))?;
            let way = self.walk(nav_mesh, 0, [start, refuge], BareWalk::MayBeClear);
            let legs = way.windows(2).filter(|leg| leg[0] != leg[1]);
            let distances_from_threat = legs
                .map(|leg| closest_on_segment(leg[0], leg[1], threat_node).distance(threat_node.vector()));
            // From 0 for a way that never nears the threat, to 1 for one that runs through it.
            let approach = 1.0 - distances_from_threat.fold(gap, f64::min) / gap.max(1.0);
            let stride = f64::from(distance) * mesh.lattice.scale;
            let gain = (refuge.node.distance(threat_node) - gap) / stride;
            let detour = (length(way) - start.node.distance(refuge.node)) / stride;
            let score = gain + 2.0 * room(mesh, refuge, direction, distance * 0.6) - approach - 0.3 * detour;
            if best.is_none_or(|(highest, _)| score > highest) {
                best = Some((score, refuge));
            }
        }
        best.map(|(_, refuge)| mesh.lattice.to_world(refuge.node))
    }
}

/// The share of directions in which one can go this far from a spot.
fn room(mesh: &Mesh, spot: Spot, first: Vec2, distance: f32) -> f64 {
    let centre = Vec2::from(mesh.lattice.to_world(spot.node));
    let is_open = |direction: &Vec2| {
        mesh.walk(spot, mesh.lattice.to_node((centre + direction * distance).into())).is_some()
    };
    compass(first).filter(is_open).count() as f64 / f64::from(DIRECTIONS)
}

/// Directions 30 degrees apart, all the way round.
fn compass(first: Vec2) -> impl Iterator<Item = Vec2> {
    let turn = Vec2::new(0.866_025_4, 0.5);
    std::iter::successors(Some(first), move |&direction| Some(turn.rotate(direction))).take(DIRECTIONS.into())
}
