//! Steering behaviours, after Craig Reynolds (1999). Each gives the force with which a [`Boid`] would do one thing.
//! A [`Budget`] combines them, the most important first.
//!
//! ```
//! use hivestate_nav::steering::{Budget, arrive, separation};
//! use hivestate_nav::{Boid, Build};
//!
//! let mut bee = Boid::new(Build::default(), [0.0, 0.0], [1.0, 0.0]);
//! let other = [10.0, 0.5];
//! for _ in 0..300 {
//!     let keep_apart = separation(&bee, [other], 3.0);
//!     let get_there = arrive(&bee, [30.0, 0.0]);
//!     let force = Budget::of(&bee).spend(keep_apart, 1.0).spend(get_there, 1.0);
//!     bee.step(force.total(), 1.0 / 30.0);
//! }
//! assert!((bee.position()[0] - 30.0).abs() < 0.01);
//! ```

mod budget;
mod flocking;
mod formation;
mod legs;
mod obstacles;
mod path;
mod swerving;
mod targets;
mod wander;

use glam::Vec2;

use crate::{Boid, Point};
pub use budget::Budget;
pub use flocking::{alignment, cohesion, separation};
pub use formation::OffsetPursuit;
pub use obstacles::{avoid_obstacles, avoid_walls};
pub use path::FollowPath;
pub use targets::{arrive, evade, flee, pursue, seek};
pub use wander::Wander;

/// The force that brings a boid to this velocity and holds it there against drag.
fn towards_velocity(boid: &Boid, wanted: Vec2) -> Point {
    let acceleration = (wanted - boid.velocity) / boid.build.response;
    let drag = wanted * boid.build.damping;
    ((acceleration + drag) * boid.build.mass).into()
}

/// The most that a boid can accelerate.
fn acceleration_of(boid: &Boid) -> f32 {
    (boid.build.max_force / boid.build.mass).max(0.0)
}

/// The speed from which a boid stops within this distance. It brakes with half of its force, and steers with the rest.
fn braking_speed(boid: &Boid, distance: f32) -> f32 {
    (acceleration_of(boid) * distance.max(0.0)).sqrt()
}
