//! Keeping clear of circles and of walls.

use std::f32::consts::TAU;

use glam::Vec2;
use smallvec::SmallVec;

use super::swerving::{CUSHION_MARGINS, combine, cushion, margin, reach, swerve, threshold};
use crate::{Boid, NavMesh, Point};

const MOST_CIRCLES: usize = 32;

/// Swerves round circles, each a centre and a radius, and leaves one that it is inside. It does nothing while the way is
/// clear, so give it first place in a [`Budget`](super::Budget).
///
/// Add the boid's own radius to each. It heeds the nearest 32, and passes over any that is not finite. It looks only a
/// little further than it needs to stop, so a dead end can trap it, even the notch between two circles that overlap.
pub fn avoid_obstacles(boid: &Boid, circles: impl IntoIterator<Item = (Point, f32)>) -> Point {
    let margin = margin(boid);
    let circles = circles_within(reach(boid) + CUSHION_MARGINS * margin, boid, circles);
    let room = |direction: Vec2, reach: f32| {
        circles.iter().map(|circle| circle.room_along(direction, margin)).fold(reach, f32::min)
    };
    let cushions = circles.iter().map(|circle| cushion(boid, circle.direction, circle.gap()));
    combine(boid, cushions.sum(), swerve(boid, room))
}

/// Swerves away from the edges of a mesh, which it finds with feelers, and flies back if it is off the mesh. It does
/// nothing while the way is clear, so give it first place in a [`Budget`](super::Budget).
///
/// It may graze a corner, so build the mesh with some radius. It finds no way round a long wall or out of a dead end:
/// for that, [follow a path](super::FollowPath).
pub fn avoid_walls(boid: &Boid, mesh: &NavMesh) -> Point {
    const FEELERS: u8 = 12;
    let margin = margin(boid);
    if !mesh.contains(boid.position()) {
        let Some(on_mesh) = mesh.nearest(boid.position()) else { return [0.0; 2] };
        let outward = boid.position - Vec2::from(on_mesh);
        return combine(
            boid,
            cushion(boid, outward.normalize_or(boid.heading), -outward.length()),
            Vec2::ZERO,
        );
    }
    let mut cushions = Vec2::ZERO;
    for feeler in 0..FEELERS {
        let direction = Vec2::from_angle(TAU * f32::from(feeler) / f32::from(FEELERS));
        let gap = room_on_mesh(mesh, boid.position, direction, CUSHION_MARGINS * margin);
        // A flat wall meets several feelers.
        cushions += cushion(boid, direction, gap) / 2.0;
    }
    // Three feelers side by side keep it a margin away from corners.
    let room = |direction: Vec2, reach: f32| {
        let sideways = direction.perp() * margin;
        let starts = [Vec2::ZERO, sideways, -sideways].map(|offset| boid.position + offset);
        let starts = starts.into_iter().filter(|&start| mesh.is_clear(boid.position(), start.into()));
        starts.fold(reach, |room, start| room_on_mesh(mesh, start, direction, room))
    };
    combine(boid, cushions, swerve(boid, room))
}

/// A circle as a boid sees it.
#[derive(Clone, Copy)]
struct Circle {
    direction: Vec2,
    distance: f32,
    radius: f32,
}

impl Circle {
    fn gap(&self) -> f32 {
        self.distance - self.radius
    }

    /// How far the boid can go before it comes within the margin or, if it is there already, any nearer.
    fn room_along(&self, direction: Vec2, margin: f32) -> f32 {
        let radius = (self.radius + margin).min(self.distance);
        let ahead = self.direction.dot(direction) * self.distance;
        let aside = self.direction.perp_dot(direction) * self.distance;
        if ahead <= 0.0 || aside.abs() >= radius {
            return f32::INFINITY;
        }
        (ahead - (radius * radius - aside * aside).sqrt()).max(0.0)
    }
}

fn circles_within(
    reach: f32,
    boid: &Boid,
    circles: impl IntoIterator<Item = (Point, f32)>,
) -> SmallVec<[Circle; MOST_CIRCLES]> {
    let mut nearest = SmallVec::<[Circle; MOST_CIRCLES]>::new();
    for (centre, radius) in circles {
        let offset = Vec2::from(centre) - boid.position;
        // From the very centre, it leaves the way that it is heading.
        let circle =
            Circle { direction: offset.normalize_or(-boid.heading), distance: offset.length(), radius };
        if !(radius >= 0.0 && circle.gap().is_finite() && circle.gap() < reach) {
            continue;
        }
        if nearest.len() < MOST_CIRCLES {
            nearest.push(circle);
        } else if let Some(farthest) =
            nearest.iter_mut().max_by(|one, other| one.gap().total_cmp(&other.gap()))
            && circle.gap() < farthest.gap()
        {
            *farthest = circle;
        }
    }
    nearest
}

/// How far a straight line stays on the mesh, up to `reach`.
fn room_on_mesh(mesh: &NavMesh, from: Vec2, direction: Vec2, reach: f32) -> f32 {
    let is_clear_to = mesh.clear_from(from.into());
    let is_blocked = |length: f32| !is_clear_to((from + direction * length).into());
    if is_blocked(reach) { threshold(0.0, reach, is_blocked) } else { reach }
}
