//! Walkers that are always on their way, each to a goal of its own, and timed changes to their world.

use std::collections::BTreeMap;
use std::sync::Arc;

use hivestate_nav::{
    Crowd, Floor, Gait, NavError, NavMesh, NavWorld, ObstacleId, Point, Polygon, Progress, WalkerId,
};
use hivestate_sim::Dice;

use super::{RADIUS, check, shapes};
use crate::{Outcome, measure};

const WALKERS: usize = 200;
const SPEED: f32 = 5.0;
const STEP: f32 = 1.0 / 30.0;
const STEPS_BETWEEN_CHANGES: usize = 10;

pub struct Cost {
    /// For the change, the new paths and the step after it.
    pub seconds: f64,
    /// The place and the goal of each walker that came out of it with another path.
    pub replanned: Vec<[Point; 2]>,
}

pub struct Scene {
    /// Whether the paths after each change are held to those of a mesh that is built from scratch.
    pub checks_paths: bool,
    bare: Arc<NavMesh>,
    /// A point of the largest region.
    inside: Point,
    crowd: Crowd,
    goals: BTreeMap<WalkerId, Point>,
    obstacles: BTreeMap<ObstacleId, Polygon>,
    dice: Dice,
}

impl Scene {
    /// Every third door starts shut.
    pub fn new(mesh: NavMesh, doors: &[Polygon]) -> Outcome<Self> {
        let bare = Arc::new(mesh);
        let largest_region = bare.regions().max_by(|(one, _), (other, _)| one.total_cmp(other));
        let (_, inside) = largest_region.ok_or("there is no floor")?;
        let mut world = NavWorld::new(bare.clone());
        let ids = world.add_obstacles(0, doors.to_vec())?;
        for (index, &id) in ids.iter().enumerate() {
            world.set_open(id, index % 3 != 2)?;
        }
        let mut scene = Self {
            checks_paths: false,
            bare,
            inside,
            crowd: Crowd::in_world(world),
            goals: BTreeMap::new(),
            obstacles: ids.into_iter().zip(doors.iter().cloned()).collect(),
            dice: Dice::new(1, "changes", 0),
        };
        for _ in 0..WALKERS {
            let start = scene.anywhere();
            let walker = scene.crowd.add(start, Gait::new(SPEED)).ok_or("there is no floor")?;
            scene.goals.insert(walker, start);
        }
        scene.walk_on();
        Ok(scene)
    }

    fn anywhere(&mut self) -> Point {
        let draws = [self.dice.unit(), self.dice.unit(), self.dice.unit()];
        self.bare.random_reachable(self.inside, draws).unwrap_or(self.inside)
    }

    fn walk_on(&mut self) {
        let mut walkers: Vec<WalkerId> = self.goals.keys().copied().collect();
        walkers.retain(|&walker| matches!(self.crowd.progress(walker), Progress::Idle | Progress::Arrived));
        for walker in walkers {
            let goal = self.anywhere();
            self.goals.insert(walker, goal);
            self.crowd.stop(walker);
            self.crowd.move_to(walker, goal, 0.0);
        }
        for _ in 0..STEPS_BETWEEN_CHANGES {
            self.crowd.step(STEP);
        }
    }

    /// Each from where its walker is.
    pub fn paths(&self) -> Vec<Vec<Point>> {
        let path = |&walker: &WalkerId| {
            std::iter::once(self.crowd.position(walker)).chain(self.crowd.path(walker)).collect()
        };
        self.goals.keys().map(path).collect()
    }

    /// Where a walker's centre can be, from the polygons alone.
    pub fn floor_now(&self) -> Floor {
        let shut = self.obstacles.iter().filter(|&(&id, _)| !self.is_open(id));
        let grown = shut.map(|(_, shape)| shapes::grown(shape, RADIUS));
        Floor::new(self.bare.triangles().map(Polygon::from).collect(), grown.collect())
    }

    pub fn doors(&self) -> Vec<ObstacleId> {
        self.obstacles.keys().copied().collect()
    }

    pub fn is_open(&self, door: ObstacleId) -> bool {
        self.crowd.world().is_open(door) == Some(true)
    }

    pub fn time_a_step(&mut self) -> f64 {
        measure::quickest(STEPS_BETWEEN_CHANGES, || self.crowd.step(STEP)).1
    }

    pub fn set_open(&mut self, door: ObstacleId, is_open: bool) -> Outcome<Cost> {
        let ((), change) = self.start_change(|world| world.set_open(door, is_open))?;
        self.finish(change)
    }

    /// It lands on some walker's path.
    pub fn add_crate(&mut self) -> Outcome<(ObstacleId, Cost)> {
        let shape = shapes::crate_on(&self.paths(), &mut self.dice);
        let (id, change) = self.start_change(|world| world.add_obstacle(0, shape.clone()))?;
        self.obstacles.insert(id, shape);
        Ok((id, self.finish(change)?))
    }

    pub fn remove(&mut self, id: ObstacleId) -> Outcome<Cost> {
        let ((), change) = self.start_change(|world| world.remove_obstacle(id))?;
        self.obstacles.remove(&id);
        self.finish(change)
    }

    fn start_change<T>(
        &mut self,
        edit: impl FnOnce(&mut NavWorld) -> Result<T, NavError>,
    ) -> Outcome<(T, Change)> {
        let before = self.paths();
        let (result, seconds) = measure::seconds(|| self.crowd.change(edit));
        let after = self.paths();
        let ((), step_seconds) = measure::seconds(|| self.crowd.step(STEP));
        Ok((result?, Change { before, after, seconds: seconds + step_seconds }))
    }

    fn finish(&mut self, Change { before, after, seconds }: Change) -> Outcome<Cost> {
        if self.checks_paths {
            let from_scratch = NavMesh::new(&self.floor_now(), 0.0)?;
            for ((old, new), &goal) in before.iter().zip(&after).zip(self.goals.values()) {
                check::path(&from_scratch, new, goal, old != new)?;
            }
        }
        let walkers = before.iter().zip(&after).zip(self.goals.values());
        let replanned =
            walkers.filter(|((old, new), _)| old != new).map(|((_, new), &goal)| [new[0], goal]).collect();
        self.walk_on();
        Ok(Cost { seconds, replanned })
    }
}

/// The walkers' paths on both sides of a change, and what it took.
struct Change {
    before: Vec<Vec<Point>>,
    after: Vec<Vec<Point>>,
    seconds: f64,
}
