#![doc = include_str!("../README.md")]

mod boid;
mod cells;
mod crowd;
mod floor;
mod lattice;
mod mesh;
mod neighbours;
mod path;
pub mod steering;

pub use boid::{Boid, Build};
pub use crowd::{Crowd, Gait, Progress, WalkerId};
pub use floor::{Floor, Polygon};
pub use mesh::{MeshError, NavMesh};
pub use neighbours::{Neighbour, PointGrid};
pub use path::{Path, Pathfinder};

/// A place or a direction on the ground, as `[x, y]`.
pub type Point = [f32; 2];
