//! Links, which carry an agent from one place to another: jumps, ladders and teleporters.

use std::ops::Range;

use hivestate_nav::Point;

use crate::geometry::distance;
use crate::{Level, seams};

/// A way between two places that is not walked, such as a jump or a teleporter. Nothing between its ends blocks it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// The length of the walk that taking it counts as, in units. It is finite, and 0 or more.
    pub cost: f32,
    /// Whether it can also be taken from `to` back to `from`.
    pub is_both_ways: bool,
    /// Its bytes in the file. They are none if it was not written there.
    pub span: Range<usize>,
}

impl Link {
    /// A one-way link that costs its length and is in no file, for a program to add to a level.
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to, cost: distance(from, to), is_both_ways: false, span: 0..0 }
    }

    /// Whether it offers every way that the other does, at the same cost.
    fn does_all_of(&self, other: &Self, tolerance: f32) -> bool {
        let joins = |from, to| distance(self.from, from) <= tolerance && distance(self.to, to) <= tolerance;
        let has_the_ways = if self.is_both_ways {
            joins(other.from, other.to) || joins(other.to, other.from)
        } else {
            !other.is_both_ways && joins(other.from, other.to)
        };
        has_the_ways && (self.cost - other.cost).abs() <= tolerance
    }
}

/// The cost, or why a link may not have it.
pub(crate) fn checked_cost(cost: f32) -> Result<f32, &'static str> {
    if !(cost.is_finite() && cost >= 0.0) {
        return Err("a link's `cost` must be a finite number, 0 or more");
    }
    // TOML can write a zero with a minus sign.
    Ok(cost.abs())
}

/// Adds the twin of each link, unless the level has it already, as it does that of a two-way link across the middle.
pub(crate) fn add_twins(level: &mut Level) {
    let turn = level.half_turn();
    let tolerance = 2.0 * seams::tolerance(level);
    for link in level.links.clone() {
        let twin = Link { from: turn(&link.from), to: turn(&link.to), ..link };
        if !level.links.iter().any(|other| other.does_all_of(&twin, tolerance)) {
            level.links.push(twin);
        }
    }
}
