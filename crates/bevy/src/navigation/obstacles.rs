//! Obstacles and doors.

use bevy_ecs::prelude::*;
use bevy_math::Affine2;
use bevy_transform::components::Transform;
use hivestate_nav::{NavError, NavWorld, ObstacleId, Polygon};

use super::errors::Errors;
use super::level::STOREY;
use super::placement::Placements;
use super::{Level, Outline};

/// Something that blocks walkers and sight. It may be moved, turned and scaled, which cuts anew the triangles under it.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Obstacle {
    /// Its shape.
    pub outline: Outline,
}

impl Obstacle {
    /// An obstacle of this shape.
    pub fn new(outline: impl Into<Outline>) -> Self {
        Self { outline: outline.into() }
    }
}

/// Makes the entity's [`Obstacle`] a door. Opening and shutting it cuts no triangles.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Door {
    /// It blocks walkers and sight.
    #[default]
    Shut,
    /// It blocks nothing.
    Open,
}

pub(super) struct PlacedObstacle {
    placement: Affine2,
    /// An obstacle with a mistake has none.
    pub shape: Option<Polygon>,
    pub door: Option<Door>,
    id: Option<ObstacleId>,
}

/// What the world has to be told.
#[derive(Default)]
struct Edits {
    removed: Vec<ObstacleId>,
    added: Vec<(Entity, Polygon, Option<Door>)>,
    swung: Vec<(ObstacleId, Option<Door>)>,
}

pub(super) fn update(
    obstacles: Query<(Entity, Ref<Obstacle>, Option<&Door>)>,
    doors: Query<(Entity, Has<Obstacle>), With<Door>>,
    placements: Placements,
    mut level: ResMut<Level>,
    mut errors: Errors,
) {
    errors.retain(|entity| obstacles.contains(entity) || doors.contains(entity));
    for (entity, has_obstacle) in &doors {
        let shape = if has_obstacle { Ok(()) } else { Err("it has no `Obstacle` to give it a shape".into()) };
        errors.check(entity, "Door", shape);
    }

    let mut edits = Edits::default();
    let gone = level.obstacles.extract_if(.., |&entity, _| !obstacles.contains(entity));
    edits.removed.extend(gone.filter_map(|(_, obstacle)| obstacle.id));
    for (entity, obstacle, door) in &obstacles {
        let placement = placements.of(entity);
        let door = door.copied();
        let new = PlacedObstacle { placement: Affine2::NAN, shape: None, door, id: None };
        let placed = level.obstacles.entry(entity).or_insert(new);
        if obstacle.is_changed() || placed.placement != placement {
            placed.placement = placement;
            let shape = errors.check(entity, "Obstacle", obstacle.outline.placed(placement, "its outline"));
            if shape != placed.shape {
                edits.removed.extend(placed.id.take());
                edits.added.extend(shape.clone().map(|shape| (entity, shape, door)));
                placed.shape = shape;
            }
        }
        if placed.door != door {
            placed.door = door;
            edits.swung.extend(placed.id.map(|id| (id, door)));
        }
    }
    if edits.removed.is_empty() && edits.added.is_empty() && edits.swung.is_empty() {
        return;
    }

    let results = level.change(|world| edits.apply(world));
    for ((entity, ..), result) in edits.added.into_iter().zip(results) {
        let Some(placed) = level.obstacles.get_mut(&entity) else { continue };
        placed.id = errors.check(entity, "Obstacle", result.map_err(|error| error.to_string()));
        if placed.id.is_none() {
            placed.shape = None;
        }
    }
}

impl Edits {
    /// Gives the result for each added obstacle.
    fn apply(&self, world: &mut NavWorld) -> Vec<Result<ObstacleId, NavError>> {
        for &id in &self.removed {
            if let Err(error) = world.remove_obstacle(id) {
                tracing::warn!(
                    "an obstacle is left open, since it could not be cut out of the mesh: {error}"
                );
                set_door(world, id, Some(Door::Open));
            }
        }
        for &(id, door) in &self.swung {
            set_door(world, id, door);
        }

        // All at once is far quicker. Only one by one tells which of them is at fault.
        let shapes = || self.added.iter().map(|(_, shape, _)| shape.clone());
        let results: Vec<_> = match world.add_obstacles(STOREY, shapes().collect()) {
            Ok(ids) => ids.into_iter().map(Ok).collect(),
            Err(_) => shapes().map(|shape| world.add_obstacle(STOREY, shape)).collect(),
        };
        for (&(.., door), &result) in self.added.iter().zip(&results) {
            if let Ok(id) = result {
                set_door(world, id, door);
            }
        }
        results
    }
}

fn set_door(world: &mut NavWorld, id: ObstacleId, door: Option<Door>) {
    world.set_open(id, door == Some(Door::Open)).expect("an obstacle's handle is dropped with it");
}
