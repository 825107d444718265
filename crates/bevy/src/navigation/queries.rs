//! Questions that systems can ask of the level.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use hivestate_nav::{NavWorld, Pathfinder};

use super::errors::more_than_zero;
use super::level::{SIGHT, STOREY, add_mesh};
use super::placement::{flatten, raise};
use super::{Level, Walker};
use crate::Plane;

/// Answers questions about the level, as it was when the [`NavigationSystems`](super::NavigationSystems) last ran.
///
/// Points are in the world. The coordinate that is not in the plane is ignored, and an answer has that of the first point.
#[derive(SystemParam)]
pub struct Navigation<'w, 's> {
    level: Res<'w, Level>,
    plane: Res<'w, Plane>,
    scratch: Local<'s, Scratch>,
}

/// What one system keeps between its questions.
#[derive(Default)]
pub struct Scratch {
    pathfinder: Pathfinder,
    /// A copy of the world with meshes for radii that no walker has, and how many changes the level had had by then.
    copy: Option<(NavWorld, u64)>,
}

/// The shortest way between two points.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// The start, each bend, both ends of each link, and the end.
    pub points: Vec<Vec3>,
    /// The distance along it, in which each link counts as its cost.
    pub length: f32,
    /// Whether it leads all the way. If not, it gets as near as it can.
    pub is_complete: bool,
}

impl Navigation<'_, '_> {
    /// Whether no wall, obstacle, shut door or edge of the floor is between two points. Gaps and walkers hide nothing.
    pub fn can_see(&self, from: Vec3, to: Vec3) -> bool {
        let [from, to] = [from, to].map(|end| flatten(*self.plane, end).to_array());
        self.level.crowd.world().mesh(STOREY, SIGHT).is_some_and(|mesh| mesh.is_clear(from, to))
    }

    /// The path that a walker of this radius and these abilities would take. An end that is off the floor is moved onto it.
    ///
    /// There is none if the walker fits nowhere, if its radius is not above 0, or if a number is not finite. If no entity
    /// walks with this radius, a mesh is built for the purpose, and again after each change to the level.
    pub fn path(&mut self, walker: &Walker, from: Vec3, to: Vec3) -> Option<Path> {
        let plane = *self.plane;
        let Scratch { pathfinder, copy } = &mut *self.scratch;
        let world = world_for(walker.radius, &self.level, copy)?;
        let [start, goal] = [from, to].map(|end| flatten(plane, end).to_array());
        let path = pathfinder.find_in(world, start, goal, walker.traveller())?;
        let is_by_the_floor =
            world.mesh(STOREY, walker.radius)?.nearest_within(goal, walker.reach()).is_some();
        Some(Path {
            points: path.points().map(|point| raise(plane, point.into(), from)).collect(),
            length: path.length() as f32,
            is_complete: path.is_complete() && is_by_the_floor,
        })
    }

    /// The nearest point where a walker of this radius can stand. There is none in the same cases as for a [`path`](Self::path).
    pub fn nearest(&mut self, walker: &Walker, point: Vec3) -> Option<Vec3> {
        let world = world_for(walker.radius, &self.level, &mut self.scratch.copy)?;
        let nearest = world.mesh(STOREY, walker.radius)?.nearest(flatten(*self.plane, point).into())?;
        Some(raise(*self.plane, nearest.into(), point))
    }
}

/// A world that has a mesh for this radius.
fn world_for<'a>(
    radius: f32,
    level: &'a Level,
    copy: &'a mut Option<(NavWorld, u64)>,
) -> Option<&'a NavWorld> {
    // The mesh of no radius is for sight, and leads over gaps.
    more_than_zero("radius", radius).ok()?;
    copy.take_if(|(_, changes)| *changes != level.changes);
    let world = level.crowd.world();
    if world.mesh(STOREY, radius).is_some() {
        return Some(world);
    }
    let (world, _) = copy.get_or_insert_with(|| (world.clone(), level.changes));
    if world.mesh(STOREY, radius).is_none() {
        add_mesh(world, &level.floors.to_walk_on(), radius).ok()?;
    }
    Some(world)
}
