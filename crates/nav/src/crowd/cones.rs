//! The half of the plane of velocities that each neighbour rules out, worked out for all of them at once.
//!
//! Each neighbour has a lane: one position in each of several arrays. Every lane does the same sums with no
//! branches, and picks among the results, so that the compiler can use vector instructions. Those round as plain
//! ones do, so the bits are the same on every processor.

use glam::Vec2;
use multiversion::multiversion;

/// How many of its nearest neighbours a walker avoids.
pub(super) const NEIGHBOURS: usize = 8;
/// How many seconds ahead walkers look.
pub(super) const HORIZON: f32 = 0.5;

/// The share of their clearance that two walkers keep however hard they are pressed.
const CORE: f32 = 0.7;

type Lanes = [f32; NEIGHBOURS];

/// The nearest first. A lane with no clearance rules nothing out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Neighbours {
    offset_x: Lanes,
    offset_y: Lanes,
    length: Lanes,
    distance: Lanes,
    closing_x: Lanes,
    closing_y: Lanes,
    clearance: Lanes,
}

/// How each neighbour differs from a walker of the same size.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Differences {
    extra_core: Lanes,
    /// The part of the avoiding that falls to the walker.
    share: Lanes,
}

/// A lane allows the velocities `v` with `v · normal >= offset`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cones {
    pub normal_x: Lanes,
    pub normal_y: Lanes,
    pub offset: Lanes,
    /// The sum of how deep, and which way, the neighbours reach into the walker.
    pub overlap: Vec2,
    /// Which way to swerve from the nearest neighbour who is in the way.
    pub sidestep: Option<f32>,
    pub bounds: Bounds,
}

/// Limits on a stride. Each lane is the direction to a neighbour, divided by half of the room that is left between
/// the two. If neither takes more than its half, they cannot meet, even in a crush where no velocity is allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bounds {
    x: Lanes,
    y: Lanes,
}

impl Bounds {
    /// As much of a stride as keeps within them.
    #[inline]
    pub fn cut(&self, stride: Vec2) -> Vec2 {
        let shares: Lanes = std::array::from_fn(|lane| stride.x * self.x[lane] + stride.y * self.y[lane]);
        let largest = shares.into_iter().fold(1.0, |most, share| if share > most { share } else { most });
        stride * (1.0 / largest)
    }
}

impl Neighbours {
    /// `offset` points at the neighbour, and is `length` long. `closing` is the walker's velocity less the neighbour's.
    #[inline]
    pub fn set(
        &mut self,
        lane: usize,
        offset: Vec2,
        length: f32,
        distance: f32,
        closing: Vec2,
        clearance: f32,
    ) {
        // The remainder changes nothing, but spares the bounds checks.
        let lane = lane % NEIGHBOURS;
        self.offset_x[lane] = offset.x;
        self.offset_y[lane] = offset.y;
        self.length[lane] = length;
        self.closing_x[lane] = closing.x;
        self.closing_y[lane] = closing.y;
        self.distance[lane] = distance;
        self.clearance[lane] = clearance;
    }
}

impl Differences {
    /// Each of two walkers makes half of the change that is needed.
    pub const NONE: Self = Self { extra_core: [0.0; NEIGHBOURS], share: [0.5; NEIGHBOURS] };

    /// For a neighbour of another size. Under pressure the two give way only as far as two of the smaller would.
    pub fn set_size_difference(&mut self, lane: usize, difference: f32) {
        self.extra_core[lane] = (1.0 - CORE) * difference;
    }

