//! Says whether a line meets a wall, without following it from triangle to triangle.
//!
//! Lines are sorted into classes by their slope and by where they pass the middle of the map. Each class has the set of
//! the walls that such a line could meet, a bit for each. So has each stripe of the map. Together these leave a wall or
//! two to test.

use glam::{DVec2, Vec2Swizzles};

use super::Mesh;
use crate::Point;

/// A mesh with more walls than this has no index.
const MOST_WALLS: usize = 512;
/// The steps into which a slope, an offset and a place along an axis are rounded.
const SLOPES: Steps = Steps { reach: 1.0, count: 17 };
const OFFSETS: Steps = Steps { reach: 2.0, count: 97 };
const STRIPES: Steps = Steps { reach: 1.0, count: 65 };
/// A line that comes this near to touching a wall is left to the mesh, which is exact. It is some hundred nodes.
const DOUBT: f64 = 2e-6;

/// All its coordinates run from -1 to 1.
#[derive(Clone, Debug)]
pub(crate) struct WallIndex {
    middle: DVec2,
    per_unit: f64,
    /// For the lines that run more along x than along y, and for the others. For those, x and y are swapped.
    by_axis: [Vec<WallSet>; 2],
}

/// Up to 64 walls, and which of them a line could meet.
#[derive(Clone, Debug)]
struct WallSet {
    walls: [Wall; 64],
    by_line: [[u64; OFFSETS.count]; SLOPES.count],
    /// Those that begin in or before each stripe.
    begun: [u64; STRIPES.count],
    /// Those that end in or after each stripe.
    unfinished: [u64; STRIPES.count],
}

#[derive(Clone, Copy, Debug, Default)]
struct Wall {
    start: DVec2,
    along: DVec2,
}

/// Evenly spaced values from `-reach` to `reach`.
struct Steps {
    reach: f64,
    count: usize,
}

impl Steps {
    const fn size(&self) -> f64 {
        2.0 * self.reach / (self.count - 1) as f64
    }

    /// The number of the nearest. A value out of reach, or NaN, gives a number that is too high.
    #[inline(always)]
    fn nearest(&self, value: f64) -> usize {
        // From 2⁵² on, floats are whole numbers. So this rounds, and much faster than a cast.
        const WHOLE: f64 = (1_u64 << 52) as f64;
        let rounded = value * (1.0 / self.size()) + (WHOLE + (self.count / 2) as f64);
        let number = rounded.to_bits().wrapping_sub(WHOLE.to_bits());
        usize::try_from(number).unwrap_or(usize::MAX)
    }

    /// The numbers of those that could be nearest to a value from `low` to `high`.
    fn between(&self, low: f64, high: f64) -> std::ops::Range<usize> {
        let number_of = |value: f64| self.nearest(value.clamp(-self.reach, self.reach));
        number_of(low - DOUBT)..number_of(high + DOUBT) + 1
    }
}

impl WallIndex {
    pub fn new(mesh: &Mesh) -> Option<Self> {
        let mut ends = Vec::new();
        for triangle in &mesh.triangles {
            for number in (0..3).filter(|&number| triangle.twin(number).is_none()) {
                let (from, to) = triangle.ends(number);
                ends.push([from.vector(), to.vector()]);
            }
            if ends.len() > MOST_WALLS {
                return None;
            }
        }
        let reach = ends.as_flattened().iter().map(|end| end.abs().max_element()).reduce(f64::max)?;
        let sets_as_seen = |turn: fn(DVec2) -> DVec2| {
            let wall =
                |&[from, to]: &[DVec2; 2]| Wall { start: turn(from) / reach, along: turn(to - from) / reach };
            ends.chunks(64).map(|some| WallSet::new(some.iter().map(wall))).collect()
        };
        Some(Self {
            middle: mesh.lattice.to_units(Default::default()),
            per_unit: mesh.lattice.scale / reach,
            by_axis: [sets_as_seen(DVec2::xy), sets_as_seen(DVec2::yx)],
        })
    }

    /// A point in its coordinates.
    #[inline]
    pub fn place(&self, point: Point) -> DVec2 {
        (DVec2::from(point.map(f64::from)) - self.middle) * self.per_unit
    }

    /// Whether the line between two places meets a wall. There is no answer if that is in doubt, as for a line that
    /// grazes a corner, has no length, or leaves the map.
    #[inline]
    pub fn is_blocked(&self, from: DVec2, to: DVec2) -> Option<bool> {
        let [along_x, along_y] = &self.by_axis;
        let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
        let (sets, from, to) = if is_steep { (along_y, from.yx(), to.yx()) } else { (along_x, from, to) };
        let line = to - from;
        let slope = line.y / line.x;
        let slope_step = SLOPES.nearest(slope);
        let offset_step = OFFSETS.nearest(from.y - slope * from.x);
        let stripes = [STRIPES.nearest(from.x), STRIPES.nearest(to.x)];
        let first_stripe = stripes[0].min(stripes[1]);
        let last_stripe = stripes[0].max(stripes[1]);
        for set in sets {
            let near_line = set.by_line.get(slope_step)?.get(offset_step)?;
            let mut candidates =
                near_line & set.begun.get(last_stripe)? & set.unfinished.get(first_stripe)?;
            while candidates != 0 {
                if set.walls[candidates.trailing_zeros() as usize].crosses(from, line)? {
                    return Some(true);
                }
                candidates &= candidates - 1;
            }
        }
        Some(false)
    }
}

