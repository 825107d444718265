//! Closes the hairline cracks that rounding opens between polygons that were drawn to meet.
//!
//! A point such as (1, 2.7) has no exact `f32`, so it lies just beside the edge that it was put on. A crack in the
//! ground would then stop an agent, and one in a wall would let sight through.

mod corner_tree;

use glam::Vec2;
use hivestate_nav::{Point, Polygon};

use crate::geometry::edges;
use crate::{Level, LevelError, limits};
use corner_tree::CornerTree;

/// A run of nearly equal coordinates is made one only while it spans at most this many tolerances.
const WIDEST_RUN: f32 = 4.0;

/// How far rounding may have moved a point of this level. It is about a millionth of the level's size.
pub(crate) fn tolerance(level: &Level) -> f32 {
    let [low, high] = level.bounds().map(Vec2::from);
    let step = f32::EPSILON * low.abs().max(high.abs()).max_element();
    // On a vast level it is kept well below the width of a thin wall, as far as the numbers allow.
    (8.0 * step).min(level.cell / 256.0).max(2.0 * step)
}

/// Polygons that meet exactly, or that are clearly apart, stay as they are.
pub(crate) fn close(level: &mut Level) -> Result<(), LevelError> {
    let tolerance = tolerance(level);
    let mut polygons: Vec<&mut Polygon> =
        level.ground.iter_mut().chain(&mut level.walls).chain(&mut level.gaps).collect();
    polygons.extend(level.doors.iter_mut().map(|door| &mut door.shape));
    for axis in 0..2 {
        align(&mut polygons, axis, tolerance);
    }
    // Aligning may itself have moved a corner by the tolerance.
    share_corners(&mut polygons, 2.0 * tolerance)
}

/// Makes nearly equal coordinates equal. That joins corners to corners, and to edges that are level or upright.
fn align(polygons: &mut [&mut Polygon], axis: usize, tolerance: f32) {
    let mut values: Vec<f32> =
        polygons.iter().flat_map(|polygon| polygon.iter()).map(|point| point[axis]).collect();
    values.sort_unstable_by(f32::total_cmp);
    values.dedup();
    let mut aligned = values.clone();
    for near in aligned.chunk_by_mut(|one, next| next - one <= tolerance) {
        if near[near.len() - 1] - near[0] <= WIDEST_RUN * tolerance {
            // The roundest is likeliest to be what was meant.
            let roundest = near.iter().copied().max_by_key(|value| value.abs().to_bits().trailing_zeros());
            near.fill(roundest.unwrap_or_default());
        }
    }
    for point in polygons.iter_mut().flat_map(|polygon| polygon.iter_mut()) {
        point[axis] = aligned[values.partition_point(|&value| value < point[axis])];
    }
}

/// Bends each slanted edge through the corners that lie on it, so that the polygons on both sides have the same edges.
fn share_corners(polygons: &mut [&mut Polygon], tolerance: f32) -> Result<(), LevelError> {
    if !polygons.iter().any(|polygon| edges(polygon).any(is_slanted)) {
        return Ok(());
    }
    let corners = CornerTree::new(polygons.iter().flat_map(|polygon| polygon.iter().copied()).collect());
    let mut found = 0;
    for polygon in polygons {
        let mut bent = Polygon::new();
        for edge in edges(polygon) {
            bent.push(edge[0]);
            if !is_slanted(edge) {
                continue;
            }
            let on_edge = corners.along(edge, tolerance);
            found += on_edge.len();
            if found > limits::CORNERS_ON_EDGES {
                return Err(LevelError::new(format!(
                    "corners may lie on slanted edges at most {} times: merge the polygons that overlap",
                    limits::CORNERS_ON_EDGES
                )));
            }
            if on_edge.iter().any(|corner| !corner.is_exact) {
                bent.extend(on_edge.iter().map(|corner| corner.at));
            }
        }
        **polygon = bent;
    }
    Ok(())
}

fn is_slanted([from, to]: [Point; 2]) -> bool {
    from[0] != to[0] && from[1] != to[1]
}
