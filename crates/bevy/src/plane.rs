//! The ground, on which brains and walkers think in two dimensions.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::Reflect;

/// The two axes of the world that make the ground. A brain's points lie in this plane.
///
/// It is a resource. The default suits a 2D game, and a 3D game inserts `Plane::XZ`.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource, Clone)]
pub enum Plane {
    /// A point is the world's `x` and `y`, and the height is `z`.
    #[default]
    XY,
    /// A point is the world's `x` and `z`, and the height is `y`.
    XZ,
}

impl Plane {
    /// The point on the ground below or above a position.
    #[inline]
    pub fn to_point(self, position: Vec3) -> [f32; 2] {
        match self {
            Self::XY => [position.x, position.y],
            Self::XZ => [position.x, position.z],
        }
    }

    /// The position at this height above a point.
    #[inline]
    pub fn to_world(self, point: [f32; 2], height: f32) -> Vec3 {
        match self {
            Self::XY => Vec3::new(point[0], point[1], height),
            Self::XZ => Vec3::new(point[0], height, point[1]),
        }
    }

    /// How far a position is above the ground.
    #[inline]
    pub fn height(self, position: Vec3) -> f32 {
        match self {
            Self::XY => position.z,
            Self::XZ => position.y,
        }
    }
}
