//! The floor as triangles. It answers where a point is and whether a line is clear, and knows nothing of paths.

mod crossings;
mod editing;
mod error;
mod grid;
mod locate;
pub mod outline;
mod regions;
mod triangles;
mod walk;
mod wall_index;

use std::sync::Arc;

use crate::lattice::{Lattice, Node};
pub(crate) use editing::{EditedMesh, Recut, Shape};
pub use error::MeshError;
use grid::TriangleGrid;
use outline::Piece;
use regions::Regions;
pub(crate) use triangles::{Edge, Triangle};
pub(crate) use wall_index::WallIndex;

#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    pub lattice: Lattice,
    pub triangles: Vec<Triangle>,
    /// It lists the triangles of the bare floor, even where patches have replaced them.
    grid: TriangleGrid,
    /// For each triangle of the bare floor, the patch that has replaced it. This is empty if nothing stands on the floor.
    patches: Vec<Option<Arc<Patch>>>,
    regions: Regions,
}

/// Some triangles of the bare floor, cut anew along the outlines of the obstacles on them.
#[derive(Debug)]
struct Patch {
    /// In order. The first tells this patch from the others.
    replaced: Vec<u32>,
    triangles: Vec<u32>,
    grid: TriangleGrid,
    obstacles: Vec<u32>,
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
        let numbers: Vec<u32> = (0..triangles.len() as u32).collect();
        let grid = TriangleGrid::new(&triangles, &numbers);
        Ok(Self { lattice, triangles, grid, patches: Vec::new(), regions: Regions::new(numbers) })
    }

    pub fn region(&self, spot: Spot) -> u32 {
        self.triangles[spot.triangle].region
    }

    #[inline]
    fn patch_over(&self, bare_triangle: u32) -> Option<&Patch> {
        self.patches.get(bare_triangle as usize)?.as_deref()
    }
}
