//! The components of a walker.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use hivestate_nav::Traveller;

use super::errors::{more_than_zero, zero_or_more};

/// An entity that walks to its [`Destination`] by the shortest path, and keeps out of the way of others.
///
/// Only the translation of its `Transform` is written, and only in the plane. Write that yourself to teleport it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Destination, Progress, WalkerVelocity)]
#[non_exhaustive]
pub struct Walker {
    /// In units of the world, whatever the entity's scale. Each radius needs a mesh, so a few are better than many.
    pub radius: f32,
    /// Its top speed, in units a second.
    pub speed: f32,
    /// How hard it speeds up and brakes, in units a second squared. With `None`, either takes a fifth of a second.
    pub acceleration: Option<f32>,
    /// How far short of the end of its path it stops.
    pub stopping_distance: f32,
    /// One bit for each thing that it can do, which a [`Link`](super::Link) may need. The game gives the bits their meaning.
    pub abilities: u32,
}

impl Walker {
    /// A walker with no abilities, which goes all the way to its destination.
    pub fn new(radius: f32, speed: f32) -> Self {
        Self { radius, speed, acceleration: None, stopping_distance: 0.0, abilities: 0 }
    }

    /// Sets its [`acceleration`](Self::acceleration).
    #[must_use]
    pub fn with_acceleration(self, acceleration: f32) -> Self {
        Self { acceleration: Some(acceleration), ..self }
    }

    /// Sets its [`stopping_distance`](Self::stopping_distance).
    #[must_use]
    pub fn with_stopping_distance(self, stopping_distance: f32) -> Self {
        Self { stopping_distance, ..self }
    }

    /// Adds these [`abilities`](Self::abilities).
    #[must_use]
    pub fn able_to(self, abilities: u32) -> Self {
        Self { abilities: self.abilities | abilities, ..self }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        more_than_zero("radius", self.radius)?;
        zero_or_more("speed", self.speed)?;
        zero_or_more("stopping_distance", self.stopping_distance)?;
        self.acceleration.map_or(Ok(()), |acceleration| more_than_zero("acceleration", acceleration))
    }

    /// A destination counts as reached if the walker can stand this near to it. In the corner of a room, it takes 1.41 radii.
    pub(super) fn reach(&self) -> f32 {
        self.stopping_distance + 1.5 * self.radius
    }

    pub(super) fn traveller(&self) -> Traveller {
        Traveller::new(self.radius).able_to(self.abilities)
    }
}

/// Where a [`Walker`] is sent. It is cheap to set on every frame.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Destination {
    /// It brakes and stands, but still makes way for others.
    #[default]
    None,
    /// A point of the world. The coordinate that is not in the plane is ignored.
    Point(Vec3),
    /// Wherever this entity is at each moment.
    Entity(Entity),
}

/// How a [`Walker`] is getting on. It is marked as changed only when it differs.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It has no destination.
    #[default]
    Idle,
    /// It is on its way.
    Moving,
    /// It is at its destination, or as near as its radius and its stopping distance allow.
    Arrived,
    /// Others are in its way. It goes on trying.
    Blocked,
    /// It has gone as near as it can to a destination that is out of reach, or the entity that it followed is gone.
    /// It goes on by itself when a way opens.
    NoWay,
    /// It has come to a link, and is not yet across.
    AtLink,
    /// It is over no floor that it fits on, or its components have a mistake. It is not moved.
    OffFloor,
}

/// How fast a [`Walker`] is going, in units of the world a second. Use it to turn and animate the model.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct WalkerVelocity(pub Vec3);
