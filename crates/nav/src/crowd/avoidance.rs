//! Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011): each neighbour rules out
//! half of the plane of velocities, and a walker picks the allowed one that is nearest to its wish.

use glam::Vec2;
use smallvec::SmallVec;

use super::cones::{self, Cones, Differences, HORIZON, NEIGHBOURS, Neighbours};
use super::surroundings::{Body, Surroundings};
use super::walker::{Move, Task, Walker};
use crate::neighbours::Neighbour;

/// The share of an overlap that each of two walkers is pushed out of in one step.
const SHOVE: f32 = 0.25;
/// A turn of 20 degrees. Without it, two walkers that meet exactly head-on would only slow down.
const SIDESTEP: Vec2 = Vec2::new(0.939_692_6, 0.342_020_15);

/// The velocities `v` with `v · normal >= offset`.
#[derive(Clone, Copy, Debug, Default)]
struct HalfPlane {
    normal: Vec2,
    offset: f32,
}

/// One walker's neighbours on one step, and what they rule out.
///
/// Each of its stages waits on the one before. So a crowd takes a stage for several walkers before it goes on to the
/// next, and the processor can work on them at the same time.
#[derive(Clone, Debug, Default)]
pub(super) struct Encounter {
    near: Neighbours,
    differences: Differences,
    count: usize,
    cones: Cones,
    velocity: Vec2,
}

impl Encounter {
    #[inline(always)]
    pub fn find_neighbours(&mut self, id: u32, walker: &mut Walker, all: &Surroundings) {
        self.near = Neighbours::default();
        self.differences = Differences::NONE;
        self.count = if all.is_uniform {
            gather_equals(id, walker, all, &mut self.near)
        } else {
            gather_all_sizes(id, walker, all, &mut self.near, &mut self.differences)
        };
    }

    #[inline(always)]
    pub fn rule_out(&mut self, walker: &Walker) {
        if self.count > 0 {
            cones::find(&self.near, &self.differences, walker.velocity, walker.wish, &mut self.cones);
        }
    }

    #[inline(always)]
    pub fn choose_velocity(&mut self, walker: &Walker) {
        self.velocity = walker.wish;
        if !self.avoids(walker) {
            return;
        }
        let wish = match self.cones.sidestep {
            Some(way) => (SIDESTEP * Vec2::new(1.0, way)).rotate(walker.wish),
            None => walker.wish,
        };
        self.velocity = nearest_allowed(&self.cones, self.count, wish, walker.gait.speed);
    }

    #[inline(always)]
    pub fn chosen_move(&self, walker: &Walker) -> Move<'_> {
        let mut shove = Vec2::ZERO;
        if self.count > 0 {
            shove = (self.cones.overlap * -SHOVE).clamp_length_max(walker.traveller.radius / 2.0);
        }
        let bounds = if self.avoids(walker) { Some(&self.cones.bounds) } else { None };
        Move { velocity: self.velocity, shove, bounds }
    }

    #[inline(always)]
    fn avoids(&self, walker: &Walker) -> bool {
        self.count > 0 && !matches!(walker.task, Task::Head(_))
    }
}

impl HalfPlane {
    #[inline(always)]
    fn of(cones: &Cones, lane: usize) -> Self {
        Self { normal: Vec2::new(cones.normal_x[lane], cones.normal_y[lane]), offset: cones.offset[lane] }
    }
}

/// Fills in the nearest neighbours where all are walkers of one size, and says how many there are.
#[inline]
fn gather_equals(id: u32, walker: &mut Walker, all: &Surroundings, near: &mut Neighbours) -> usize {
    let own = &all.bodies[id as usize];
    let radius = walker.traveller.radius;
    let mut count = 0;
    // Walkers with no radius cannot collide, and a negative range finds nobody.
    let range = if radius > 0.0 { 2.0 * (radius + walker.gait.speed * HORIZON) } else { -1.0 };
    let mut farthest = range;
    let likely_reach = walker.farthest_neighbour * 1.15;
    all.groups[own.group as usize].grid.nearest_from(
        own.position,
        likely_reach,
        range,
        NEIGHBOURS,
        |neighbour| {
            if neighbour.id == id {
                return false;
            }
            let other = &all.bodies[neighbour.id as usize];
            fill_lane(near, count, (id, own), (neighbour, other), 2.0 * radius * own.girth.min(other.girth));
            count += 1;
            farthest = neighbour.distance;
            true
        },
    );
    walker.farthest_neighbour = if count == NEIGHBOURS { farthest.max(radius) } else { range };
    count
}

