//! Which parts of a level's floor lead to which, when links are taken.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hivestate_nav::{NavMesh, Point, Traveller};

use super::LEEWAY;
use crate::Level;

/// A part of the floor within which an agent can walk everywhere. It is known by the bits of one point in it.
type Region = [u32; 2];

/// Where an agent can get to from one place, and from where it can get there, with the doors as they start.
pub(super) struct Reach {
    mesh: Arc<NavMesh>,
    /// For each of the level's links, whether an agent can stand at both ends.
    usable_links: Vec<bool>,
    from_origin: BTreeSet<Region>,
    to_origin: BTreeSet<Region>,
}

impl Reach {
    /// It is none if no mesh can be built. With no origin, nothing is reached.
    pub fn new(level: &Level, radius: f32, origin: Option<Point>) -> Option<Self> {
        let world = level.fixed_world(radius).ok()?;
        let mesh = world.mesh(0, radius)?.clone();
        let usable_links: Vec<_> =
            world.links().map(|(id, _)| world.can_take(id, Traveller::new(radius))).collect();
        let mut ways = Vec::new();
        for (link, &is_usable) in level.links.iter().zip(&usable_links) {
            if is_usable && let [Some(from), Some(to)] = [link.from, link.to].map(|end| region_at(&mesh, end))
            {
                ways.push([from, to]);
                if link.is_both_ways {
                    ways.push([to, from]);
                }
            }
        }
        let origin = origin.and_then(|origin| region_at(&mesh, origin));
        let from_origin = spread(origin, ways.iter().copied());
        let to_origin = spread(origin, ways.iter().map(|&[from, to]| [to, from]));
        Some(Self { mesh, usable_links, from_origin, to_origin })
    }

    /// The same, with every door open. It is none if all are open already.
    pub fn with_doors_open(level: &Level, radius: f32, origin: Option<Point>) -> Option<Self> {
        if level.doors.iter().all(|door| door.is_open) {
            return None;
        }
        Self::new(&Level { doors: Vec::new(), ..level.clone() }, radius, origin)
    }

    pub fn can_take(&self, link: usize) -> bool {
        self.usable_links[link]
    }

    pub fn has_way_to(&self, place: Point) -> bool {
        self.is_in(&self.from_origin, place)
    }

    pub fn has_way_back_from(&self, place: Point) -> bool {
        self.is_in(&self.to_origin, place)
    }

    fn is_in(&self, regions: &BTreeSet<Region>, place: Point) -> bool {
        let floor = self.mesh.nearest_within(place, LEEWAY * self.mesh.radius());
        floor.and_then(|floor| region_at(&self.mesh, floor)).is_some_and(|region| regions.contains(&region))
    }
}

/// The same draws give the same point from anywhere in a region, and these give one well inside it.
fn region_at(mesh: &NavMesh, place: Point) -> Option<Region> {
    let inside = mesh.random_reachable(place, [0.5, 1.0 / 3.0, 1.0 / 3.0])?;
    Some(inside.map(f32::to_bits))
}

/// The regions that these ways, each from one region to another, lead to from the start.
fn spread(start: Option<Region>, ways: impl Iterator<Item = [Region; 2]>) -> BTreeSet<Region> {
    let mut exits: BTreeMap<Region, Vec<Region>> = BTreeMap::new();
    for [from, to] in ways {
        exits.entry(from).or_default().push(to);
    }
    let mut reached = BTreeSet::new();
    let mut waiting = Vec::from_iter(start);
    while let Some(region) = waiting.pop() {
        reached.insert(region);
        waiting.extend(exits.remove(&region).unwrap_or_default());
    }
    reached
}
