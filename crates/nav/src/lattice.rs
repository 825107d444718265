//! The integer grid on which all geometry is decided, so that "left of" and "on the line" are exact.

use glam::DVec2;

use crate::Point;

/// A floor reaches at most this many nodes from the middle of its lattice. Nodes are then closer than `f32` can tell apart.
pub(crate) const HALF_SPAN: f64 = (1 << 26) as f64;
/// Points further out are pulled in to here, so that products of differences fit in an `i64`.
const FAR: f64 = (1 << 29) as f64;

/// A point of the lattice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node {
    pub x: i32,
    pub y: i32,
}

/// A closed outline, with what it encloses on its left.
pub(crate) type Ring = Vec<Node>;

impl Node {
    pub fn nearest(point: DVec2) -> Self {
        let round = |axis: f64| (axis + 0.5_f64.copysign(axis)) as i32;
        Self { x: round(point.x), y: round(point.y) }
    }

    /// The same for a point that may lie any distance away. One that is too far for exact sums is pulled in.
    #[inline]
    pub fn towards(point: DVec2) -> Self {
        let reach = point.abs().max_element();
        Self::nearest(if reach > FAR { point * (FAR / reach) } else { point })
    }

    #[inline]
    pub fn vector(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into())
    }

    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        self.vector().distance_squared(other.vector()).sqrt()
    }

    pub fn shifted(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }
}

/// Twice the signed area of a triangle: positive if `point` is left of the line from `from` to `to`.
#[inline]
pub(crate) fn side(from: Node, to: Node, point: Node) -> i64 {
    i64::from(to.x - from.x) * i64::from(point.y - from.y)
        - i64::from(to.y - from.y) * i64::from(point.x - from.x)
}

/// Whether two segments pass through each other. Touching does not count.
pub(crate) fn cross(one: [Node; 2], other: [Node; 2]) -> bool {
    let is_astride = |ends: [Node; 2], [from, to]: [Node; 2]| {
        side(from, to, ends[0]).signum() * side(from, to, ends[1]).signum() < 0
    };
    is_astride(one, other) && is_astride(other, one)
}

/// The edges of a ring, the last of which closes it.
pub(crate) fn edges_of(ring: &Ring) -> impl Iterator<Item = [Node; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

pub(crate) fn closest_on_segment(from: Node, to: Node, point: Node) -> DVec2 {
    let start = from.vector();
    let along = to.vector() - start;
    let share = (point.vector() - start).dot(along) / along.length_squared();
    start + along * share.clamp(0.0, 1.0)
}

/// Converts between world units and nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    middle: DVec2,
    /// Nodes to a unit. A power of two keeps whole and half units exact.
    pub scale: f64,
    /// Units from one node to the next.
    pub pitch: f64,
}

impl Lattice {
    /// The lattice for a floor with these corners, unless one of them is not finite.
    pub fn around<'a>(points: impl Iterator<Item = &'a Point>) -> Option<Self> {
        let mut low = DVec2::INFINITY;
        let mut high = DVec2::NEG_INFINITY;
        for point in points {
            let point = DVec2::from(point.map(f64::from));
            if !point.is_finite() {
                return None;
            }
            low = low.min(point);
            high = high.max(point);
        }
        let half_span = (high - low).max_element() / 2.0;
        if half_span <= 0.0 {
            return Some(Self { middle: DVec2::ZERO, scale: 1.0, pitch: 1.0 });
        }
        let scale = libm::ldexp(1.0, libm::ilogb(HALF_SPAN / half_span));
        let middle = ((low + high) / 2.0 * scale).round() / scale;
        Some(Self { middle, scale, pitch: 1.0 / scale })
    }

    #[inline]
    pub fn to_node(self, point: Point) -> Node {
        Node::towards(self.scaled(point))
    }

    /// A point in nodes, before it is rounded.
    #[inline]
    pub fn scaled(self, point: Point) -> DVec2 {
        (DVec2::from(point.map(f64::from)) - self.middle) * self.scale
    }

    #[inline]
    pub fn to_world(self, node: Node) -> Point {
        self.to_units(node).as_vec2().into()
    }

    /// The same, before it is rounded.
    #[inline]
    pub fn to_units(self, node: Node) -> DVec2 {
        node.vector() * self.pitch + self.middle
    }

    /// Whether an agent of this radius is wider than any floor on this lattice.
    pub fn is_too_small_for(self, radius: f32) -> bool {
        f64::from(radius) * self.scale > HALF_SPAN
    }
}

pub(crate) fn is_finite(point: Point) -> bool {
    point[0].is_finite() && point[1].is_finite()
}
