//! Meshes for several storeys and sizes, with what stands on them and the links between them.

mod changes;
mod link;
mod links;
mod obstacles;
mod passages;
#[cfg(feature = "serde")]
mod saved;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::error::NavError;
use crate::mesh::Spot;
use crate::nav_mesh::NavMesh;
use crate::slots::Slots;
pub(crate) use changes::{Area, Changes};
pub use link::{Crossing, Link, LinkId, Location, Traveller};
use links::PlacedLink;
use obstacles::Obstacle;
pub use obstacles::ObstacleId;
pub(crate) use passages::{Foothold, Outlook, Passage, Passages};
#[cfg(feature = "serde")]
pub(crate) use saved::Version;

/// A level that changes. It has a mesh for each storey and each size of agent, obstacles that stand on all the meshes of
/// their storey, and links.
///
/// A clone shares the meshes until one of the two changes. A handle belongs to the world that gave it, and to its clones
/// and saves.
#[derive(Clone, Debug)]
pub struct NavWorld {
    /// The first is always there, and none is ever removed.
    pub(crate) layers: Vec<Layer>,
    obstacles: Slots<Obstacle>,
    links: Slots<PlacedLink>,
    /// How many links need each set of abilities.
    needs: BTreeMap<u32, usize>,
}

/// One storey for one radius.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub storey: u32,
    pub mesh: Arc<NavMesh>,
    /// The first layer of each radius keeps these for all, from when they are first needed until anything changes.
    passages: OnceLock<Arc<Passages>>,
}

impl Layer {
    fn new(storey: u32, mut mesh: Arc<NavMesh>) -> Self {
        if mesh.edits.is_some() {
            mesh = Arc::new(NavMesh { bare: mesh.bare.clone(), edits: None });
        }
        Self { storey, mesh, passages: OnceLock::new() }
    }
}

impl NavWorld {
    /// A world with this mesh as storey 0. A mesh out of another world comes without that world's obstacles.
    pub fn new(mesh: impl Into<Arc<NavMesh>>) -> Self {
        Self {
            layers: vec![Layer::new(0, mesh.into())],
            obstacles: Slots::default(),
            links: Slots::default(),
            needs: BTreeMap::new(),
        }
    }

    /// Adds a mesh for another size of agent, or for another storey. Storeys may lie over each other or side by side,
    /// and only links lead between them. For sight, add a mesh with a radius of 0.
    pub fn add_mesh(&mut self, storey: u32, mesh: impl Into<Arc<NavMesh>>) -> Result<(), NavError> {
        let mut layer = Layer::new(storey, mesh.into());
        if self.layer(storey, layer.mesh.radius()).is_some() {
            return Err(NavError::DuplicateMesh);
        }
        self.put_obstacles_on(&mut layer)?;
        for placed in self.links.values_mut() {
            placed.place_on(&layer);
        }
        self.layers.push(layer);
        self.forget_passages();
        Ok(())
    }

    /// The mesh of a storey for exactly this radius, with the obstacles that are on it now.
    ///
    /// A clone of the `Arc` goes on showing this moment. While you keep one, the next change has to copy the mesh.
    #[inline]
    pub fn mesh(&self, storey: u32, radius: f32) -> Option<&Arc<NavMesh>> {
        self.layer(storey, radius).map(|layer| &self.layers[layer].mesh)
    }

    #[inline]
    pub(crate) fn layer(&self, storey: u32, radius: f32) -> Option<usize> {
        self.layers.iter().position(|layer| layer.storey == storey && layer.mesh.radius() == radius)
    }

    #[inline]
    pub(crate) fn foothold(&self, layer: usize, spot: Spot) -> Foothold {
        let mesh = self.layers[layer].mesh.mesh();
        Foothold { layer, spot, region: mesh.region(spot), at: mesh.lattice.to_units(spot.node) }
    }

    pub(crate) fn check_storey(&self, storey: u32) -> Result<(), NavError> {
        if self.layers.iter().any(|layer| layer.storey == storey) { Ok(()) } else { Err(NavError::NoMesh) }
    }

    fn forget_passages(&mut self) {
        for layer in &mut self.layers {
            layer.passages.take();
        }
    }
}