/// The same among several sizes, storeys or moved bodies. The nearest are those whose edges are nearest.
#[inline(never)]
fn gather_all_sizes(
    id: u32,
    walker: &Walker,
    all: &Surroundings,
    near: &mut Neighbours,
    differences: &mut Differences,
) -> usize {
    let own = &all.bodies[id as usize];
    let radius = walker.traveller.radius;
    let speed = walker.gait.speed;
    // Each has its radius.
    let mut found = SmallVec::<[(Neighbour, f32); 4 * NEIGHBOURS]>::new();
    for group in
        all.groups.iter().filter(|group| group.storey == walker.storey && radius + group.largest_radius > 0.0)
    {
        let range = radius + group.largest_radius + (speed + speed.max(group.top_speed)) * HORIZON;
        group.grid.nearest(own.position.into(), range, NEIGHBOURS, |neighbour| {
            if neighbour.id != id {
                found.push((neighbour, all.moved_radius(neighbour.id).unwrap_or(group.largest_radius)));
            }
            neighbour.id != id
        });
    }
    let gap = |(neighbour, other_radius): &(Neighbour, f32)| neighbour.distance - other_radius;
    found.sort_by(|one, other| gap(one).total_cmp(&gap(other)));
    found.truncate(NEIGHBOURS);
    for (lane, &(neighbour, other_radius)) in found.iter().enumerate() {
        let other = &all.bodies[neighbour.id as usize];
        let mut girth = own.girth.min(other.girth);
        if all.moved_radius(neighbour.id).is_some() {
            // The game would not let a walker squeeze through it.
            girth = 1.0;
            differences.set_unyielding(lane);
        }
        fill_lane(near, lane, (id, own), (neighbour, other), (radius + other_radius) * girth);
        differences.set_size_difference(lane, (radius - other_radius).abs() * girth);
    }
    found.len()
}

#[inline(always)]
fn fill_lane(
    near: &mut Neighbours,
    lane: usize,
    (id, own): (u32, &Body),
    (neighbour, other): (Neighbour, &Body),
    clearance: f32,
) {
    let (offset, length) = if neighbour.distance > 1e-12 {
        (other.position - own.position, neighbour.distance)
    } else {
        (parting(id, neighbour.id), 1.0)
    };
    near.set(lane, offset, length, neighbour.distance, own.velocity - other.velocity, clearance);
}

/// The nearest neighbour's plane comes first. One that cannot be met together with those before it ends the list.
#[inline]
fn nearest_allowed(cones: &Cones, count: usize, wish: Vec2, top_speed: f32) -> Vec2 {
    let mut velocity = wish;
    for lane in 0..count.min(NEIGHBOURS) {
        let plane = HalfPlane::of(cones, lane);
        if velocity.dot(plane.normal) < plane.offset {
            let earlier = (0..lane).map(|lane| HalfPlane::of(cones, lane));
            match nearest_on_edge(&plane, earlier, wish, top_speed) {
                Some(allowed) => velocity = allowed,
                None => break,
            }
        }
    }
    velocity
}

/// Opposite directions for two walkers on the very same spot.
fn parting(id: u32, other: u32) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    Vec2::from_angle(GOLDEN_ANGLE * (id ^ other) as f32) * if id < other { 1.0 } else { -1.0 }
}

/// The velocity on a plane's edge that is nearest to the wish, within the top speed and the earlier planes.
fn nearest_on_edge(
    plane: &HalfPlane,
    earlier: impl Iterator<Item = HalfPlane>,
    wish: Vec2,
    top_speed: f32,
) -> Option<Vec2> {
    // The edge is the line `foot + along * t`. The allowed values of `t` run from `low` to `high`.
    let foot = plane.normal * plane.offset;
    let along = plane.normal.perp();
    let squared_reach = top_speed * top_speed - plane.offset * plane.offset;
    let mut high = if squared_reach >= 0.0 { squared_reach.sqrt() } else { return None };
    let mut low = -high;
    for other in earlier {
        let slope = along.dot(other.normal);
        let shortfall = other.offset - foot.dot(other.normal);
        if slope > 1e-6 {
            low = low.max(shortfall / slope);
        } else if slope < -1e-6 {
            high = high.min(shortfall / slope);
        } else if shortfall > 0.0 {
            return None;
        }
    }
    if low <= high { Some(foot + along * wish.dot(along).clamp(low, high)) } else { None }
}
