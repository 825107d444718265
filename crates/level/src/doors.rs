//! Doors, which a program opens and shuts by name.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::Vec2;
use hivestate_nav::{Point, Polygon};

use crate::{Level, LevelError, geometry, seams};

/// What follows a door's name in that of its twin, in a level that has `mirror`.
const TWIN_SUFFIX: &str = "_mirrored";

/// A wall that can be opened. While it is shut, it blocks walking and sight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// No other door of the level has it. It is one line of text, with no space at either end.
    pub name: String,
    /// What it covers while it is shut. One that was drawn as a line has been given a width.
    pub shape: Polygon,
    /// Whether it is open at the start.
    pub is_open: bool,
    /// Its bytes in the file. They are none if it was not written there.
    pub span: Range<usize>,
}

impl Door {
    /// A shut door that is in no file, for a program to add to a level.
    pub fn new(name: &str, shape: Polygon) -> Self {
        Self { name: name.into(), shape, is_open: false, span: 0..0 }
    }

    /// The middle of a box around it, where its name can be written.
    pub fn middle(&self) -> Point {
        let [low, high] = geometry::bounds(self.shape.iter().copied().map(Vec2::from));
        low.midpoint(high).into()
    }
}

/// Says why a door may not have this name, which must be possible to type after `open` on a line of input.
pub(crate) fn check_name(name: &str) -> Result<(), &'static str> {
    if name.trim().is_empty() {
        return Err("a door's name may not be empty");
    }
    if name.trim() != name {
        return Err("a door's name may not start or end with a space");
    }
    if name.contains(char::is_control) {
        return Err("a door's name may not have a line break, a tab or another control character");
    }
    Ok(())
}

/// Adds the twin of each door, unless a door has that shape already, as one across the middle does.
pub(crate) fn add_twins(level: &mut Level) -> Result<(), LevelError> {
    let turn = level.half_turn();
    let tolerance = 2.0 * seams::tolerance(level);
    let names: BTreeSet<&str> = level.doors.iter().map(|door| door.name.as_str()).collect();
    let mut twins = Vec::new();
    for door in &level.doors {
        let shape: Polygon = door.shape.iter().map(turn).collect();
        if level.doors.iter().any(|other| is_same_shape(&other.shape, &shape, tolerance)) {
            continue;
        }
        let name = format!("{}{TWIN_SUFFIX}", door.name);
        if names.contains(name.as_str()) {
            let cause = format!("`mirror` calls this door's twin {name:?}, but another door has that name");
            return Err(LevelError::at(door.span.clone(), cause));
        }
        twins.push(Door { name, shape, ..door.clone() });
    }
    level.doors.extend(twins);
    Ok(())
}

/// Whether two polygons have the same corners in the same order, wherever each starts and whichever way it goes round.
fn is_same_shape(one: &[Point], other: &[Point], tolerance: f32) -> bool {
    if one.len() != other.len() {
        return false;
    }
    let is_near = |(one, other): (&Point, &Point)| Vec2::from(*one).abs_diff_eq((*other).into(), tolerance);
    let Some(start) = other.iter().position(|corner| is_near((corner, &one[0]))) else { return false };
    let (before, after) = other.split_at(start);
    let forwards = after.iter().chain(before);
    let backwards = forwards.clone().rev();
    one.iter().zip(forwards).all(is_near) || one[1..].iter().zip(backwards).all(is_near)
}
