//! The saved form of a crowd. It holds no number of a triangle or a corner, since those depend on earlier edits.
//!
//! Every later release must read these fields, in this order, as version 1.

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Crowd;
use super::bodies::MovedBody;
use super::gait::Gait;
use super::onward::Stage;
use super::route::Route;
use super::state::Progress;
use super::walker::{Presence, Task, Walker};
use crate::Point;
use crate::error::NavError;
use crate::lattice::Node;
use crate::mesh::Spot;
use crate::slots::{Slot, Slots};
use crate::world::{Crossing, Location, NavWorld, Traveller, Version};

/// A node of the lattice of a walker's mesh. It is finer than a point.
type SavedNode = [i32; 2];

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SavedCrowd {
    version: Version,
    world: NavWorld,
    walkers: Vec<Slot<SavedWalker>>,
    bodies: Vec<Slot<MovedBody>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SavedWalker {
    presence: Presence,
    traveller: Traveller,
    gait: Gait,
    task: SavedTask,
    progress: Progress,
    at: Location,
    node: SavedNode,
    underfoot: Option<[SavedNode; 3]>,
    velocity: Point,
    facing: Point,
    gaze: Option<Point>,
    stalled: f32,
    waiting: f32,
    has_waited: bool,
    detour: f32,
    route: SavedRoute,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
enum SavedTask {
    Stand,
    Head(Point),
    Reach { goal: Location, within: f32 },
}

/// Its lists are in the order in which the walker comes to things.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SavedRoute {
    planned_for: Location,
    walk: Vec<SavedNode>,
    stages: Vec<SavedStage>,
    is_at_link: bool,
    is_direct: bool,
    steps_to_check: u8,
    missed: Option<SavedNode>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SavedStage {
    crossing: Crossing,
    walk: Vec<SavedNode>,
}

impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedCrowd {
            version: Version,
            world: self.world.clone(),
            walkers: self.walkers.to_places(|walker| SavedWalker::of(walker, &self.world)),
            bodies: self.moved_bodies.to_places(|&body| body),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Crowd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedCrowd { world, walkers, bodies, .. } = SavedCrowd::deserialize(deserializer)?;
        let walkers =
            Slots::from_places(walkers, "walker", |walker| walker.load(&world)).map_err(de::Error::custom)?;
        let moved_bodies =
            Slots::from_places(bodies, "body", |body| body.checked(&world)).map_err(de::Error::custom)?;
        Ok(Self { walkers, moved_bodies, ..Self::in_world(world) })
    }
}

impl SavedWalker {
    fn of(walker: &Walker, world: &NavWorld) -> Self {
        Self {
            presence: walker.presence,
            traveller: walker.traveller,
            gait: walker.gait,
            task: match walker.task {
                Task::Stand => SavedTask::Stand,
                Task::Head(direction) => SavedTask::Head(direction.into()),
                Task::Reach { goal, within } => SavedTask::Reach { goal, within },
            },
            progress: walker.progress,
            at: walker.state().location,
            node: save_node(walker.spot.node),
            underfoot: walker.underfoot(world).map(|vertices| vertices.map(save_node)),
            velocity: walker.velocity.into(),
            facing: walker.facing.into(),
            gaze: walker.gaze.map(Point::from),
            stalled: walker.stalled,
            waiting: walker.waiting,
            has_waited: walker.has_waited,
            detour: walker.detour,
            route: SavedRoute::of(&walker.route),
        }
    }

    fn load(self, world: &NavWorld) -> Result<Walker, NavError> {
        self.check_numbers()?;
        let mut walker = Walker {
            presence: self.presence,
            storey: self.at.storey,
            task: match self.task {
                SavedTask::Stand => Task::Stand,
                SavedTask::Head(direction) => Task::Head(direction.into()),
                SavedTask::Reach { goal, within } => Task::Reach { goal, within },
            },
            progress: self.progress,
            route: self.route.load(),
            spot: Spot { node: load_node(self.node), triangle: 0 },
            position: self.at.point.into(),
            velocity: self.velocity.into(),
            facing: self.facing.into(),
            gaze: self.gaze.map(Vec2::from),
            stalled: self.stalled,
            waiting: self.waiting,
            has_waited: self.has_waited,
            detour: self.detour,
            ..Walker::new(self.traveller, self.gait)
        };
        if walker.presence == Presence::OnFloor {
            let layer = world.layer(walker.storey, walker.traveller.radius).ok_or(NavError::NoMesh)?;
            let underfoot = self.underfoot.unwrap_or_default().map(load_node);
            let spot = world.layers[layer].mesh.mesh().locate_again(walker.spot.node, underfoot);
            match spot {
                Some(spot) => walker.stand_on(world, layer, spot),
                // Somebody has edited the save, as by adding an obstacle.
                None => walker.take_refuge(world, Some(walker.spot.node)),
            }
        }
        if walker.presence == Presence::OnLink && !walker.route.is_at_link() {
            return Err(NavError::NotAtLink);
        }
        Ok(walker)
    }

    fn check_numbers(&self) -> Result<(), NavError> {
        let mut points = vec![self.at.point, self.route.planned_for.point];
        let mut vectors = vec![self.velocity, self.facing, self.gaze.unwrap_or_default()];
        let mut numbers = vec![self.traveller.radius, self.stalled, self.waiting, self.detour];
        match self.task {
            SavedTask::Stand => {}
            SavedTask::Head(direction) => vectors.push(direction),
            SavedTask::Reach { goal, within } => {
                points.push(goal.point);
                numbers.push(within);
            }
        }
        for SavedStage { crossing, .. } in &self.route.stages {
            points.extend([crossing.from.point, crossing.to.point]);
            numbers.push(crossing.cost);
        }
        numbers.extend(points.as_flattened());
        numbers.extend(vectors.into_iter().map(|vector| Vec2::from(vector).length_squared()));
        if numbers.into_iter().all(f32::is_finite) { Ok(()) } else { Err(NavError::NotFinite) }
    }
}

impl SavedRoute {
    fn of(route: &Route) -> Self {
        let save_walk = |nodes: &[Node]| nodes.iter().rev().copied().map(save_node).collect();
        let save_stage = |stage: Stage| SavedStage { crossing: stage.crossing, walk: save_walk(stage.nodes) };
        Self {
            planned_for: route.planned_for,
            walk: save_walk(&route.nodes),
            stages: route.stages().map(save_stage).collect(),
            is_at_link: route.is_at_link(),
            is_direct: route.is_direct,
            steps_to_check: route.steps_to_check,
            missed: route.missed.map(save_node),
        }
    }

    fn load(self) -> Route {
        let load_walk = |nodes: Vec<SavedNode>| nodes.into_iter().rev().map(load_node);
        let mut route = Route::default();
        route.planned_for = self.planned_for;
        route.nodes = load_walk(self.walk).collect();
        route.is_direct = self.is_direct;
        route.steps_to_check = self.steps_to_check;
        route.missed = self.missed.map(load_node);
        route.measure();
        for stage in self.stages.into_iter().rev() {
            route.push_stage(stage.crossing, load_walk(stage.walk));
        }
        route.set_at_link(self.is_at_link);
        route
    }
}

fn save_node(node: Node) -> SavedNode {
    [node.x, node.y]
}

/// Only a damaged save has a node that is too far out for exact sums.
fn load_node([x, y]: SavedNode) -> Node {
    Node::towards(Node { x, y }.vector())
}
