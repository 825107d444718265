//! Tells what has changed in a world, so that a crowd can leave alone those whom it does not concern.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::NavWorld;
use super::link::{Link, LinkId, Location};
use super::obstacles::Obstacle;
use crate::nav_mesh::BareMesh;
use crate::slots::{Key, Slots};

/// What a world was like. It holds no edited mesh, since the next edit would then have to copy that.
pub(crate) struct Before {
    floors: Vec<(u32, Arc<BareMesh>)>,
    obstacles: Slots<Obstacle>,
    links: Vec<(LinkId, Link)>,
}

#[derive(Debug)]
pub(crate) struct Changes {
    /// The whole world has been swapped for one with other meshes.
    pub has_other_floors: bool,
    pub blocked: Vec<Area>,
    pub freed: Vec<Area>,
    /// In order. They are new, or an obstacle has come or gone so near an end that an agent may stand elsewhere for it.
    pub altered_links: Vec<LinkId>,
}

/// The box around an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub storey: u32,
    middle: DVec2,
    half_size: DVec2,
}

impl NavWorld {
    pub(crate) fn before_changes(&self) -> Before {
        Before {
            floors: self.layers.iter().map(|layer| (layer.storey, layer.mesh.bare.clone())).collect(),
            obstacles: self.obstacles.clone(),
            links: self.links().map(|(id, &link)| (id, link)).collect(),
        }
    }

    pub(crate) fn changes_since(&self, before: &Before) -> Changes {
        let has_same_floors = before.floors.iter().enumerate().all(|(index, (storey, bare))| {
            self.layers
                .get(index)
                .is_some_and(|layer| layer.storey == *storey && Arc::ptr_eq(&layer.mesh.bare, bare))
        });
        let is_old = |id: LinkId, link: &Link| {
            before
                .links
                .binary_search_by_key(&id, |&(id, _)| id)
                .is_ok_and(|found| before.links[found].1 == *link)
        };
        // A new mesh may be where some link leads.
        let has_new_mesh = self.layers.len() > before.floors.len();
        let blocked = shut_only_in(&self.obstacles, &before.obstacles);
        let freed = shut_only_in(&before.obstacles, &self.obstacles);
        let largest_radius = self.layers.iter().map(|layer| layer.mesh.radius()).fold(0.0, f32::max);
        // An agent may stand as far from an end as an obstacle reaches out, so the two add up.
        let is_crowded = |end: Location| {
            let mut areas = blocked.iter().chain(&freed).filter(|area| area.storey == end.storey);
            areas.any(|area| {
                area.for_radius(2.0 * largest_radius).distance(Vec2::from(end.point).as_dvec2()) == 0.0
            })
        };
        let is_altered = |id: LinkId, link: &Link| {
            has_new_mesh || !is_old(id, link) || is_crowded(link.from) || is_crowded(link.to)
        };
        let altered_links =
            self.links().filter(|&(id, link)| is_altered(id, link)).map(|(id, _)| id).collect();
        Changes { has_other_floors: !has_same_floors, blocked, freed, altered_links }
    }
}

fn shut_only_in(these: &Slots<Obstacle>, others: &Slots<Obstacle>) -> Vec<Area> {
    let is_shut_in_others = |key: Key, obstacle: &Obstacle| {
        others.get(key).is_some_and(|other| !other.is_open && Arc::ptr_eq(&other.shape, &obstacle.shape))
    };
    let shut = these.iter().filter(|&(key, obstacle)| !obstacle.is_open && !is_shut_in_others(key, obstacle));
    shut.map(|(_, obstacle)| Area::around(obstacle)).collect()
}

impl Area {
    fn around(obstacle: &Obstacle) -> Self {
        let points = obstacle.shape.iter().map(|&point| Vec2::from(point).as_dvec2());
        let low = points.clone().fold(DVec2::INFINITY, DVec2::min);
        let high = points.fold(DVec2::NEG_INFINITY, DVec2::max);
        Self { storey: obstacle.storey, middle: (low + high) / 2.0, half_size: (high - low) / 2.0 }
    }

    /// The box around all that the obstacle keeps an agent of this radius out of.
    pub fn for_radius(self, radius: f32) -> Self {
        // A mitred corner reaches out by less than this many radii.
        const MITRE: f64 = 1.5;
        let rounding = 1e-4 * self.half_size.max_element();
        Self { half_size: self.half_size + MITRE * f64::from(radius) + rounding, ..self }
    }

    pub fn distance(&self, point: DVec2) -> f64 {
        ((point - self.middle).abs() - self.half_size).max(DVec2::ZERO).length()
    }

    /// Whether a straight line between two points meets it.
    pub fn is_met_by(&self, from: DVec2, to: DVec2) -> bool {
        let offset = (from + to) / 2.0 - self.middle;
        let half_line = (to - from) / 2.0;
        let boxes_meet = offset.abs().cmple(self.half_size + half_line.abs()).all();
        boxes_meet && half_line.perp_dot(offset).abs() <= half_line.perp().abs().dot(self.half_size)
    }
}