    /// For a neighbour that will not make way, so that the walker has to do it all.
    pub fn set_unyielding(&mut self, lane: usize) {
        self.share[lane] = 1.0;
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub(super) fn find(
    neighbours: &Neighbours,
    differences: &Differences,
    own: Vec2,
    wish: Vec2,
    cones: &mut Cones,
) {
    *cones = lane_by_lane(neighbours, differences, own, wish);
}

#[inline(always)]
fn lane_by_lane(neighbours: &Neighbours, differences: &Differences, own: Vec2, wish: Vec2) -> Cones {
    let mut cones = Cones::default();
    let mut overlap_x = Lanes::default();
    let mut overlap_y = Lanes::default();
    let mut swerves = Lanes::default();
    for lane in 0..NEIGHBOURS {
        let distance = neighbours.distance[lane];
        let clearance = neighbours.clearance[lane];
        let closing = Vec2::new(neighbours.closing_x[lane], neighbours.closing_y[lane]);
        let to_neighbour = Vec2::new(neighbours.offset_x[lane], neighbours.offset_y[lane]);
        let towards = to_neighbour * (1.0 / neighbours.length[lane]);
        let is_in_use = clearance > 0.0;

        let (normal, depth) = nearest_edge(towards, distance, closing, clearance);
        let share = differences.share[lane];
        let offset = if is_in_use { own.dot(normal) + depth * share } else { -1.0 };
        let normal = pick(is_in_use, normal, Vec2::ZERO);
        let overlap =
            pick(distance < clearance, towards * ((clearance - distance) * (2.0 * share)), Vec2::ZERO);

        let room = (distance - CORE * clearance - differences.extra_core[lane]) * share;
        let room = if room > 1e-6 { room } else { 1e-6 };
        let bound = pick(is_in_use, towards * (1.0 / room), Vec2::ZERO);
        cones.bounds.x[lane] = bound.x;
        cones.bounds.y[lane] = bound.y;

        let is_in_the_way = (wish.dot(normal) < offset) & (wish.dot(towards) > 0.0);
        let way = if wish.perp_dot(towards) > 0.0 { -1.0 } else { 1.0 };
        cones.normal_x[lane] = normal.x;
        cones.normal_y[lane] = normal.y;
        cones.offset[lane] = offset;
        overlap_x[lane] = overlap.x;
        overlap_y[lane] = overlap.y;
        swerves[lane] = if is_in_the_way { way } else { 0.0 };
    }
    // The first swerve that is not zero, found with no branch.
    let sidestep = swerves.into_iter().rev().fold(0.0, |farther, way| if way == 0.0 { farther } else { way });
    Cones {
        overlap: Vec2::new(overlap_x.iter().sum(), overlap_y.iter().sum()),
        sidestep: Some(sidestep).filter(|&way| way != 0.0),
        ..cones
    }
}

/// The closing velocities that collide form a cone with a round tip. This gives the outward normal of its nearest
/// edge, and how far inside that the closing velocity is.
#[inline(always)]
fn nearest_edge(towards: Vec2, distance: f32, closing: Vec2, clearance: f32) -> (Vec2, f32) {
    let from_tip = closing - towards * (distance / HORIZON);
    let sine = clearance / distance;
    let tip_distance = from_tip.length_squared().sqrt();
    let cosine = (1.0 - sine * sine).abs().sqrt().copysign(towards.perp_dot(closing));
    let flank = towards.perp() * cosine - towards * sine;
    let is_touching = distance <= clearance;
    let is_at_tip = -from_tip.dot(towards) > sine * tip_distance;
    let normal_if_apart = pick(is_at_tip, from_tip * (1.0 / tip_distance), flank);
    let depth_if_apart = if is_at_tip { clearance / HORIZON - tip_distance } else { -closing.dot(flank) };
    let normal = pick(is_touching, -towards, normal_if_apart);
    let depth = if is_touching { closing.dot(towards) } else { depth_if_apart };
    (normal, depth)
}

/// An `if` on each coordinate, which the compiler can turn into vector instructions.
#[inline(always)]
fn pick(condition: bool, then: Vec2, otherwise: Vec2) -> Vec2 {
    Vec2::new(if condition { then.x } else { otherwise.x }, if condition { then.y } else { otherwise.y })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_instructions_change_no_bit() {
        let mut numbers = (0..).map(|step| libm::sinf(step as f32 * 12.9898) * 3.0);
        let mut vector = || Vec2::new(numbers.next().unwrap(), numbers.next().unwrap());
        for count in (0..=NEIGHBOURS).cycle().take(5000) {
            let mut neighbours = Neighbours::default();
            let own = vector();
            let wish = vector();
            for lane in 0..count {
                let offset = vector();
                neighbours.set(lane, offset, offset.length(), offset.length(), vector(), vector().x.max(0.0));
            }
            let mut differences = Differences::NONE;
            differences.set_size_difference(count / 2, own.x.abs());
            differences.set_unyielding(count / 3);
            let mut cones = Cones::default();
            find(&neighbours, &differences, own, wish, &mut cones);
            assert_eq!(cones, lane_by_lane(&neighbours, &differences, own, wish));
        }
    }
}
