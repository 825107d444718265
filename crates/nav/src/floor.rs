//! The shape of a level, before any agent's size is taken into account.

use crate::Point;
use crate::lattice::Lattice;
use crate::mesh::{MeshError, outline};

/// A closed outline, wound either way. The last point joins the first.
pub type Polygon = Vec<Point>;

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
        let lattice = Lattice::around(self)?;
        let to_world = |ring: outline::Ring| ring.into_iter().map(|node| lattice.to_world(node)).collect();
        let pieces = outline::of_floor(self, &lattice)?;
        Ok(pieces.into_iter().map(|piece| piece.into_iter().map(to_world).collect()).collect())
    }
}
