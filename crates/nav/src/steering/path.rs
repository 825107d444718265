//! Flying along a line of points.

use glam::Vec2;

use super::legs::{Leg, Line};
use super::{acceleration_of, braking_speed};
use crate::{Boid, Point};

/// Flies along a path leg by leg, and slows down for its bends. Keep one for each boid, and take a new one for a new path.
///
/// ```
/// use hivestate_nav::steering::FollowPath;
/// use hivestate_nav::{Boid, Build};
///
/// // For a path from a `Pathfinder`, this is `path.points().collect::<Vec<_>>()`.
/// let points = [[0.0, 0.0], [20.0, 0.0], [20.0, 10.0]];
/// let mut bee = Boid::new(Build::default(), [0.0, 0.0], [1.0, 0.0]);
/// let mut follow = FollowPath::open(0.5);
/// while !follow.has_arrived() {
///     bee.step(follow.force(&bee, &points), 1.0 / 30.0);
/// }
/// assert!(bee.position()[1] > 9.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct FollowPath {
    radius: f32,
    is_looped: bool,
    leg: usize,
    /// Whether the boid has reached the path yet.
    has_joined: bool,
    has_arrived: bool,
}

/// How a boid takes bends, so as to stay within a radius of the path.
struct Cornering {
    radius: f32,
    /// How far ahead it steers, and how long its velocity takes to follow.
    seconds: f32,
    /// The most by which a bend may change its velocity.
    swerve: f32,
}

impl Cornering {
    fn new(boid: &Boid, radius: f32) -> Self {
        // A boid cuts a corner by about half of `swerve` times `seconds`, so that product may be this many radii.
        const LEEWAY: f32 = 1.7;
        let response = boid.build.response;
        let acceleration = 0.8 * acceleration_of(boid);
        // With no room at all, the slightest bend would bring it to a stop.
        let radius = radius.max(0.01 * response * boid.build.max_speed.min(acceleration * response));
        let swerve =
            (LEEWAY * radius * acceleration).sqrt().min(LEEWAY * radius / response).min(boid.build.max_speed);
        Self { radius, seconds: (swerve / acceleration).max(response), swerve }
    }
}

impl FollowPath {
    /// For a path with an end, at which the boid comes to rest. It strays from the path by about `radius` at most,
    /// so a larger one lets it take bends faster.
    pub fn open(radius: f32) -> Self {
        let radius = if radius > 0.0 { radius.min(f32::MAX) } else { 0.0 };
        Self { radius, is_looped: false, leg: 0, has_joined: false, has_arrived: false }
    }

    /// For a path that leads from its last point back to its first, round and round.
    pub fn looped(radius: f32) -> Self {
        Self { is_looped: true, ..Self::open(radius) }
    }

    /// The leg that the boid is on, as the position of the point at which that starts.
    pub fn leg(&self) -> usize {
        self.leg
    }

    /// Whether the boid was within the radius of the path's end at the last [`force`](Self::force), and so was all that
    /// it had still to fly.
    pub fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    /// The force for one step. A boid that starts off the path first flies to the nearest point of the first leg.
    /// Points that are repeated or not finite are passed over. With no points at all, it stops where it is.
    pub fn force(&mut self, boid: &Boid, points: &[Point]) -> Point {
        let cornering = Cornering::new(boid, self.radius);
        let wanted = self.velocity(boid, &cornering, points).clamp_length_max(boid.build.max_speed.max(0.0));
        let acceleration = (wanted - boid.velocity) / cornering.seconds + boid.velocity * boid.build.damping;
        (acceleration * boid.build.mass).into()
    }

    fn velocity(&mut self, boid: &Boid, cornering: &Cornering, points: &[Point]) -> Vec2 {
        let Some(end) = points.iter().copied().map(Vec2::from).rfind(|point| point.is_finite()) else {
            self.has_arrived = true;
            return Vec2::ZERO;
        };
        let shortest_leg = 0.05 * cornering.radius.min(boid.build.max_speed * boid.build.response);
        let line = Line { points, end, is_looped: self.is_looped, shortest_leg };
        // It is this place that is steered along the path. The boid trails it smoothly, and so rounds the corners.
        let lead = boid.position + boid.velocity * cornering.seconds;
        let is_at_end = boid.position.distance(end) <= cornering.radius;
        let Some(leg) = self.move_on(&line, boid.position, lead, cornering.radius) else {
            self.has_arrived = is_at_end;
            return homing(boid, end - lead);
        };
        let mut later_legs = line.legs_from(leg.number).skip(1).peekable();
        let is_last_leg = !self.is_looped && later_legs.peek().is_none();
        let mut ends_of_legs = line.legs_from(leg.number).map(|leg| leg.to);
        self.has_arrived =
            !self.is_looped && is_at_end && ends_of_legs.all(|to| to.distance(end) <= cornering.radius);
        let way_back = leg.nearest_to(lead) - lead;
        let left = leg.left_from(lead);
        if !self.has_joined || left <= 0.0 {
            return homing(boid, way_back);
        }
        let speed = self.safe_speed(boid, cornering, leg, left, later_legs);
        // It comes back at a slant, since heading straight for the path would pin it against an obstacle that lies there.
        let run = if is_last_leg { left } else { left + 4.0 * way_back.length() };
        let slant = (way_back.length() / run).max(0.15);
        leg.direction * speed + homing(boid, way_back).clamp_length_max((speed * slant).max(0.0))
    }

    /// Leaves behind the legs whose ends have been passed, and gives the one that it is then on.
    fn move_on(&mut self, line: &Line, position: Vec2, lead: Vec2, radius: f32) -> Option<Leg> {
        let mut legs = line.legs_from(self.leg);
        let mut leg = legs.next()?;
        self.has_joined |= leg.nearest_to(position).distance(position) <= radius;
        while self.has_joined
            && leg.left_from(lead) <= 0.0
            && let Some(next) = legs.next()
        {
            leg = next;
        }
        self.leg = leg.number;
        Some(leg)
    }

    /// The speed from which it can still slow down for each bend ahead, and for the end.
    fn safe_speed(
        &self,
        boid: &Boid,
        cornering: &Cornering,
        present: Leg,
        left: f32,
        later_legs: impl Iterator<Item = Leg>,
    ) -> f32 {
        let mut speed = boid.build.max_speed;
        let mut distance = left;
        let mut before = present.direction;
        for leg in later_legs {
            // Its velocity lags, so it must have finished braking a little before the bend.
            let braking = homing_speed(boid, distance - boid.speed() * cornering.seconds);
            if braking >= speed {
                return speed;
            }
            // Many slight bends add up to a sharp one.
            let bend = leg.direction.distance(before).max(leg.direction.distance(present.direction));
            speed = speed.min(Vec2::new(cornering.swerve / bend, braking).length());
            distance += leg.left_from(leg.from);
            before = leg.direction;
        }
        if self.is_looped { speed } else { speed.min(homing_speed(boid, distance)) }
    }
}

/// The velocity that closes a gap, and comes to nothing as it does.
fn homing(boid: &Boid, gap: Vec2) -> Vec2 {
    gap.normalize_or_zero() * homing_speed(boid, gap.length())
}

fn homing_speed(boid: &Boid, distance: f32) -> f32 {
    (distance.max(0.0) / boid.build.response).min(braking_speed(boid, distance)).min(boid.build.max_speed)
}
