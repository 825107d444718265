//! Walls and doors that are drawn as lines, and so would cover nothing.

use glam::Vec2;
use hivestate_nav::{Floor, Point, Polygon};

use crate::{Level, LevelError, geometry, seams};

/// The width that a line is given, in cells.
pub(crate) const WIDTH: f32 = 0.02;

/// Makes each wall or gap that has no area a thin one. Ground that has none is noted as passed over.
pub(crate) fn give_lines_a_width(level: &mut Level) {
    let tolerance = seams::tolerance(level);
    let width = width_in(level);
    let lines_in = |polygon: &Polygon| {
        let points: Vec<_> = polygon.iter().copied().map(Vec2::from).collect();
        lines_of(&points, tolerance)
    };
    for polygons in [&mut level.walls, &mut level.gaps] {
        for polygon in std::mem::take(polygons) {
            let Some(lines) = lines_in(&polygon) else {
                polygons.push(polygon);
                continue;
            };
            for line in lines {
                polygons.push(stroke(line, width).into_iter().map(Point::from).collect());
            }
        }
    }
    for polygon in level.ground.iter().filter(|polygon| lines_in(polygon).is_some()) {
        let [x, y] = polygon[0].map(|axis| axis / level.cell);
        level.passed_over.push(format!("the ground that starts at ({x:.1}, {y:.1}) has no area"));
    }
}

/// Makes each door that has no area a thin one.
pub(crate) fn give_doors_a_width(level: &mut Level) -> Result<(), LevelError> {
    let tolerance = seams::tolerance(level);
    let width = width_in(level);
    for door in &mut level.doors {
        let points: Vec<_> = door.shape.iter().copied().map(Vec2::from).collect();
        if let Some(lines) = lines_of(&points, tolerance) {
            let strokes = lines.into_iter().map(|line| stroke(line, width)).collect();
            door.shape = as_one_polygon(strokes).map_err(|cause| LevelError::at(door.span.clone(), cause))?;
        }
    }
    Ok(())
}

fn width_in(level: &Level) -> f32 {
    // Closing the seams must not flatten a line again.
    (WIDTH * level.cell).max(5.0 * seams::tolerance(level))
}

/// One polygon that covers what these shapes do.
pub(crate) fn as_one_polygon(shapes: Vec<Vec<Vec2>>) -> Result<Polygon, String> {
    let mut rings: Vec<Polygon> =
        shapes.into_iter().map(|shape| shape.into_iter().map(Point::from).collect()).collect();
    if rings.len() > 1 {
        rings = Floor::new(rings, Vec::new()).pieces().map_err(|error| error.to_string())?.concat();
    }
    let mut rings = rings.into_iter();
    let mut polygon = rings.next().unwrap_or_default();
    for ring in rings {
        // The outline goes over to a hole or another piece and comes back the same way, which covers nothing.
        let ends = [ring[0], polygon[0]];
        polygon.push(polygon[0]);
        polygon.extend(ring);
        polygon.extend(ends);
    }
    Ok(polygon)
}

/// The lines that a polygon is made of, if it has no area. Its points may stray from a line by `tolerance`.
pub(crate) fn lines_of(polygon: &[Vec2], tolerance: f32) -> Option<Vec<[Vec2; 2]>> {
    let farthest_from = |from: Vec2| {
        polygon.iter().copied().max_by(|one, other| one.distance(from).total_cmp(&other.distance(from)))
    };
    let start = farthest_from(*polygon.first()?)?;
    let end = farthest_from(start)?;
    let along = (end - start).as_dvec2().normalize_or_zero();
    if polygon.iter().all(|&point| along.perp_dot((point - start).as_dvec2()).abs() <= f64::from(tolerance)) {
        return Some(vec![[start, end]]);
    }
    retraced_edges(polygon)
}

/// The edges of a polygon that goes out along a bent line and comes back the same way.
fn retraced_edges(polygon: &[Vec2]) -> Option<Vec<[Vec2; 2]>> {
    let mut outward = Vec::new();
    let mut back = Vec::new();
    for [from, to] in geometry::edges(polygon) {
        if from.to_array() < to.to_array() {
            outward.push([from, to]);
        } else if from != to {
            back.push([to, from]);
        }
    }
    for edges in [&mut outward, &mut back] {
        edges.sort_by_key(|edge| edge.map(|end| end.to_array().map(f32::to_bits)));
    }
    if outward == back { Some(outward) } else { None }
}

/// A box around a line. It runs on a little at both ends, so that the strokes of a bent line leave no chink.
pub(crate) fn stroke([from, to]: [Vec2; 2], width: f32) -> Vec<Vec2> {
    let along = (to - from).normalize_or(Vec2::X) * width / 2.0;
    vec![
        from - along - along.perp(),
        to + along - along.perp(),
        to + along + along.perp(),
        from - along + along.perp(),
    ]
}
