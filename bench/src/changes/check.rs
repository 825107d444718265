//! Holds a walker's path to that of a mesh which was built from scratch.

use glam::Vec2;
use hivestate_nav::{NavMesh, Pathfinder, Point};

use super::shapes;
use crate::Outcome;

const ROUNDING: f32 = 0.01;
/// A walker that keeps its path has been jostled off the very shortest line since it planned, or has cut a corner.
const DRIFT: f32 = 1.0;

pub fn path(from_scratch: &NavMesh, path: &[Point], goal: Point, is_new: bool) -> Outcome {
    let mut finder = Pathfinder::default();
    let shortest = finder.find(from_scratch, path[0], goal).ok_or("there is no floor")?;
    let gap = |end: Option<Point>| end.map_or(f32::INFINITY, |end| Vec2::from(end).distance(goal.into()));
    let falls_short = gap(path.last().copied()) - gap(shortest.points().last());
    let excess = shapes::length(path) - shortest.length() as f32;
    if falls_short.abs() > ROUNDING || excess.abs() > if is_new { ROUNDING } else { DRIFT } {
        let start = path[0];
        return Err(format!("from {start:?} to {goal:?}, a walker's path is {excess} too long and ends {falls_short} too far off").into());
    }
    Ok(())
}
