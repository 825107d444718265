//! The floor as triangles. It answers where a point is and whether a line is clear, and knows nothing of paths.

mod crossings;
mod error;
mod grid;
mod locate;
pub mod outline;
mod regions;
mod triangles;
mod walk;

use crate::lattice::{Lattice, Node};
pub use error::MeshError;
use grid::TriangleGrid;
use outline::Piece;
use regions::Regions;
pub(crate) use triangles::{Edge, Triangle};

#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    pub lattice: Lattice,
    pub triangles: Vec<Triangle>,
    grid: TriangleGrid,
    regions: Regions,
}

/// A place on the mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub node: Node,
    pub triangle: usize,
}

impl Mesh {
    pub fn new(pieces: &[Piece], lattice: Lattice) -> Result<Self, MeshError> {
        let triangles = triangles::triangulate(pieces)?;
        let grid = TriangleGrid::new(&triangles);
        let regions = Regions::new((0..triangles.len() as u32).collect());
        Ok(Self { lattice, triangles, grid, regions })
    }

    pub fn region(&self, spot: Spot) -> u32 {
        self.triangles[spot.triangle].region
    }
}
