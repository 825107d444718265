//! Bodies that the game moves itself, and that walkers keep clear of.

use glam::Vec2;

use super::Crowd;
use crate::Point;
use crate::error::NavError;
use crate::lattice::is_finite;
use crate::slots::Key;
use crate::world::{Location, NavWorld};

/// A body in a [`Crowd`] that the game moves itself, such as a player or a rolling barrel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct BodyId(Key);

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub(super) struct MovedBody {
    pub at: Location,
    pub velocity: Point,
    pub radius: f32,
}

impl MovedBody {
    pub fn checked(self, world: &NavWorld) -> Result<Self, NavError> {
        world.check_storey(self.at.storey)?;
        let squares = Vec2::from(self.velocity).length_squared() + self.radius * self.radius;
        if !(is_finite(self.at.point) && squares.is_finite()) {
            return Err(NavError::NotFinite);
        }
        if self.radius < 0.0 { Err(NavError::NegativeNumber) } else { Ok(self) }
    }
}

impl Crowd {
    /// Adds a round body of any radius, which may be off the mesh. Walkers swerve around it and never squeeze through it,
    /// and nothing pushes it. Paths take no notice of it, so make anything that plugs a way an obstacle instead.
    pub fn add_body(&mut self, at: impl Into<Location>, radius: f32) -> Result<BodyId, NavError> {
        let body = MovedBody { at: at.into(), velocity: [0.0; 2], radius }.checked(&self.world)?;
        Ok(BodyId(self.moved_bodies.insert(body)))
    }

    /// Says where a body is now. Walkers use its velocity, in units a second, to get out of its way in time.
    pub fn move_body(
        &mut self,
        id: BodyId,
        to: impl Into<Location>,
        velocity: Point,
    ) -> Result<(), NavError> {
        let body = self.moved_bodies.get_mut(id.0).ok_or(NavError::Stale)?;
        *body = MovedBody { at: to.into(), velocity, ..*body }.checked(&self.world)?;
        Ok(())
    }

    /// Takes a body away for good.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), NavError> {
        self.moved_bodies.remove(id.0).map(drop).ok_or(NavError::Stale)
    }
}
