//! The outline of where an agent's centre may be: the floor, drawn in from every wall by its radius.

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::crossings;
use super::error::MeshError;
use crate::Polygon;
use crate::lattice::{Lattice, Node, Ring, side};

/// An outer ring, then the rings of its holes.
pub(crate) type Piece = Vec<Ring>;

pub(crate) fn of_floor(
    ground: &[Polygon],
    obstacles: &[Polygon],
    lattice: &Lattice,
) -> Result<Vec<Piece>, MeshError> {
    let snap = |polygon: &Polygon| -> Ring { polygon.iter().map(|&point| lattice.to_node(point)).collect() };
    let ground: Vec<Ring> = ground.iter().map(snap).collect();
    let obstacles: Vec<Ring> = obstacles.iter().map(snap).collect();
    crossings::check_floor(&ground, &obstacles)?;
    let ground: Vec<Ring> = ground.into_iter().flat_map(untangled).collect();
    let obstacles: Vec<Ring> = obstacles.into_iter().flat_map(untangled).collect();
    Ok(difference(&ground, &obstacles))
}

pub(super) fn of_obstacle(polygon: Ring) -> Result<Vec<Ring>, MeshError> {
    crossings::check_floor(&[], std::slice::from_ref(&polygon))?;
    Ok(untangled(polygon))
}

/// Takes a strip off along every wall. Each strip has the full width by itself, so narrow places need no special care.
pub(crate) fn inset(walls: &[Ring], radius: f64) -> Result<Vec<Piece>, MeshError> {
    Ok(difference(walls, &strips_along(walls, radius)?))
}

/// Where an obstacle keeps an agent's centre out: the obstacle, and the strips that a wall of its shape would take off.
pub(super) fn grown(rings: &[Ring], radius: f64) -> Result<Vec<Ring>, MeshError> {
    if radius == 0.0 {
        return Ok(rings.into());
    }
    let walls: Vec<Ring> = rings.iter().map(|ring| ring.iter().rev().copied().collect()).collect();
    let parts = [rings, &strips_along(&walls, radius)?].concat();
    Ok(difference(&parts, &[]).into_iter().flatten().collect())
}

/// The walls have the floor on their left.
fn strips_along(walls: &[Ring], radius: f64) -> Result<Vec<Ring>, MeshError> {
    let mut strips = Vec::new();
    for ring in walls {
        let at = |index: usize| ring[index % ring.len()];
        for index in 0..ring.len() {
            let before = at(index);
            let start = at(index + 1);
            let end = at(index + 2);
            let after = at(index + 3);
            let [_, start_edge] = joint(before, start, end, radius);
            let [end_edge, next_edge] = joint(start, end, after, radius);
            strips.push(vec![start, end, end_edge, start_edge]);
            if side(end, next_edge, end_edge) > 0 && side(start, end, after) < 0 {
                strips.push(vec![end, next_edge, end_edge]);
            }
        }
    }
    crossings::check_strips(walls, &strips)?;
    Ok(strips)
}

/// Where the strip before a vertex ends, and where the strip after it starts.
fn joint(before: Node, vertex: Node, after: Node, radius: f64) -> [Node; 2] {
    let incoming = (vertex.vector() - before.vector()).normalize();
    let outgoing = (after.vector() - vertex.vector()).normalize();
    let offset = |by: DVec2| Node::nearest(vertex.vector() + by * radius);
    if side(before, vertex, after) >= 0 {
        return [offset(incoming.perp()), offset(outgoing.perp())];
    }
    let cosine = incoming.dot(outgoing);
    if cosine > -0.1 {
        return [offset((incoming.perp() + outgoing.perp()) / (1.0 + cosine)); 2];
    }
    // The mitre of a spike would reach far, so it is cut square where it clears the radius.
    let half_cosine = ((1.0 + cosine) / 2.0).max(0.0).sqrt();
    let overhang = ((1.0 - half_cosine) / (1.0 + half_cosine)).sqrt();
    [offset(incoming.perp() + incoming * overhang), offset(outgoing.perp() - outgoing * overhang)]
}

/// Winds a polygon with its inside on the left, even if it crosses itself, so that overlaps add up.
fn untangled(ring: Ring) -> Vec<Ring> {
    difference(&[ring], &[]).into_iter().flatten().collect()
}

fn difference(kept: &[Ring], removed: &[Ring]) -> Vec<Piece> {
    let mut overlay = Overlay::<i32>::new(kept.iter().chain(removed).map(Vec::len).sum());
    for (rings, role) in [(kept, ShapeType::Subject), (removed, ShapeType::Clip)] {
        for ring in rings {
            overlay.add_path_iter(ring.iter().map(|node| IntPoint::new(node.x, node.y)), role);
        }
    }
    let to_ring =
        |contour: Vec<IntPoint>| contour.into_iter().map(|IntPoint { x, y }| Node { x, y }).collect();
    let shapes = overlay.overlay(OverlayRule::Difference, FillRule::NonZero);
    shapes.into_iter().map(|shape| shape.into_iter().map(to_ring).collect()).collect()
}
