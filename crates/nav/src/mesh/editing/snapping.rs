//! Snap rounding, which makes segments meet only at nodes.
//!
//! The square around each end and each crossing is *hot*. A segment is bent through the middle of every hot square that
//! it enters. No two of the pieces then cross, and none has moved by as much as a node.

use crate::lattice::{Node, cross, side};
use crate::mesh::error::{MOST_CROSSINGS, MeshError};

/// The nodes whose squares are hot, in order. They include `others`.
pub(super) fn hot_nodes(
    segments: impl Iterator<Item = [Node; 2]>,
    others: impl Iterator<Item = Node>,
) -> Result<Vec<Node>, MeshError> {
    let mut segments: Vec<[Node; 2]> = segments.map(|[from, to]| [from.min(to), from.max(to)]).collect();
    segments.sort_unstable();
    segments.dedup();
    let mut hot = Vec::new();
    for (index, &segment) in segments.iter().enumerate() {
        for &other in segments[index + 1..].iter().take_while(|other| other[0].x <= segment[1].x) {
            if cross(segment, other) {
                hot.push(crossing(segment, other));
            }
        }
        if hot.len() as u64 > MOST_CROSSINGS {
            return Err(MeshError::TooManyCrossings);
        }
    }
    hot.extend(segments.as_flattened());
    hot.extend(others);
    hot.sort_unstable();
    hot.dedup();
    Ok(hot)
}

/// The hot nodes through which a segment is bent, from its start to its end. Each is its position in `hot`.
pub(super) fn bend(segment: [Node; 2], hot: &[Node]) -> Vec<usize> {
    let [from, to] = segment;
    let first = hot.partition_point(|node| node.x < from.x.min(to.x));
    let end = hot.partition_point(|node| node.x <= from.x.max(to.x));
    let heights = from.y.min(to.y)..=from.y.max(to.y);
    let is_entered =
        |&index: &usize| heights.contains(&hot[index].y) && line_enters_square(segment, hot[index]);
    let mut entered: Vec<usize> = (first..end).filter(is_entered).collect();
    let along = |node: Node| {
        i64::from(node.x) * i64::from(to.x - from.x) + i64::from(node.y) * i64::from(to.y - from.y)
    };
    entered.sort_unstable_by_key(|&index| along(hot[index]));
    entered
}

/// A square has its lower edges and not its upper ones, so that each point lies in exactly one.
fn line_enters_square([from, to]: [Node; 2], middle: Node) -> bool {
    let across = i64::from(to.x - from.x);
    let up = i64::from(to.y - from.y);
    // Both are doubled, which keeps the half nodes whole.
    let offset = 2 * side(from, to, middle);
    let half_width = across.abs() + up.abs();
    let touches_lowest_corner = offset - across + up == 0;
    offset.abs() < half_width || (offset.abs() == half_width && touches_lowest_corner)
}

/// The node in whose square two segments cross.
fn crossing([from, to]: [Node; 2], other: [Node; 2]) -> Node {
    let before = i128::from(side(other[0], other[1], from)).abs();
    let whole = before + i128::from(side(other[0], other[1], to)).abs();
    let between =
        |from: i32, to: i32| from + (2 * i128::from(to - from) * before + whole).div_euclid(2 * whole) as i32;
    Node { x: between(from.x, to.x), y: between(from.y, to.y) }
}
