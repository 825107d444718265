//! How a boid keeps clear of anything. It swerves from what lies ahead, and is cushioned from what is right beside it.

use std::f32::consts::PI;

use glam::Vec2;
use smallvec::SmallVec;

use super::{acceleration_of, braking_speed};
use crate::{Boid, Point};

/// How much harder than other behaviours it steers. The rest of a budget may be pulling the other way.
const URGENCY: f32 = 3.0;
/// How thick a cushion is, in [margins](margin).
pub(super) const CUSHION_MARGINS: f32 = 3.0;

/// The gap that a boid tries to keep, which covers the time that it takes to react.
pub(super) fn margin(boid: &Boid) -> f32 {
    let response = boid.build.response;
    response * (0.25 * boid.build.max_speed.min(acceleration_of(boid) * response) + 0.05 * boid.speed())
}

/// How far ahead it looks: far enough to react, and then to stop with half of its force.
pub(super) fn reach(boid: &Boid) -> f32 {
    boid.speed() * (boid.build.response + boid.speed() / acceleration_of(boid)) + margin(boid)
}

/// The change of velocity that turns a boid onto the nearest clear course, and slows it if it is short of room.
/// `room` says how far it can go in a direction, up to some reach.
pub(super) fn swerve(boid: &Boid, room: impl Fn(Vec2, f32) -> f32) -> Vec2 {
    let reach = reach(boid);
    let Some(direction) = boid.velocity.try_normalize() else { return Vec2::ZERO };
    let present = Course { direction, room: room(direction, reach) };
    if present.room >= reach {
        return Vec2::ZERO;
    }
    let best = best_course(boid, present, room);
    let turn = best.direction.distance(present.direction);
    // The sharper the turn, the slower it must go to make it in time. It may use up its margin for that.
    let turning_speed = braking_speed(boid, present.room / (3.0 * turn).min(1.0));
    let grazing_speed = braking_speed(boid, margin(boid)) / turn.min(1.0);
    let speed = turning_speed.max(grazing_speed).min(braking_speed(boid, best.room)).min(boid.speed());
    best.direction * speed - boid.velocity
}

#[derive(Clone, Copy)]
struct Course {
    direction: Vec2,
    room: f32,
}

/// The clear course that is nearest to the present one or, if none is clear, the one with the most room.
fn best_course(boid: &Boid, present: Course, room: impl Fn(Vec2, f32) -> f32) -> Course {
    const COURSES_A_SIDE: u8 = 16;
    const SHARPEST_TURN: f32 = 0.6 * PI;
    let reach = reach(boid);
    let turned = |angle: f32| {
        let direction = Vec2::from_angle(angle).rotate(present.direction);
        Course { direction, room: room(direction, reach) }
    };
    // It must not swing across something that is too near to stop for.
    let least_room = (0.8 * boid.speed() * boid.speed() / acceleration_of(boid)).min(0.9 * present.room);
    // The ways in which it may still turn. The way from x towards y comes first, which settles an approach that is exactly head-on.
    let mut sides = SmallVec::from([1.0_f32, -1.0]);
    let mut roomiest = present;
    let mut last_angle = 0.0;
    for tried in 1..=COURSES_A_SIDE {
        // The nearer courses lie closer together, so that it finds a narrow gap that is almost ahead.
        let share = f32::from(tried) / f32::from(COURSES_A_SIDE);
        let angle = SHARPEST_TURN * share * share;
        for side in std::mem::take(&mut sides) {
            let course = turned(side * angle);
            if course.room >= reach {
                let is_clear = |angle| turned(angle).room >= reach;
                return turned(threshold(side * last_angle, side * angle, is_clear));
            }
            if course.room > roomiest.room {
                roomiest = course;
            }
            if course.room >= least_room {
                sides.push(side);
            }
        }
        last_angle = angle;
    }
    roomiest
}

/// The change of velocity that keeps a boid off something that is right beside it, in this direction.
pub(super) fn cushion(boid: &Boid, direction: Vec2, gap: f32) -> Vec2 {
    let margin = margin(boid);
    if gap >= CUSHION_MARGINS * margin {
        return Vec2::ZERO;
    }
    let allowed_speed = (3.0 * (gap - margin) / boid.build.response).max(-boid.build.max_speed);
    -direction * (boid.velocity.dot(direction) - allowed_speed).max(0.0)
}

/// The force for the changes of velocity that the cushions and the swerve ask for.
pub(super) fn combine(boid: &Boid, cushions: Vec2, swerve: Vec2) -> Point {
    ((cushions + swerve) * URGENCY / boid.build.response * boid.build.mass).into()
}

/// A number just past where a test, which fails at `low` and passes at `high`, starts to pass.
pub(super) fn threshold(mut low: f32, mut high: f32, passes: impl Fn(f32) -> bool) -> f32 {
    for _ in 0..6 {
        let middle = low.midpoint(high);
        if passes(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    high
}
