//! Agents that follow paths and keep out of each other's way.

mod avoidance;
mod bodies;
mod changes;
mod cones;
mod gait;
mod onward;
mod orders;
mod route;
#[cfg(feature = "serde")]
mod saved;
mod shares;
mod state;
mod surroundings;
mod walker;

use std::sync::Arc;

use smallvec::SmallVec;

use crate::Point;
use crate::error::NavError;
use crate::lattice::Node;
use crate::nav_mesh::NavMesh;
use crate::path::Pathfinder;
use crate::slots::{Key, Slot, Slots};
use crate::world::{Crossing, Location, NavWorld, Traveller};
use avoidance::Encounter;
pub use bodies::BodyId;
use bodies::MovedBody;
pub use gait::Gait;
pub use orders::Order;
pub use state::{Progress, WalkerState};
use surroundings::{Body, Surroundings};
use walker::{Presence, Walker};

/// So many walkers go through each stage of an [`Encounter`] together.
const BATCH: usize = 16;

/// A walker of a [`Crowd`], and of its clones and saves. Once the walker is removed, it never stands for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct WalkerId(Key);

/// Walkers in a [`NavWorld`]. Each keeps to the mesh for its size, and their order makes no difference.
///
/// [`get`](Self::get) and [`order`](Self::order) say so if a walker has been removed. The methods that read one thing of a
/// walker, such as [`position`](Self::position), panic instead, as indexing a list does.
#[derive(Clone, Debug)]
pub struct Crowd {
    world: NavWorld,
    walkers: Slots<Walker>,
    moved_bodies: Slots<MovedBody>,
    surroundings: Surroundings,
    /// One for each share of the work, and never none.
    pathfinders: Vec<Pathfinder>,
    /// For each share, room for a batch.
    encounters: Vec<Vec<Encounter>>,
}

impl Crowd {
    /// An empty crowd in a world of this one mesh.
    pub fn new(mesh: Arc<NavMesh>) -> Self {
        Self::in_world(NavWorld::new(mesh))
    }

    /// An empty crowd.
    pub fn in_world(world: NavWorld) -> Self {
        Self {
            world,
            walkers: Slots::default(),
            moved_bodies: Slots::default(),
            surroundings: Surroundings::default(),
            pathfinders: vec![Pathfinder::default()],
            encounters: Vec::new(),
        }
    }

    /// The world that it walks in. [`change`](Self::change) edits it.
    pub fn world(&self) -> &NavWorld {
        &self.world
    }

    /// The world's first mesh, as it is now.
    pub fn mesh(&self) -> &Arc<NavMesh> {
        &self.world.layers[0].mesh
    }

    /// Adds a walker with no abilities at the nearest point of the first mesh, if there is one.
    pub fn add(&mut self, position: Point, gait: Gait) -> Option<WalkerId> {
        self.add_traveller(position, Traveller::new(self.mesh().radius()), gait).ok()
    }

    /// Adds a walker at the nearest point of the mesh for its storey and its radius.
    pub fn add_traveller(
        &mut self,
        at: impl Into<Location>,
        traveller: Traveller,
        gait: Gait,
    ) -> Result<WalkerId, NavError> {
        let mut walker = Walker::new(traveller, gait);
        walker.obey(&self.world, &mut self.pathfinders, Order::Place { at: at.into(), facing: [0.0; 2] })?;
        Ok(WalkerId(self.walkers.insert(walker)))
    }

    /// Takes a walker away for good. The next that is added uses its memory.
    pub fn remove(&mut self, id: WalkerId) -> Result<(), NavError> {
        self.walkers.remove(id.0).map(drop).ok_or(NavError::Stale)
    }

    /// A walker as it is now, unless it has been removed.
    pub fn get(&self, id: WalkerId) -> Option<WalkerState> {
        self.walkers.get(id.0).map(Walker::state)
    }

    /// All the walkers, lifted ones too.
    pub fn walkers(&self) -> impl Iterator<Item = (WalkerId, WalkerState)> {
        self.walkers.iter().map(|(key, walker)| (WalkerId(key), walker.state()))
    }

    /// Where a walker is on its storey.
    #[inline]
    pub fn position(&self, id: WalkerId) -> Point {
        self.walker(id).position.into()
    }

    /// A walker's velocity, in units a second.
    #[inline]
    pub fn velocity(&self, id: WalkerId) -> Point {
        self.walker(id).velocity.into()
    }