impl WallSet {
    fn new(walls: impl Iterator<Item = Wall>) -> Self {
        let mut set = Self {
            walls: [Wall::default(); 64],
            by_line: [[0; OFFSETS.count]; SLOPES.count],
            begun: [0; STRIPES.count],
            unfinished: [0; STRIPES.count],
        };
        for (number, wall) in walls.enumerate() {
            set.add(number, wall);
        }
        set
    }

    fn add(&mut self, number: usize, wall: Wall) {
        let mark = |sets: &mut [u64]| {
            for set in sets {
                *set |= 1 << number;
            }
        };
        self.walls[number] = wall;
        let ends = [wall.start, wall.start + wall.along];
        let stripes = STRIPES.between(ends[0].x.min(ends[1].x), ends[0].x.max(ends[1].x));
        mark(&mut self.begun[stripes.start..]);
        mark(&mut self.unfinished[..stripes.end]);
        for (step, by_offset) in self.by_line.iter_mut().enumerate() {
            let middle_slope = step as f64 * SLOPES.size() - SLOPES.reach;
            let mut low = f64::INFINITY;
            let mut high = f64::NEG_INFINITY;
            for end in ends {
                let offset = end.y - middle_slope * end.x;
                let spread = end.x.abs() * SLOPES.size() / 2.0;
                low = low.min(offset - spread);
                high = high.max(offset + spread);
            }
            mark(&mut by_offset[OFFSETS.between(low, high)]);
        }
    }
}

impl Wall {
    /// Two segments cross if the ends of each lie on both sides of the other.
    #[inline(always)]
    fn crosses(&self, from: DVec2, line: DVec2) -> Option<bool> {
        let to_start = self.start - from;
        let turn = line.perp_dot(self.along);
        // Each pair of sides is their mean, plus and minus half of the turn.
        let half_turn = turn / 2.0;
        let sides_of_wall = (line.perp_dot(to_start) + half_turn).abs();
        let sides_of_line = (to_start.perp_dot(self.along) - half_turn).abs();
        let farther = if sides_of_wall > sides_of_line { sides_of_wall } else { sides_of_line };
        let gap = farther - half_turn.abs();
        if gap.abs() > DOUBT { Some(gap < 0.0) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Floor, NavMesh, Point};

    #[test]
    fn it_agrees_with_the_mesh_and_is_seldom_in_doubt() {
        let mut numbers = (0..).map(|step| libm::sinf(step as f32 * 12.9898).abs() * 437.58 % 1.0);
        let mut unit = || numbers.next().unwrap();
        for (origin, size, rocks) in [([0.0; 2], [40.0, 30.0], 12), ([-900.0, 5000.0], [200.0, 20.0], 50)] {
            let mut point = |is_whole: bool| -> Point {
                // Some lie outside the room.
                let point = [0, 1].map(|axis| origin[axis] + (unit() * 1.1 - 0.05) * size[axis]);
                if is_whole { point.map(f32::round) } else { point }
            };
            let shape = |[x, y]: Point, width: f32, height: f32, lean: f32| {
                vec![[x, y], [x + width, y], [x + width + lean, y + height], [x, y + height]]
            };
            let walls = (0..rocks).map(|rock| shape(point(true), 3.0, 2.0, (rock % 3) as f32)).collect();
            let floor = Floor::new(vec![shape(origin, size[0], size[1], 0.0)], walls);
            let nav_mesh = NavMesh::new(&floor, 0.0).unwrap();
            let mesh = nav_mesh.mesh();
            let index = super::WallIndex::new(mesh).unwrap();
            let mut verdicts = [0; 2];
            for line in 0..40_000 {
                let from = point(line % 2 == 0);
                let to = point(line % 4 == 0);
                if let Some(start) = mesh.locate(mesh.lattice.to_node(from))
                    && let Some(is_blocked) = index.is_blocked(index.place(from), index.place(to))
                {
                    let walked = mesh.walk(start, mesh.lattice.to_node(to));
                    assert_eq!(is_blocked, walked.is_none(), "{from:?} to {to:?}");
                    verdicts[usize::from(is_blocked)] += 1;
                }
            }
            assert!(verdicts[0] > 2000 && verdicts[0] + verdicts[1] > 20_000, "{verdicts:?}");
        }
    }
}
