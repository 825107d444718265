//! Keeping apart from neighbours, in step with them, and together. Find them with a [`PointGrid`](crate::PointGrid).

use glam::Vec2;

use super::towards_velocity;
use crate::{Boid, Point};

/// Pushes away from the neighbours at these positions. The push grows smoothly from nothing at `range`.
pub fn separation(boid: &Boid, neighbours: impl IntoIterator<Item = Point>, range: f32) -> Point {
    let push = |neighbour: Point| {
        let offset = boid.position - Vec2::from(neighbour);
        let nearness = (1.0 - offset.length() / range).max(0.0);
        // On the very same spot, each goes its own way.
        offset.normalize_or(boid.heading) * nearness * nearness
    };
    (neighbours.into_iter().map(push).sum::<Vec2>() * boid.build.max_force).into()
}

/// Matches the mean of the neighbours' velocities. With no neighbours it does nothing.
pub fn alignment(boid: &Boid, velocities: impl IntoIterator<Item = Point>) -> Point {
    mean(velocities).map_or([0.0; 2], |velocity| towards_velocity(boid, velocity))
}

/// Pulls towards the middle of the neighbours at these positions, without braking. With none it does nothing.
pub fn cohesion(boid: &Boid, neighbours: impl IntoIterator<Item = Point>) -> Point {
    // A spring whose swing takes a few seconds, so that it gathers a flock and does not rattle it.
    const STIFFNESS: f32 = 1.0;
    let Some(middle) = mean(neighbours) else { return [0.0; 2] };
    ((middle - boid.position) * STIFFNESS * boid.build.mass).into()
}

fn mean(points: impl IntoIterator<Item = Point>) -> Option<Vec2> {
    let mut sum = Vec2::ZERO;
    let mut count = 0.0;
    for point in points {
        sum += Vec2::from(point);
        count += 1.0;
    }
    if count > 0.0 { Some(sum / count) } else { None }
}
