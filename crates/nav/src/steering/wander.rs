//! Aimless flight in smooth curves.

use glam::Vec2;

use super::towards_velocity;
use crate::{Boid, Point};

/// Flies on at a cruise, with a rudder that drifts at random. Keep one for each boid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Wander {
    /// From -1 to 1.
    rudder: f32,
}

impl Wander {
    /// The force for one step. `draw` is a fresh uniform random number from 0 to 1.
    pub fn force(&mut self, boid: &Boid, draw: f32, seconds: f32) -> Point {
        const DRIFT: f32 = 4.0;
        const FULL_RUDDER_RADIANS: f32 = 0.45;
        const CRUISE: f32 = 0.7;
        // A random walk spreads with the root of the time, so this curves alike at any length of step.
        let rudder = self.rudder + (draw - 0.5) * DRIFT * seconds.sqrt();
        self.rudder = if rudder.is_finite() { rudder.clamp(-1.0, 1.0) } else { 0.0 };
        let course = Vec2::from_angle(self.rudder * FULL_RUDDER_RADIANS).rotate(boid.heading);
        towards_velocity(boid, course * boid.build.max_speed * CRUISE)
    }
}
