//! Agents that follow paths and keep out of each other's way.

mod avoidance;
mod cones;
mod route;
mod shares;
mod walker;

use std::sync::Arc;

use glam::Vec2;

use crate::lattice::is_finite;
use crate::{NavMesh, Pathfinder, Point, PointGrid};
use walker::{Body, Order, Walker};
pub use walker::{Gait, Progress};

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
    /// The walkers as they were before any of them moved.
    bodies: Vec<Body>,
    grid: PointGrid,
    /// One for each share of the work.
    pathfinders: Vec<Pathfinder>,
}

impl Crowd {
    /// An empty crowd.
    pub fn new(mesh: Arc<NavMesh>) -> Self {
        Self {
            mesh,
            walkers: Vec::new(),
            bodies: Vec::new(),
            grid: PointGrid::default(),
            pathfinders: Vec::new(),
        }
    }

    /// The mesh that it walks on.
    pub fn mesh(&self) -> &Arc<NavMesh> {
        &self.mesh
    }

    /// Adds a walker at the nearest point of the mesh, if there is one.
    pub fn add(&mut self, position: Point, gait: Gait) -> Option<WalkerId> {
        let spot = self.mesh.mesh().snap(position, None)?;
        self.walkers.push(Walker::new(&self.mesh, spot, gait));
        Some(WalkerId(self.walkers.len() as u32 - 1))
    }

    /// Takes a walker out of play until it is [`place`](Self::place)d again.
    pub fn lift(&mut self, id: WalkerId) {
        let walker = self.walker_mut(id);
        walker.give(Order::Stand);
        walker.is_present = false;
        walker.velocity = Vec2::ZERO;
    }

    /// Puts a walker at the nearest point of the mesh, at rest and with no order.
    pub fn place(&mut self, id: WalkerId, position: Point, facing: Point) {
        if let Some(spot) = self.mesh.mesh().snap(position, None) {
            self.lift(id);
            let walker = &mut self.walkers[id.0 as usize];
            walker.put(&self.mesh, spot);
            walker.is_present = true;
            walker.facing = Vec2::from(facing).normalize_or(walker.facing);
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
        self.walker(id).route.ahead().map(|node| self.mesh.mesh().lattice.to_world(node))
    }

    /// Moves everybody on. Each phase ends for all walkers before the next starts.
    pub fn step(&mut self, seconds: f32) {
        if !(seconds.is_finite() && seconds > 0.0) {
            return;
        }
        let Self { mesh, walkers, bodies, grid, pathfinders } = self;
        bodies.resize(walkers.len(), Body::default());
        pathfinders.resize_with(shares::count(walkers.len()), Pathfinder::default);
        let share_size = walkers.len().div_ceil(pathfinders.len()).max(1);

        let parts =
            walkers.chunks_mut(share_size).zip(bodies.chunks_mut(share_size)).zip(pathfinders.iter_mut());
        shares::for_each(parts, |((walkers, bodies), pathfinder)| {
            for (walker, body) in walkers.iter_mut().zip(bodies) {
                if walker.is_present {
                    walker.plan(mesh, pathfinder, seconds);
                }
                *body = walker.body();
            }
        });

        let present = (0..).zip(bodies.iter()).filter(|(_, body)| body.is_present);
        grid.refill(present.map(|(id, body)| (id, body.position.into())));

        shares::for_each(walkers.chunks_mut(share_size).enumerate(), |(part, walkers)| {
            let first_id = (part * share_size) as u32;
            for (id, walker) in (first_id..).zip(walkers) {
                if walker.is_present {
                    let chosen = avoidance::choose(id, walker, bodies, grid, mesh.radius());
                    walker.advance(mesh, &chosen, seconds);
                }
            }
        });
    }

    fn walker(&self, id: WalkerId) -> &Walker {
        &self.walkers[id.0 as usize]
    }

    fn walker_mut(&mut self, id: WalkerId) -> &mut Walker {
        &mut self.walkers[id.0 as usize]
    }
}
