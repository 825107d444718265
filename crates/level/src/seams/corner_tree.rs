//! Finds the corners that lie on an edge, without looking at every corner.

use glam::{DVec2, Vec2};
use hivestate_nav::Point;

/// A k-d tree in a list. The middle point of a stretch divides the rest of it, by x and by y in turn.
pub(super) struct CornerTree {
    points: Vec<Point>,
    bounds: [DVec2; 2],
}

pub(super) struct CornerOnEdge {
    pub at: Point,
    /// Whether it is on the edge's very line.
    pub is_exact: bool,
    /// It grows from the start of the edge to its end.
    progress: f64,
}

struct Search {
    from: DVec2,
    to: DVec2,
    tolerance: f64,
    /// The tolerance, in the units of [`Search::offset`].
    most_offset: f64,
    found: Vec<CornerOnEdge>,
}

impl CornerTree {
    pub fn new(mut points: Vec<Point>) -> Self {
        points.sort_unstable_by_key(|point| point.map(f32::to_bits));
        points.dedup();
        arrange(&mut points, 0);
        let low = points.iter().copied().map(widen).reduce(DVec2::min).unwrap_or_default();
        let high = points.iter().copied().map(widen).reduce(DVec2::max).unwrap_or_default();
        Self { points, bounds: [low, high] }
    }

    /// The corners within `tolerance` of an edge and between its ends, in order from its start.
    pub fn along(&self, edge: [Point; 2], tolerance: f32) -> Vec<CornerOnEdge> {
        let [from, to] = edge.map(widen);
        let tolerance = f64::from(tolerance);
        let mut search =
            Search { from, to, tolerance, most_offset: tolerance * from.distance(to), found: Vec::new() };
        search.visit(&self.points, 0, self.bounds);
        search.found.sort_by(|one, other| one.progress.total_cmp(&other.progress));
        search.found
    }
}

fn arrange(points: &mut [Point], axis: usize) {
    if points.len() > 1 {
        // Ties go by the other axis, so that the tree does not depend on how the standard library selects.
        let order = |one: &Point, other: &Point| {
            one[axis].total_cmp(&other[axis]).then(one[1 - axis].total_cmp(&other[1 - axis]))
        };
        let (before, _, after) = points.select_nth_unstable_by(points.len() / 2, order);
        arrange(before, 1 - axis);
        arrange(after, 1 - axis);
    }
}

impl Search {
    fn visit(&mut self, points: &[Point], axis: usize, [low, high]: [DVec2; 2]) {
        if points.is_empty() || !self.passes_near([low, high]) {
            return;
        }
        let middle = points.len() / 2;
        self.consider(points[middle]);
        let mut end_of_first = high;
        let mut start_of_second = low;
        end_of_first[axis] = points[middle][axis].into();
        start_of_second[axis] = points[middle][axis].into();
        self.visit(&points[..middle], 1 - axis, [low, end_of_first]);
        self.visit(&points[middle + 1..], 1 - axis, [start_of_second, high]);
    }

    fn passes_near(&self, [low, high]: [DVec2; 2]) -> bool {
        let gap = (low - self.from.max(self.to)).max(self.from.min(self.to) - high).max_element();
        let half_width = (self.to - self.from).perp().abs().dot(high - low) / 2.0;
        gap <= self.tolerance && self.offset(low.midpoint(high)).abs() <= half_width + self.most_offset
    }

    fn consider(&mut self, at: Point) {
        let along = self.to - self.from;
        let progress = along.dot(widen(at) - self.from);
        let offset = self.offset(widen(at));
        if offset.abs() <= self.most_offset && progress > 0.0 && progress < along.dot(along) {
            self.found.push(CornerOnEdge { at, is_exact: offset == 0.0, progress });
        }
    }

    /// How far a point is to one side of the edge, times the edge's length.
    fn offset(&self, point: DVec2) -> f64 {
        (self.to - self.from).perp_dot(point - self.from)
    }
}

fn widen(point: Point) -> DVec2 {
    Vec2::from(point).as_dvec2()
}
