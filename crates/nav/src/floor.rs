//! The shape of a level, before any agent's size is taken into account.

use crate::Polygon;
use crate::lattice::{Lattice, Ring};
use crate::mesh::MeshError;
use crate::mesh::outline::{self, Piece};

/// Ground, less the obstacles on it. Polygons may overlap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Floor {
    pub(crate) ground: Vec<Polygon>,
    pub(crate) obstacles: Vec<Polygon>,
}

impl Floor {
    /// Everything that lies in some polygon of `ground` and in none of `obstacles`.
    pub fn new(ground: Vec<Polygon>, obstacles: Vec<Polygon>) -> Self {
        Self { ground, obstacles }
    }

    /// The separate pieces of the floor. Each is its outer outline, followed by those of its holes.
    pub fn pieces(&self) -> Result<Vec<Vec<Polygon>>, MeshError> {
        let lattice = self.lattice()?;
        let to_world = |ring: Ring| ring.into_iter().map(|node| lattice.to_world(node)).collect();
        let pieces = self.outline(&lattice)?;
        Ok(pieces.into_iter().map(|piece| piece.into_iter().map(to_world).collect()).collect())
    }

    pub(crate) fn lattice(&self) -> Result<Lattice, MeshError> {
        Lattice::around(self.ground.iter().chain(&self.obstacles).flatten()).ok_or(MeshError::NotFinite)
    }

    pub(crate) fn outline(&self, lattice: &Lattice) -> Result<Vec<Piece>, MeshError> {
        outline::of_floor(&self.ground, &self.obstacles, lattice)
    }
}
