//! Bodies that the game moves itself.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::Time;
use bevy_transform::components::Transform;
use hivestate_nav::{BodyId, NavError};

use super::errors::{Errors, more_than_zero};
use super::placement::Placements;
use super::{Level, Walker};

/// A circle that the game moves itself, such as a player. Walkers swerve around it and make way for it.
///
/// Paths and sight take no notice of it, so make anything that plugs a way an [`Obstacle`](super::Obstacle).
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Body {
    /// In units of the world, whatever the entity's scale.
    pub radius: f32,
}

impl Body {
    /// A body of this radius.
    pub fn new(radius: f32) -> Self {
        Self { radius }
    }
}

pub(super) struct PlacedBody {
    pub position: Vec2,
    pub radius: f32,
    id: BodyId,
}

pub(super) fn update(
    bodies: Query<(Entity, &Body, Has<Walker>)>,
    placements: Placements,
    time: Res<Time>,
    mut level: ResMut<Level>,
    mut errors: Errors,
) {
    errors.retain(|entity| bodies.contains(entity));
    let gone: Vec<Entity> = level.bodies.keys().copied().filter(|&entity| !bodies.contains(entity)).collect();
    for entity in gone {
        level.remove_body(entity);
    }
    for (entity, body, is_walker) in &bodies {
        let result = position_of(entity, body, is_walker, &placements).and_then(|position| {
            level
                .place_body(entity, body.radius, position, time.delta_secs())
                .map_err(|error| error.to_string())
        });
        if errors.check(entity, "Body", result).is_none() {
            level.remove_body(entity);
        }
    }
}

fn position_of(
    entity: Entity,
    body: &Body,
    is_walker: bool,
    placements: &Placements,
) -> Result<Vec2, String> {
    if is_walker {
        return Err("it is a `Walker` too, which would run from its own body".into());
    }
    more_than_zero("radius", body.radius)?;
    placements.finite_position(entity)
}

impl Level {
    fn place_body(
        &mut self,
        entity: Entity,
        radius: f32,
        position: Vec2,
        seconds: f32,
    ) -> Result<(), NavError> {
        if let Some(placed) = self.bodies.get_mut(&entity).filter(|placed| placed.radius == radius) {
            let velocity = if seconds > 0.0 { (position - placed.position) / seconds } else { Vec2::ZERO };
            placed.position = position;
            return self.crowd.move_body(placed.id, position.to_array(), velocity.into());
        }
        self.remove_body(entity);
        let id = self.crowd.add_body(position.to_array(), radius)?;
        self.bodies.insert(entity, PlacedBody { position, radius, id });
        Ok(())
    }

    fn remove_body(&mut self, entity: Entity) {
        if let Some(placed) = self.bodies.remove(&entity) {
            self.crowd.remove_body(placed.id).expect("a body's handle is dropped with it");
        }
    }
}
