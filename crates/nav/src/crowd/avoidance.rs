//! Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011): each neighbour rules out
//! half of the plane of velocities, and a walker picks the allowed one that is nearest to its wish.

use glam::Vec2;

use super::cones::{self, Bounds, HORIZON, NEIGHBOURS, Neighbours};
use super::walker::{Body, Order, Walker};
use crate::PointGrid;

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

/// What a walker does about its neighbours on one step.
pub(super) struct Move {
    pub velocity: Vec2,
    /// How far those that it overlaps push it.
    pub shove: Vec2,
    /// There are none for a walker that has no neighbours, or that does not avoid them.
    pub bounds: Option<Bounds>,
}

pub(super) fn choose(id: u32, walker: &mut Walker, bodies: &[Body], grid: &PointGrid, radius: f32) -> Move {
    let own = &bodies[id as usize];
    let mut near = Neighbours::default();
    let mut count = 0;
    // Walkers with no radius cannot collide, and a negative range finds nobody.
    let range = if radius > 0.0 { 2.0 * (radius + walker.gait.speed * HORIZON) } else { -1.0 };
    let mut farthest = range;
    let likely_reach = walker.farthest_neighbour * 1.15;
    grid.nearest_from(own.position, likely_reach, range, NEIGHBOURS, |neighbour| {
        if neighbour.id == id {
            return false;
        }
        let other = &bodies[neighbour.id as usize];
        let (offset, length) = if neighbour.distance > 1e-12 {
            (other.position - own.position, neighbour.distance)
        } else {
            (parting(id, neighbour.id), 1.0)
        };
        let clearance = 2.0 * radius * own.girth.min(other.girth);
        near.set(count, offset, length, neighbour.distance, own.velocity - other.velocity, clearance);
        count += 1;
        farthest = neighbour.distance;
        true
    });
    walker.farthest_neighbour = if count == NEIGHBOURS { farthest.max(radius) } else { range };
    if count == 0 {
        return Move { velocity: walker.wish, shove: Vec2::ZERO, bounds: None };
    }
    let cones = cones::of(&near, own.velocity, walker.wish);
    let shove = (cones.overlap * -SHOVE).clamp_length_max(radius / 2.0);
    if matches!(walker.order, Order::Head(_)) {
        return Move { velocity: walker.wish, shove, bounds: None };
    }
    let wish = match cones.sidestep {
        Some(way) => (SIDESTEP * Vec2::new(1.0, way)).rotate(walker.wish),
        None => walker.wish,
    };
    let planes: [HalfPlane; NEIGHBOURS] = std::array::from_fn(|lane| HalfPlane {
        normal: Vec2::new(cones.normal_x[lane], cones.normal_y[lane]),
        offset: cones.offset[lane],
    });
    Move {
        velocity: nearest_allowed(&planes[..count], wish, walker.gait.speed),
        shove,
        bounds: Some(cones.bounds),
    }
}

/// The nearest neighbour's plane comes first. One that cannot be met together with those before it ends the list.
fn nearest_allowed(planes: &[HalfPlane], wish: Vec2, top_speed: f32) -> Vec2 {
    let mut velocity = wish;
    for (index, plane) in planes.iter().enumerate() {
        if velocity.dot(plane.normal) < plane.offset {
            match nearest_on_edge(plane, &planes[..index], wish, top_speed) {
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
fn nearest_on_edge(plane: &HalfPlane, earlier: &[HalfPlane], wish: Vec2, top_speed: f32) -> Option<Vec2> {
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
