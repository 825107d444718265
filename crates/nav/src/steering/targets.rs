//! Going to something, or away from it.

use glam::Vec2;

use super::towards_velocity;
use crate::{Boid, Point};

/// Flies at a point at full speed. It overshoots, and comes round again.
pub fn seek(boid: &Boid, target: Point) -> Point {
    let direction = (Vec2::from(target) - boid.position).normalize_or_zero();
    towards_velocity(boid, direction * boid.build.max_speed)
}

/// Flies straight away from a point at full speed.
pub fn flee(boid: &Boid, threat: Point) -> Point {
    let direction = (boid.position - Vec2::from(threat)).normalize_or(boid.heading);
    towards_velocity(boid, direction * boid.build.max_speed)
}

/// Flies to a point, slows down as it approaches, and comes to rest on it with no overshoot.
pub fn arrive(boid: &Boid, target: Point) -> Point {
    towards_velocity(boid, arriving_velocity(boid, Vec2::from(target) - boid.position))
}

/// The velocity with which a boid arrives at a point that is this far off.
pub(super) fn arriving_velocity(boid: &Boid, offset: Vec2) -> Vec2 {
    let build = &boid.build;
    // The speed falls in step with the distance: gently enough for the boid's force, and for its response.
    let seconds_out = (build.max_speed * build.mass / build.max_force).max(4.0 * build.response);
    (offset / seconds_out).clamp_length_max(build.max_speed.max(0.0))
}

/// Flies to where a moving quarry will be.
pub fn pursue(boid: &Boid, quarry: Point, velocity: Point) -> Point {
    seek(boid, predicted(boid, quarry, velocity))
}

/// Flies away from where a moving threat will be.
pub fn evade(boid: &Boid, threat: Point, velocity: Point) -> Point {
    flee(boid, predicted(boid, threat, velocity))
}

/// Where the other will be by the time that the two could meet.
fn predicted(boid: &Boid, position: Point, velocity: Point) -> Point {
    let position = Vec2::from(position);
    let velocity = Vec2::from(velocity);
    let offset = boid.position - position;
    // The other's approach counts too. Otherwise one that comes head-on would be expected behind the boid.
    let closing = boid.build.max_speed + velocity.dot(offset.normalize_or_zero()).max(0.0);
    (position + velocity * (offset.length() / closing.max(f32::MIN_POSITIVE))).into()
}
