//! A convex polygon, held as the half planes that it lies in. To grow it is to move each of their lines out.

use glam::DVec2;
use hivestate_nav::Point;

use super::precise;

/// A corner that turns further than the angle with this cosine has its mitre cut square.
const SPIKE: f64 = -0.1;

#[derive(Clone, Copy)]
struct HalfPlane {
    outward: DVec2,
    offset: f64,
}

#[derive(Clone)]
pub struct Block {
    sides: Vec<HalfPlane>,
    low: DVec2,
    high: DVec2,
}

impl Block {
    /// The polygon must be convex, with its inside on its left.
    pub fn new(polygon: &[Point], radius: f64) -> Self {
        let at = |index: usize| precise(polygon[index % polygon.len()]);
        let mut sides = Vec::new();
        for index in 0..polygon.len() {
            let corner = at(index + 1);
            let before = (at(index) - corner).normalize().perp();
            let after = (corner - at(index + 2)).normalize().perp();
            let mut add =
                |outward: DVec2| sides.push(HalfPlane { outward, offset: corner.dot(outward) + radius });
            add(before);
            if before.dot(after) <= SPIKE {
                add((before + after).normalize());
            }
        }
        let mut block = Self { sides, low: DVec2::INFINITY, high: DVec2::NEG_INFINITY };
        // The box is loose enough for any margin.
        for corner in block.corners(0.01) {
            block.low = block.low.min(corner);
            block.high = block.high.max(corner);
        }
        block
    }

    /// Its corners, when it is grown by a further `margin`.
    pub fn corners(&self, margin: f64) -> Vec<DVec2> {
        let meeting = |(one, next): (&HalfPlane, &HalfPlane)| {
            let sum = one.outward * (next.offset + margin) - next.outward * (one.offset + margin);
            sum.perp() / one.outward.perp_dot(next.outward)
        };
        self.sides.iter().zip(self.sides.iter().cycle().skip(1)).map(meeting).collect()
    }

    pub fn rough_distance(&self, point: DVec2) -> f64 {
        point.clamp(self.low, self.high).distance(point)
    }

    /// Whether a segment meets it, when it is grown by a further `margin`.
    #[inline]
    pub fn is_met_by(&self, from: DVec2, to: DVec2, margin: f64) -> bool {
        let is_beside = (from.x < self.low.x && to.x < self.low.x)
            || (from.x > self.high.x && to.x > self.high.x)
            || (from.y < self.low.y && to.y < self.low.y)
            || (from.y > self.high.y && to.y > self.high.y);
        if is_beside {
            return false;
        }
        let mut enters: f64 = 0.0;
        let mut leaves: f64 = 1.0;
        for side in &self.sides {
            let start = from.dot(side.outward) - side.offset - margin;
            let end = to.dot(side.outward) - side.offset - margin;
            match (start > 0.0, end > 0.0) {
                (true, true) => return false,
                (true, false) => enters = enters.max(start / (start - end)),
                (false, true) => leaves = leaves.min(start / (start - end)),
                (false, false) => {}
            }
        }
        enters <= leaves
    }
}
