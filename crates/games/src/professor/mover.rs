//! How a professor moves. The page has a copy, to predict its own player, and test vectors from here pin the two.

use glam::Vec2;
use hivestate_nav::Point;
use hivestate_sim::Ticks;
use serde::Serialize;
use smallvec::SmallVec;

/// A place this much more than the radius from every gap is safe to come back to.
const SAFE_MARGIN: f32 = 0.4;

/// A wall that is more than this many radii away cannot be touched on this tick.
const NEAR_WALL: f32 = 8.0;

/// The level and the settings, as far as moving goes.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "professor.ts"))]
pub(super) struct Physics {
    /// The edges of all that blocks a professor.
    pub walls: Vec<[Point; 2]>,
    /// The edges of the gaps.
    pub brinks: Vec<[Point; 2]>,
    pub radius: f32,
    pub speed: f32,
    pub acceleration: f32,
    pub jump_ticks: u32,
    pub rest_ticks: u32,
    pub fall_ticks: u32,
}

/// All that decides where a professor goes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "professor.ts"))]
pub(super) struct Mover {
    pub at: Point,
    pub velocity: Point,
    /// Where a fall puts it back.
    pub safe: Point,
    /// The ticks left of its jump, of the rest after it, and of its fall.
    pub airborne: u32,
    pub resting: u32,
    pub fallen: u32,
}

impl Mover {
    pub fn standing(at: Point) -> Self {
        Self { at, safe: at, ..Self::default() }
    }

    pub fn can_jump(&self) -> bool {
        self.airborne == 0 && self.resting == 0 && self.fallen == 0
    }

    pub fn step(&mut self, physics: &Physics, heading: Point, jump: bool) {
        if self.fallen > 0 {
            self.fallen -= 1;
            if self.fallen == 0 {
                self.at = self.safe;
            }
            return;
        }
        if jump && self.can_jump() {
            self.airborne = physics.jump_ticks;
            self.resting = physics.jump_ticks + physics.rest_ticks;
        }
        self.run(physics, heading);
        self.airborne = self.airborne.saturating_sub(1);
        self.resting = self.resting.saturating_sub(1);
        if self.airborne > 0 {
            return;
        }
        if physics.is_over_gap(self.at) {
            self.fallen = physics.fall_ticks;
            self.velocity = [0.0; 2];
        } else if physics.is_far_from_gaps(self.at) {
            self.safe = self.at;
        }
    }

    fn run(&mut self, physics: &Physics, heading: Point) {
        let wanted = Vec2::from(heading).clamp_length_max(1.0) * physics.speed;
        let mut velocity = Vec2::from(self.velocity);
        velocity += (wanted - velocity).clamp_length_max(physics.acceleration * Ticks::STEP);
        let mut at = Vec2::from(self.at) + velocity * Ticks::STEP;
        // A large map has very many walls, and few are near enough to matter.
        let is_near = |wall: &&[Point; 2]| away_from(wall, at).length() < NEAR_WALL * physics.radius;
        let walls: SmallVec<[_; 8]> = physics.walls.iter().filter(is_near).collect();
        // In a corner, being pushed out of one wall can lead into the other.
        for _ in 0..3 {
            for wall in &walls {
                let away = away_from(wall, at);
                if away.length() < physics.radius {
                    let out = away.normalize_or_zero();
                    at += out * physics.radius - away;
                    velocity -= out * velocity.dot(out).min(0.0);
                }
            }
        }
        // Where it does not fit, as deep in a sharp corner, it stays where it was.
        let fits = walls.iter().all(|wall| away_from(wall, at).length() > 0.95 * physics.radius);
        if fits {
            self.at = at.into();
            self.velocity = velocity.into();
        } else {
            self.velocity = [0.0; 2];
        }
    }
}

impl Physics {
    /// A ray from inside a gap crosses an odd number of brinks.
    pub fn is_over_gap(&self, [x, y]: Point) -> bool {
        let crosses = |[from, to]: &&[Point; 2]| {
            let spans_the_ray = (from[1] > y) != (to[1] > y);
            spans_the_ray && x < from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1])
        };
        self.brinks.iter().filter(crosses).count() % 2 == 1
    }

    fn is_far_from_gaps(&self, at: Point) -> bool {
        self.brinks.iter().all(|edge| away_from(edge, at.into()).length() > self.radius + SAFE_MARGIN)
    }
}

/// The way to a point from the nearest point of an edge.
fn away_from(&[from, to]: &[Point; 2], point: Vec2) -> Vec2 {
    let offset = point - Vec2::from(from);
    let along = Vec2::from(to) - Vec2::from(from);
    offset - along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0)
}
