//! Ground to walk on.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_math::Affine2;
use bevy_transform::components::Transform;
use hivestate_nav::Polygon;

use super::errors::Errors;
use super::placement::Placements;
use super::{Level, Outline};

/// Ground to walk on, less its walls and its gaps. Floors that overlap or share an edge are one, and a wall or a gap cuts
/// through them all.
///
/// A change to any floor builds all meshes again. Make whatever moves or comes and goes an [`Obstacle`](super::Obstacle).
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Floor {
    /// The edge of the ground. It blocks sight, as the wall of a room does.
    pub outline: Outline,
    /// What stands on it for good. Walls may overlap.
    pub walls: Vec<Outline>,
    /// What can be seen across but not walked on, such as a moat.
    pub gaps: Vec<Outline>,
}

impl Floor {
    /// Ground with no walls or gaps.
    pub fn new(outline: impl Into<Outline>) -> Self {
        Self { outline: outline.into(), walls: Vec::new(), gaps: Vec::new() }
    }

    /// Adds a wall.
    #[must_use]
    pub fn with_wall(mut self, wall: impl Into<Outline>) -> Self {
        self.walls.push(wall.into());
        self
    }

    /// Adds a gap.
    #[must_use]
    pub fn with_gap(mut self, gap: impl Into<Outline>) -> Self {
        self.gaps.push(gap.into());
        self
    }

    fn placed(&self, placement: Affine2) -> Result<Shapes, String> {
        let place_all = |outlines: &[Outline], field: &str| -> Result<Vec<Polygon>, String> {
            let numbered = outlines.iter().enumerate();
            numbered
                .map(|(index, outline)| outline.placed(placement, &format!("`{field}[{index}]`")))
                .collect()
        };
        Ok(Shapes {
            ground: vec![self.outline.placed(placement, "its outline")?],
            walls: place_all(&self.walls, "walls")?,
            gaps: place_all(&self.gaps, "gaps")?,
        })
    }
}

/// The polygons of one floor or of all, in the world.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Shapes {
    pub ground: Vec<Polygon>,
    pub walls: Vec<Polygon>,
    pub gaps: Vec<Polygon>,
}

impl Shapes {
    pub(super) fn to_walk_on(&self) -> hivestate_nav::Floor {
        hivestate_nav::Floor::new(self.ground.clone(), [&self.walls[..], &self.gaps[..]].concat())
    }

    fn add(&mut self, other: &Self) {
        self.ground.extend_from_slice(&other.ground);
        self.walls.extend_from_slice(&other.walls);
        self.gaps.extend_from_slice(&other.gaps);
    }
}

pub(super) struct PlacedFloor {
    placement: Affine2,
    /// A floor with a mistake has none.
    shapes: Option<Shapes>,
}

pub(super) fn update(
    floors: Query<(Entity, Ref<Floor>)>,
    placements: Placements,
    mut placed: Local<BTreeMap<Entity, PlacedFloor>>,
    mut level: ResMut<Level>,
    mut errors: Errors,
) {
    errors.retain(|entity| floors.contains(entity));
    let count_before = placed.len();
    placed.retain(|&entity, _| floors.contains(entity));
    let has_lost_one = placed.len() < count_before;

    let mut changed = Vec::new();
    for (entity, floor) in &floors {
        let placement = placements.of(entity);
        let old = placed.get(&entity);
        if !floor.is_changed() && old.is_some_and(|old| old.placement == placement) {
            continue;
        }
        let shapes = errors.check(entity, "Floor", floor.placed(placement));
        if old.and_then(|old| old.shapes.as_ref()) != shapes.as_ref() {
            changed.push(entity);
        }
        placed.insert(entity, PlacedFloor { placement, shapes });
    }

    if changed.is_empty() && !has_lost_one && !level.has_many_unused_meshes() {
        return;
    }
    // The floors that have just changed are the likely cause of a failure. If it lasts without them, all are.
    let all = placed.keys().copied().collect();
    for suspects in [changed, all, Vec::new()] {
        let mut together = Shapes::default();
        for shapes in placed.values().filter_map(|floor| floor.shapes.as_ref()) {
            together.add(shapes);
        }
        let Err(error) = level.build(together) else { return };
        for entity in suspects {
            if placed.get_mut(&entity).and_then(|floor| floor.shapes.take()).is_some() {
                errors.report(entity, "Floor", error.to_string());
            }
        }
    }
}