    /// The unit vector along which a walker looks.
    #[inline]
    pub fn facing(&self, id: WalkerId) -> Point {
        self.walker(id).facing.into()
    }

    /// How a walker is getting on with its order.
    #[inline]
    pub fn progress(&self, id: WalkerId) -> Progress {
        self.walker(id).progress
    }

    /// The path that is still ahead of a walker: its bends, both ends of each link, and its end.
    pub fn path(&self, id: WalkerId) -> impl Iterator<Item = Point> {
        let walker = self.walker(id);
        let to_point = |storey: u32, node: Node| {
            Some(self.world.mesh(storey, walker.traveller.radius)?.mesh().lattice.to_world(node))
        };
        let later = walker.route.stages().flat_map(move |stage| {
            let landing = stage.crossing.to;
            let walk = stage.nodes.iter().rev().filter_map(move |&node| to_point(landing.storey, node));
            std::iter::once(landing.point).chain(walk)
        });
        walker.route.ahead().filter_map(move |node| to_point(walker.storey, node)).chain(later)
    }

    /// The links on that path, starting with any that the walker is at or on.
    pub fn crossings(&self, id: WalkerId) -> impl Iterator<Item = Crossing> {
        self.walker(id).route.crossings()
    }

    /// Moves everybody on. Each phase ends for all walkers before the next starts.
    pub fn step(&mut self, seconds: f32) {
        if !(seconds.is_finite() && seconds > 0.0) {
            return;
        }
        let Self { world, walkers, moved_bodies, surroundings, pathfinders, encounters } = self;
        let places = walkers.places_mut();
        surroundings.bodies.resize(places.len(), Body::ABSENT);
        pathfinders.resize_with(shares::count(places.len()), Pathfinder::default);
        encounters.resize_with(pathfinders.len(), Vec::new);
        let share_size = places.len().div_ceil(pathfinders.len()).max(1);

        let bodies = surroundings.bodies.chunks_mut(share_size);
        let parts = places.chunks_mut(share_size).zip(bodies).zip(pathfinders.iter_mut());
        shares::for_each(parts, |((places, bodies), pathfinder)| {
            for (place, body) in places.iter_mut().zip(bodies) {
                *body = match on_floor(place) {
                    Some(walker) => {
                        walker.plan(world, pathfinder, seconds);
                        walker.body()
                    }
                    None => Body::ABSENT,
                };
            }
        });

        surroundings.refill(world, moved_bodies);

        let parts = places.chunks_mut(share_size).zip(encounters.iter_mut()).enumerate();
        shares::for_each(parts, |(part, (places, encounters))| {
            for (batch, places) in places.chunks_mut(BATCH).enumerate() {
                let first_id = (part * share_size + batch * BATCH) as u32;
                avoid_and_move(first_id, places, encounters, surroundings, world, seconds);
            }
        });
    }

    #[inline]
    #[track_caller]
    fn walker(&self, id: WalkerId) -> &Walker {
        self.walkers.get(id.0).expect("the walker has been removed: ask with `Crowd::get`")
    }
}

/// Moves a batch of walkers, the first of which has this place in the crowd.
fn avoid_and_move(
    first_id: u32,
    places: &mut [Slot<Walker>],
    encounters: &mut Vec<Encounter>,
    surroundings: &Surroundings,
    world: &NavWorld,
    seconds: f32,
) {
    if encounters.len() < places.len() {
        encounters.resize_with(places.len(), Encounter::default);
    }
    let mut batch = SmallVec::<[(&mut Walker, &mut Encounter); BATCH]>::new();
    for ((id, place), encounter) in (first_id..).zip(places).zip(encounters) {
        if let Some(walker) = on_floor(place) {
            encounter.find_neighbours(id, walker, surroundings);
            batch.push((walker, encounter));
        }
    }
    for (walker, encounter) in &mut batch {
        encounter.rule_out(walker);
    }
    for (walker, encounter) in &mut batch {
        encounter.choose_velocity(walker);
    }
    for (walker, encounter) in &mut batch {
        let chosen = encounter.chosen_move(walker);
        walker.advance(walker.mesh(world), &chosen, seconds);
    }
}

#[inline]
fn on_floor(place: &mut Slot<Walker>) -> Option<&mut Walker> {
    place.value.as_mut().filter(|walker| walker.presence == Presence::OnFloor)
}
