//! Shares a boid's force out among behaviours.

use glam::Vec2;

use crate::{Boid, Point};

/// Adds forces up in order of importance. Each gets what the earlier ones have left of the boid's maximum.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Budget {
    total: Vec2,
    left: f32,
}

impl Budget {
    /// All the force that a boid has.
    pub fn of(boid: &Boid) -> Self {
        Self { total: Vec2::ZERO, left: boid.build.max_force.max(0.0) }
    }

    /// Adds a force times its weight, or as much of it as is left. One that is not finite is passed over.
    pub fn spend(self, force: Point, weight: f32) -> Self {
        let granted = (Vec2::from(force) * weight).clamp_length_max(self.left);
        if !granted.is_finite() {
            return self;
        }
        Self { total: self.total + granted, left: (self.left - granted.length()).max(0.0) }
    }

    /// The force to give to [`Boid::step`].
    pub fn total(self) -> Point {
        self.total.into()
    }
}
