//! Small pieces of geometry that several parts of the crate need.

use glam::Vec2;
use hivestate_nav::{Point, Polygon};

pub(crate) fn rectangle([left, top]: Point, [right, bottom]: Point) -> Polygon {
    vec![[left, top], [right, top], [right, bottom], [left, bottom]]
}

pub(crate) fn distance(one: Point, other: Point) -> f32 {
    Vec2::from(one).distance(other.into())
}

/// The lowest and the highest corner of a box around the points. With no points, both are the origin.
pub(crate) fn bounds(points: impl Iterator<Item = Vec2> + Clone) -> [Vec2; 2] {
    let low = points.clone().reduce(Vec2::min).unwrap_or_default();
    let high = points.reduce(Vec2::max).unwrap_or_default();
    [low, high]
}

/// The two ends of each edge of a polygon. The last edge leads back to the first corner.
pub(crate) fn edges<P: Copy>(polygon: &[P]) -> impl Iterator<Item = [P; 2]> {
    let next_corners = polygon.iter().cycle().skip(1);
    polygon.iter().zip(next_corners).map(|(&from, &to)| [from, to])
}

/// The part of a polygon that reaches no further than `limit` in one direction.
pub(crate) fn clip(polygon: &[Vec2], outwards: Vec2, limit: f32) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for [from, to] in edges(polygon) {
        let from_beyond = from.dot(outwards) - limit;
        let to_beyond = to.dot(outwards) - limit;
        if from_beyond <= 0.0 {
            kept.push(from);
        }
        let crosses_limit = from_beyond * to_beyond < 0.0;
        if crosses_limit {
            kept.push(from.lerp(to, from_beyond / (from_beyond - to_beyond)));
        }
    }
    kept
}
