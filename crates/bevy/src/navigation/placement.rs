//! Where an entity is in the plane, with its ancestors' transforms counted.
//!
//! `GlobalTransform` is a frame behind, and is never filled in without the `TransformPlugin`, so it is not used.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine2, Affine3A, Vec2, Vec3};
use bevy_transform::components::Transform;

use crate::Plane;

#[derive(SystemParam)]
pub(super) struct Placements<'w, 's> {
    pub plane: Res<'w, Plane>,
    transforms: Query<'w, 's, &'static Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Placements<'_, '_> {
    /// What takes the entity's own points of the plane to those of the world.
    pub fn of(&self, entity: Entity) -> Affine2 {
        let global = self.global(entity).unwrap_or_default();
        let axis =
            |axis: Vec2| flatten(*self.plane, global.transform_vector3(raise(*self.plane, axis, Vec3::ZERO)));
        Affine2::from_cols(axis(Vec2::X), axis(Vec2::Y), flatten(*self.plane, global.translation.into()))
    }

    /// Where the entity is, if it has a transform.
    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        Some(flatten(*self.plane, self.global(entity)?.translation.into()))
    }

    /// The same, or why it cannot be used.
    pub fn finite_position(&self, entity: Entity) -> Result<Vec2, String> {
        let position = self.position(entity).ok_or("it has no `Transform`")?;
        if position.is_finite() { Ok(position) } else { Err(NOT_FINITE.into()) }
    }

    pub fn around(&self, entity: Entity) -> Affine3A {
        around(entity, &self.parents, &self.transforms)
    }

    fn global(&self, entity: Entity) -> Option<Affine3A> {
        Some(self.around(entity) * self.transforms.get(entity).ok()?.compute_affine())
    }
}

pub(super) const NOT_FINITE: &str =
    "its `Transform`, or that of an ancestor, has a number that is not finite";

/// The transform of an entity's parent in the world. An ancestor with no `Transform` moves nothing.
pub(super) fn around(entity: Entity, parents: &Query<&ChildOf>, transforms: &Query<&Transform>) -> Affine3A {
    let ancestors = parents.iter_ancestors(entity).filter_map(|ancestor| transforms.get(ancestor).ok());
    ancestors.fold(Affine3A::IDENTITY, |inner, outer| outer.compute_affine() * inner)
}

pub(super) fn flatten(plane: Plane, position: Vec3) -> Vec2 {
    plane.to_point(position).into()
}

/// A point of the plane in space, as high as `level_with`.
pub(super) fn raise(plane: Plane, point: Vec2, level_with: Vec3) -> Vec3 {
    plane.to_world(point.into(), plane.height(level_with))
}
