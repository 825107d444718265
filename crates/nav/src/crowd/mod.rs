//! Agents that follow paths and keep out of each other's way.

mod avoidance;
mod route;
mod walker;

use std::sync::Arc;

use glam::Vec2;

use crate::lattice::is_finite;
use crate::{NavMesh, Neighbour, Pathfinder, Point, PointGrid};
use avoidance::Avoidance;
pub use walker::{Gait, Progress};
use walker::{Order, Walker};

/// How many of its nearest neighbours a walker minds.
const NEIGHBOURS: usize = 8;

/// A member of a [`Crowd`]. Methods that are given one from another crowd may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WalkerId(u32);

/// Walkers of the mesh's radius. They never leave the mesh, and their order makes no difference.
///
/// An order with a number that is not finite is ignored.
#[derive(Clone, Debug)]
pub struct Crowd {
    mesh: Arc<NavMesh>,
    walkers: Vec<Walker>,
    /// The velocity that each walker picks, and how far its neighbours shove it.
    moves: Vec<(Vec2, Vec2)>,
    grid: PointGrid,
    neighbours: Vec<Neighbour>,
    pathfinder: Pathfinder,
    avoidance: Avoidance,
}

impl Crowd {
    /// An empty crowd.
    pub fn new(mesh: Arc<NavMesh>) -> Self {
        let (walkers, moves, grid, neighbours, pathfinder, avoidance) = Default::default();
        Self { mesh, walkers, moves, grid, neighbours, pathfinder, avoidance }
    }

    /// The mesh that it walks on.
    pub fn mesh(&self) -> &Arc<NavMesh> {
        &self.mesh
    }

    /// Adds a walker at the nearest point of the mesh, if there is one.
    pub fn add(&mut self, position: Point, gait: Gait) -> Option<WalkerId> {
        self.walkers.push(Walker::new(&self.mesh, self.mesh.snap(position, None)?, gait));
        Some(WalkerId(self.walkers.len() as u32 - 1))
    }

    /// Takes a walker out of play until it is [`place`](Self::place)d again.
    pub fn lift(&mut self, id: WalkerId) {
        let walker = self.walker_mut(id);
        walker.give(Order::Stand);
        (walker.present, walker.velocity) = (false, Vec2::ZERO);
    }

    /// Puts a walker at the nearest point of the mesh, at rest and with no order.
    pub fn place(&mut self, id: WalkerId, position: Point, facing: Point) {
        if let Some(spot) = self.mesh.snap(position, None) {
            self.lift(id);
            let walker = &mut self.walkers[id.0 as usize];
            walker.put(&self.mesh, spot);
            (walker.present, walker.facing) = (true, Vec2::from(facing).normalize_or(walker.facing));
        }
    }

    /// Sends a walker to `within` that distance of a goal, or of the reachable point nearest to it.
    /// It is cheap to repeat with a goal that moves.
    pub fn move_to(&mut self, id: WalkerId, goal: Point, within: f32) {
        if is_finite(goal) && within.is_finite() {
            self.walker_mut(id).give(Order::Reach { goal: goal.into(), within: within.max(0.0) });
        }
    }

    /// Has a walker keep going in a direction, with no path and no swerving. A length of 1 is full speed.
    pub fn steer(&mut self, id: WalkerId, direction: Point) {
        if Vec2::from(direction).length_squared().is_finite() {
            self.walker_mut(id).give(Order::Head(Vec2::from(direction).clamp_length_max(1.0)));
        }
    }

    /// Has a walker brake and stand. It still makes way for others.
    pub fn stop(&mut self, id: WalkerId) {
        self.walker_mut(id).give(Order::Stand);
    }

    /// Has a walker turn towards a point during the next step, and not where it is going.
    pub fn face(&mut self, id: WalkerId, point: Point) {
        let walker = self.walker_mut(id);
        walker.gaze = (Vec2::from(point) - walker.position).try_normalize();
    }

    /// Changes how a walker moves.
    pub fn set_gait(&mut self, id: WalkerId, gait: Gait) {
        self.walker_mut(id).gait = gait;
    }

    /// Where a walker is.
    pub fn position(&self, id: WalkerId) -> Point {
        self.walker(id).position.into()
    }

    /// A walker's velocity, in units a second.
    pub fn velocity(&self, id: WalkerId) -> Point {
        self.walker(id).velocity.into()
    }

    /// The unit vector along which a walker looks.
    pub fn facing(&self, id: WalkerId) -> Point {
        self.walker(id).facing.into()
    }

    /// How a walker is getting on with its order.
    pub fn progress(&self, id: WalkerId) -> Progress {
        self.walker(id).progress
    }

    /// The bends and the end of the path that is still ahead of a walker.
    pub fn path(&self, id: WalkerId) -> impl Iterator<Item = Point> {
        self.walker(id).route.ahead().map(|node| self.mesh.lattice.to_world(node))
    }

    /// Moves everybody on. Each phase ends for all walkers before the next starts.
    pub fn step(&mut self, seconds: f32) {
        if !(seconds.is_finite() && seconds > 0.0) {
            return;
        }
        for walker in self.walkers.iter_mut().filter(|walker| walker.present) {
            walker.plan(&self.mesh, &mut self.pathfinder, seconds);
        }
        self.avoid();
        for (walker, &(velocity, shove)) in
            self.walkers.iter_mut().zip(&self.moves).filter(|pair| pair.0.present)
        {
            walker.advance(&self.mesh, velocity, shove, seconds);
        }
    }

    fn avoid(&mut self) {
        let numbered = (0..).zip(&self.walkers);
        self.grid.refill(
            numbered.clone().filter(|(_, walker)| walker.present).map(|(id, it)| (id, it.position.into())),
        );
        self.moves.clear();
        let radius = self.mesh.radius();
        for (id, walker) in numbered {
            let most = if walker.present && radius > 0.0 { NEIGHBOURS } else { 0 };
            let range = avoidance::range(walker, radius);
            self.grid.nearest(walker.position.into(), range, most, |other| other != id, &mut self.neighbours);
            self.moves.push(self.avoidance.choose(id, &self.walkers, &self.neighbours, radius));
        }
    }

    fn walker(&self, id: WalkerId) -> &Walker {
        &self.walkers[id.0 as usize]
    }

    fn walker_mut(&mut self, id: WalkerId) -> &mut Walker {
        &mut self.walkers[id.0 as usize]
    }
}
