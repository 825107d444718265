//! Refuses outlines that cross too often, before the work of cutting them apart is done.
//!
//! That work grows with the pairs of edges that meet, and a few thousand edges can make millions of pairs. Counting
//! every pair would be nearly as slow, so they are counted among a sample, which depends on the edges alone.

use super::error::{MOST_CROSSINGS, MeshError};
use crate::lattice::{Node, Ring, cross, edges_of, side};

/// Edges that only touch or overlap cost far less, and each edge of an ordinary floor meets a few others.
const MOST_MEETINGS: u64 = 4_000_000;
const USUAL_MEETINGS_OF_AN_EDGE: u64 = 3;
/// This many edges are within both limits, however they lie.
const FEW_EDGES: u64 = 800;
/// The sample has this many times the square root of the edges, which puts a count near a limit within a few percent.
const SAMPLE_FACTOR: u64 = 64;

/// Its ends in order, so the first is never to the right of the second.
type Edge = [Node; 2];

/// For the polygons of a floor.
pub(super) fn check_floor(ground: &[Ring], obstacles: &[Ring]) -> Result<(), MeshError> {
    let count = Count::estimate(ground, obstacles);
    if count.crossings > MOST_CROSSINGS {
        return Err(MeshError::TooManyCrossings);
    }
    if count.has_too_many_meetings() { Err(MeshError::TooManyOverlaps) } else { Ok(()) }
}

/// For the strips that are taken off along the walls. They cross each other where walls are closer than the radius.
pub(super) fn check_strips(outlines: &[Ring], strips: &[Ring]) -> Result<(), MeshError> {
    if Count::estimate(outlines, strips).has_too_many_meetings() { Err(MeshError::TooFine) } else { Ok(()) }
}

#[derive(Default)]
struct Count {
    edges: u64,
    /// Pairs of edges that pass through each other.
    crossings: u64,
    /// Those, and pairs of which one ends inside the other.
    meetings: u64,
}

impl Count {
    fn estimate(some: &[Ring], others: &[Ring]) -> Self {
        let rings = some.iter().chain(others);
        let mut count = Self { edges: rings.clone().map(|ring| ring.len() as u64).sum(), ..Self::default() };
        if count.edges <= FEW_EDGES {
            return count;
        }
        let one_in = (count.edges.isqrt() / SAMPLE_FACTOR).max(1);
        let edges = rings.flat_map(edges_of).map(|[from, to]| [from.min(to), from.max(to)]);
        let mut sample: Vec<Edge> = edges.filter(|&edge| scramble(edge).is_multiple_of(one_in)).collect();
        sample.sort_unstable();
        sample.dedup();
        // A pair is in the sample only if both of its edges are.
        let weight = one_in * one_in;
        for (index, &edge) in sample.iter().enumerate() {
            for &other in sample[index + 1..].iter().take_while(|other| other[0].x <= edge[1].x) {
                count.add_pair(edge, other, weight);
            }
        }
        count
    }

    fn add_pair(&mut self, one: Edge, other: Edge, weight: u64) {
        if cross(one, other) {
            self.crossings += weight;
            self.meetings += weight;
        } else if ends_inside(one, other) || ends_inside(other, one) {
            self.meetings += weight;
        }
    }

    fn has_too_many_meetings(&self) -> bool {
        self.meetings > MOST_MEETINGS + USUAL_MEETINGS_OF_AN_EDGE * self.edges
    }
}

fn ends_inside(edge: Edge, [from, to]: Edge) -> bool {
    edge.into_iter().any(|end| from < end && end < to && side(from, to, end) == 0)
}

/// A number that looks random, so that no regular pattern of walls slips through the sample.
fn scramble([from, to]: Edge) -> u64 {
    let mut mixed = 0_u64;
    for coordinate in [from.x, from.y, to.x, to.y] {
        mixed = (mixed ^ u64::from(coordinate.cast_unsigned())).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^= mixed >> 32;
    }
    mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
}
