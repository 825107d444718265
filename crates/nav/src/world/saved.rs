//! The saved form of a world. It holds what the meshes were built from, and loading builds them again.
//!
//! Every later release must read these fields, in this order, as version 1.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::link::Link;
use super::links::PlacedLink;
use super::obstacles::{Obstacle, check_shape};
use super::{Layer, NavWorld};
use crate::Polygon;
use crate::error::NavError;
use crate::floor::Floor;
use crate::nav_mesh::NavMesh;
use crate::slots::{Slot, Slots};

const VERSION: u32 = 1;

/// It comes first in a save, so a newer one is refused before its other fields can be taken for mistakes.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version == VERSION {
            return Ok(Self);
        }
        Err(format!(
            "the save has version {version}, but this release of hivestate-nav reads version {VERSION}"
        ))
    }
}

impl From<Version> for u32 {
    fn from(Version: Version) -> Self {
        VERSION
    }
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SavedWorld {
    version: Version,
    meshes: Vec<SavedMesh>,
    obstacles: Vec<Slot<SavedObstacle>>,
    links: Vec<Slot<Link>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SavedMesh {
    storey: u32,
    radius: f32,
    /// Of two paths with the same length, a prepared mesh may pick the other.
    is_prepared: bool,
    ground: Vec<Polygon>,
    walls: Vec<Polygon>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SavedObstacle {
    storey: u32,
    shape: Polygon,
    is_open: bool,
}

impl Serialize for NavWorld {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedWorld {
            version: Version,
            meshes: self.layers.iter().map(SavedMesh::of).collect(),
            obstacles: self.obstacles.to_places(|obstacle| SavedObstacle {
                storey: obstacle.storey,
                shape: obstacle.shape.to_vec(),
                is_open: obstacle.is_open,
            }),
            links: self.links.to_places(|placed| placed.link),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for NavWorld {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedWorld::deserialize(deserializer)?.load().map_err(de::Error::custom)
    }
}

impl SavedWorld {
    fn load(self) -> Result<NavWorld, String> {
        if self.meshes.is_empty() {
            return Err("the world has no mesh".into());
        }
        let obstacles = Slots::from_places(self.obstacles, "obstacle", |saved| {
            check_shape(&saved.shape)?;
            if self.meshes.iter().all(|mesh| mesh.storey != saved.storey) {
                return Err(NavError::NoMesh);
            }
            Ok(Obstacle { storey: saved.storey, shape: Arc::new(saved.shape), is_open: saved.is_open })
        })?;
        let mut world =
            NavWorld { layers: Vec::new(), obstacles, links: Slots::default(), needs: Default::default() };
        for (index, mesh) in self.meshes.into_iter().enumerate() {
            mesh.add_to(&mut world).map_err(|error| format!("mesh {index}: {error}"))?;
        }
        world.links = Slots::from_places(self.links, "link", |link| PlacedLink::new(link, &world))?;
        for (_, placed) in world.links.iter() {
            *world.needs.entry(placed.link.needs).or_default() += 1;
        }
        Ok(world)
    }
}

impl SavedMesh {
    fn of(layer: &Layer) -> Self {
        let bare = &layer.mesh.bare;
        Self {
            storey: layer.storey,
            radius: layer.mesh.radius(),
            is_prepared: bare.tables.is_asked_for,
            ground: bare.floor.ground.clone(),
            walls: bare.floor.obstacles.clone(),
        }
    }

    fn add_to(self, world: &mut NavWorld) -> Result<(), NavError> {
        let mesh = NavMesh::new(&Floor::new(self.ground, self.walls), self.radius)?;
        world.add_mesh(self.storey, if self.is_prepared { mesh.prepared() } else { mesh })
    }
}
