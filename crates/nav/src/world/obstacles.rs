//! A world's doors and other obstacles.

use std::sync::Arc;

use glam::Vec2;

use super::{Layer, NavWorld};
use crate::Polygon;
use crate::error::NavError;
use crate::lattice::is_finite;
use crate::slots::Key;

/// A door, a crate or any other obstacle of a [`NavWorld`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct ObstacleId(Key);

#[derive(Clone, Debug)]
pub(super) struct Obstacle {
    pub storey: u32,
    pub shape: Arc<Polygon>,
    pub is_open: bool,
}

impl NavWorld {
    /// Puts any polygon on a storey, where it blocks agents of every size, and sight. It may overlap walls and other
    /// obstacles. Only the triangles under it are cut anew.
    ///
    /// A door is an obstacle that you then [open and shut](Self::set_open).
    #[doc(alias = "add_door")]
    pub fn add_obstacle(&mut self, storey: u32, shape: Polygon) -> Result<ObstacleId, NavError> {
        Ok(self.add_obstacles(storey, vec![shape])?[0])
    }

    /// Adds all of these obstacles or none. For many, that is far quicker than adding them one by one.
    pub fn add_obstacles(&mut self, storey: u32, shapes: Vec<Polygon>) -> Result<Vec<ObstacleId>, NavError> {
        self.check_storey(storey)?;
        for shape in &shapes {
            check_shape(shape)?;
        }
        if shapes.is_empty() {
            return Ok(Vec::new());
        }
        let numbered: Vec<_> = self.obstacles.next_indices().zip(&shapes).collect();
        self.recut(storey, &numbered, None)?;
        let obstacles =
            shapes.into_iter().map(|shape| Obstacle { storey, shape: Arc::new(shape), is_open: false });
        Ok(obstacles.map(|obstacle| ObstacleId(self.obstacles.insert(obstacle))).collect())
    }

    /// Takes an obstacle away. The meshes are then exactly as if it had never been there.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<(), NavError> {
        let storey = self.obstacles.get(id.0).ok_or(NavError::Stale)?.storey;
        self.recut(storey, &[], Some(id.0.index))?;
        self.obstacles.remove(id.0);
        Ok(())
    }

    /// Opens or shuts a door. While it is open it blocks nothing, but its outline stays in the meshes, so neither way
    /// cuts a triangle.
    pub fn set_open(&mut self, id: ObstacleId, is_open: bool) -> Result<(), NavError> {
        let obstacle = self.obstacles.get_mut(id.0).ok_or(NavError::Stale)?;
        if obstacle.is_open != is_open {
            obstacle.is_open = is_open;
            for layer in self.layers.iter_mut().filter(|layer| layer.storey == obstacle.storey) {
                Arc::make_mut(&mut layer.mesh).set_open(&[id.0.index], is_open);
            }
            self.forget_passages();
        }
        Ok(())
    }

    /// Whether a door is open, unless it has been removed.
    pub fn is_open(&self, id: ObstacleId) -> Option<bool> {
        self.obstacles.get(id.0).map(|obstacle| obstacle.is_open)
    }

    /// Edits every mesh of a storey, or none if one of them cannot be.
    fn recut(
        &mut self,
        storey: u32,
        added: &[(u32, &Polygon)],
        removed: Option<u32>,
    ) -> Result<(), NavError> {
        let layers: Vec<&mut Layer> = self.layers.iter_mut().filter(|layer| layer.storey == storey).collect();
        let recuts =
            layers.iter().map(|layer| layer.mesh.recut(added, removed)).collect::<Result<Vec<_>, _>>()?;
        for (layer, recut) in layers.into_iter().zip(recuts) {
            Arc::make_mut(&mut layer.mesh).apply(recut);
        }
        self.forget_passages();
        Ok(())
    }

    /// Gives a new layer the obstacles that are on its storey already.
    pub(super) fn put_obstacles_on(&self, layer: &mut Layer) -> Result<(), NavError> {
        let mut shapes = Vec::new();
        let mut open = Vec::new();
        for (key, obstacle) in self.obstacles.iter().filter(|(_, obstacle)| obstacle.storey == layer.storey) {
            shapes.push((key.index, &*obstacle.shape));
            if obstacle.is_open {
                open.push(key.index);
            }
        }
        if !shapes.is_empty() {
            let recut = layer.mesh.recut(&shapes, None)?;
            let mesh = Arc::make_mut(&mut layer.mesh);
            mesh.apply(recut);
            mesh.set_open(&open, true);
        }
        Ok(())
    }
}

pub(super) fn check_shape(shape: &Polygon) -> Result<(), NavError> {
    if !shape.iter().all(|&point| is_finite(point)) {
        return Err(NavError::NotFinite);
    }
    let mut points = shape.iter().map(|&point| Vec2::from(point).as_dvec2());
    let first = points.next().ok_or(NavError::NoArea)?;
    let second = points.find(|&point| point != first).ok_or(NavError::NoArea)?;
    let leaves_their_line = points.any(|point| (second - first).perp_dot(point - first) != 0.0);
    if leaves_their_line { Ok(()) } else { Err(NavError::NoArea) }
}
