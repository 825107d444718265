//! The crowd and its world, and which entity stands for what in them.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use hivestate_nav::{Crowd, MeshError, NavError, NavMesh, NavWorld};

use super::bodies::PlacedBody;
use super::floors::Shapes;
use super::links::PlacedLink;
use super::obstacles::PlacedObstacle;
use super::walkers::PlacedWalker;

/// All floors are one storey of the world.
pub(super) const STOREY: u32 = 0;
/// The mesh of this radius answers what can be seen.
pub(super) const SIGHT: f32 = 0.0;

#[derive(Resource)]
pub(crate) struct Level {
    pub(super) crowd: Crowd,
    pub(super) floors: Shapes,
    /// The ground with no walls or gaps.
    bare_ground: NavMesh,
    /// The walkers' radii that have been asked for, and whether their mesh could be built.
    radii: Vec<(f32, Result<(), NavError>)>,
    /// Counts the times that the meshes have been built.
    pub(super) builds: u64,
    /// Counts those and all other changes to the world.
    pub(super) changes: u64,
    pub(super) obstacles: BTreeMap<Entity, PlacedObstacle>,
    pub(super) links: BTreeMap<Entity, PlacedLink>,
    pub(super) bodies: BTreeMap<Entity, PlacedBody>,
    pub(super) walkers: BTreeMap<Entity, PlacedWalker>,
}

impl Default for Level {
    fn default() -> Self {
        let nothing =
            NavMesh::new(&hivestate_nav::Floor::default(), SIGHT).expect("an empty floor has no flaws");
        Self {
            crowd: Crowd::in_world(NavWorld::new(nothing.clone())),
            floors: Shapes::default(),
            bare_ground: nothing,
            radii: Vec::new(),
            builds: 0,
            changes: 0,
            obstacles: BTreeMap::new(),
            links: BTreeMap::new(),
            bodies: BTreeMap::new(),
            walkers: BTreeMap::new(),
        }
    }
}

impl Level {
    /// Replaces the world under the walkers. The systems of obstacles and links then find theirs missing, and add them again.
    pub(super) fn build(&mut self, floors: Shapes) -> Result<(), MeshError> {
        let bare_ground = NavMesh::new(&hivestate_nav::Floor::new(floors.ground.clone(), Vec::new()), SIGHT)?;
        let to_see_over = hivestate_nav::Floor::new(floors.ground.clone(), floors.walls.clone());
        let mut world = NavWorld::new(NavMesh::new(&to_see_over, SIGHT)?);
        let floor = floors.to_walk_on();
        self.radii.clear();
        for radius in self.radii_in_use() {
            self.radii.push((radius, add_mesh(&mut world, &floor, radius)));
        }
        self.change(|old| *old = world);
        self.floors = floors;
        self.bare_ground = bare_ground;
        self.builds += 1;
        self.obstacles.clear();
        self.links.clear();
        Ok(())
    }

    pub(super) fn change<T>(&mut self, edit: impl FnOnce(&mut NavWorld) -> T) -> T {
        self.changes += 1;
        self.crowd.change(edit)
    }

    /// Builds the mesh for walkers of this radius, unless that has been tried.
    pub(super) fn provide_for(&mut self, radius: f32) -> Result<(), NavError> {
        if let Some(&(_, result)) = self.radii.iter().find(|(known, _)| *known == radius) {
            return result;
        }
        let floor = self.floors.to_walk_on();
        let result = self.change(|world| add_mesh(world, &floor, radius));
        self.radii.push((radius, result));
        result
    }

    /// A world cannot give up a mesh, so a walker that keeps growing would fill the memory unless all are built anew.
    pub(super) fn has_many_unused_meshes(&self) -> bool {
        const MOST_UNUSED: usize = 8;
        let built = self.radii.iter().filter(|(_, result)| result.is_ok()).count();
        built > MOST_UNUSED && built > MOST_UNUSED + self.radii_in_use().len()
    }

    /// Whether any part of a circle is over the ground. Walls, gaps and obstacles make no difference.
    pub(super) fn has_ground_at(&self, position: Vec2, radius: f32) -> bool {
        self.bare_ground.nearest_within(position.into(), radius).is_some()
    }

    fn radii_in_use(&self) -> Vec<f32> {
        let mut radii: Vec<f32> = self.crowd.walkers().map(|(_, walker)| walker.traveller.radius).collect();
        radii.sort_by(f32::total_cmp);
        radii.dedup();
        radii
    }
}

pub(super) fn add_mesh(
    world: &mut NavWorld,
    floor: &hivestate_nav::Floor,
    radius: f32,
) -> Result<(), NavError> {
    world.add_mesh(STOREY, NavMesh::new(floor, radius)?)
}
