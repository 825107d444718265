//! A body that flies by forces.

use glam::Vec2;

use crate::Point;

/// What a [`Boid`] is like. Start from the default and change what you need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[non_exhaustive]
pub struct Build {
    /// The same force moves a heavier boid less. It must be more than 0.
    pub mass: f32,
    /// The most force that it can steer with.
    #[cfg_attr(feature = "serde", serde(with = "limit"))]
    pub max_force: f32,
    /// Its top speed, in units a second.
    #[cfg_attr(feature = "serde", serde(with = "limit"))]
    pub max_speed: f32,
    /// The share of its speed that drag takes in a second, roughly.
    pub damping: f32,
    /// The seconds in which [`steering`](crate::steering) behaviours try to reach the velocity that they want.
    /// Keep it above the length of a step.
    pub response: f32,
    /// The fastest that its heading turns, in radians a second.
    #[cfg_attr(feature = "serde", serde(with = "limit"))]
    pub turn_rate: f32,
    /// How far it rolls into its hardest turn, in radians.
    pub max_bank: f32,
}

impl Default for Build {
    fn default() -> Self {
        Self {
            mass: 1.0,
            max_force: 20.0,
            max_speed: 10.0,
            damping: 0.2,
            response: 0.2,
            turn_rate: 6.0,
            max_bank: 0.8,
        }
    }
}

/// A point mass with a heading and a bank that follow its motion smoothly. It knows nothing of walls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Boid {
    pub(crate) build: Build,
    #[cfg_attr(feature = "serde", serde(with = "as_point"))]
    pub(crate) position: Vec2,
    #[cfg_attr(feature = "serde", serde(with = "as_point"))]
    pub(crate) velocity: Vec2,
    #[cfg_attr(feature = "serde", serde(with = "as_point"))]
    pub(crate) heading: Vec2,
    bank: f32,
}

impl Boid {
    /// A boid at rest.
    pub fn new(build: Build, position: Point, heading: Point) -> Self {
        let heading = Vec2::from(heading).normalize_or(Vec2::X);
        Self { build, position: position.into(), velocity: Vec2::ZERO, heading, bank: 0.0 }
    }

    /// The same boid with this velocity, cut to its top speed. One that is not finite counts as none.
    #[must_use]
    pub fn moving_at(self, velocity: Point) -> Self {
        let velocity = Vec2::from(velocity).clamp_length_max(self.build.max_speed.max(0.0));
        Self { velocity: if velocity.is_finite() { velocity } else { Vec2::ZERO }, ..self }
    }

    /// Where it is.
    pub fn position(&self) -> Point {
        self.position.into()
    }

    /// Its velocity, in units a second.
    pub fn velocity(&self) -> Point {
        self.velocity.into()
    }

    /// The length of its velocity.
    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    /// The unit vector along which it points.
    pub fn heading(&self) -> Point {
        self.heading.into()
    }

    /// How far it rolls, in radians. It is positive in a turn from x towards y.
    pub fn bank(&self) -> f32 {
        self.bank
    }

    /// Applies a force, cut to its maximum, for this long. A force that is not finite counts as none.
    pub fn step(&mut self, force: Point, seconds: f32) {
        let Build { mass, max_force, max_speed, damping, .. } = self.build;
        let force = Vec2::from(force).clamp_length_max(max_force.max(0.0));
        let force = if force.is_finite() { force } else { Vec2::ZERO };
        let velocity = (self.velocity + force / mass * seconds) / (1.0 + damping * seconds);
        if seconds > 0.0 && velocity.is_finite() {
            self.velocity = velocity.clamp_length_max(max_speed.max(0.0));
            self.position += self.velocity * seconds;
            self.lean(force, seconds);
        }
    }

    fn lean(&mut self, force: Vec2, seconds: f32) {
        /// The share of the angle to its velocity that the heading turns through in a second. The bank is half as quick.
        const EASING: f32 = 9.0;
        let Build { max_force, max_speed, turn_rate, max_bank, .. } = self.build;
        let ease = (EASING * seconds).min(1.0);
        // When it hovers, its velocity points anywhere, and following that would make it twitch.
        let pace = (4.0 * self.speed() / max_speed).min(1.0);
        let off_course = libm::atan2f(self.heading.perp_dot(self.velocity), self.heading.dot(self.velocity));
        let turn = (off_course.abs() * ease * pace).min(turn_rate * seconds).copysign(off_course);
        self.heading = Vec2::from_angle(turn).rotate(self.heading).normalize_or(self.heading);
        let sideways = self.heading.perp_dot(force) / max_force.max(f32::MIN_POSITIVE);
        self.bank += (sideways * pace * max_bank - self.bank) * ease / 2.0;
    }
}

/// An infinite limit is saved as none, since JSON has no infinity.
#[cfg(feature = "serde")]
mod limit {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(&limit: &f32, serializer: S) -> Result<S::Ok, S::Error> {
        Some(limit).filter(|&limit| limit != f32::INFINITY).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
        Ok(Option::deserialize(deserializer)?.unwrap_or(f32::INFINITY))
    }
}

#[cfg(feature = "serde")]
mod as_point {
    use glam::Vec2;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(vector: &Vec2, serializer: S) -> Result<S::Ok, S::Error> {
        vector.to_array().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec2, D::Error> {
        crate::Point::deserialize(deserializer).map(Vec2::from)
    }
}
