#![doc = include_str!("../README.md")]

mod boid;
mod cells;
mod crowd;
mod error;
mod floor;
mod lattice;
mod mesh;
mod nav_mesh;
mod neighbours;
mod path;
mod planner;
mod slots;
pub mod steering;
mod world;

pub use boid::{Boid, Build};
pub use crowd::{BodyId, Crowd, Gait, Order, Progress, WalkerId, WalkerState};
pub use error::NavError;
pub use floor::Floor;
pub use mesh::MeshError;
pub use nav_mesh::NavMesh;
pub use neighbours::{Neighbour, PointGrid};
pub use path::{Leg, Path, Pathfinder};
pub use world::{Crossing, Link, LinkId, Location, NavWorld, ObstacleId, Traveller};

/// A place or a direction on the ground, as `[x, y]`.
pub type Point = [f32; 2];

/// A closed outline, wound either way. The last point joins the first.
pub type Polygon = Vec<Point>;
