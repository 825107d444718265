//! The links as they are now for one size of agent, in the form that a search needs.

use std::sync::OnceLock;

use glam::DVec2;

use super::link::Crossing;
use crate::mesh::Spot;
use crate::nav_mesh::NavMesh;
use crate::planner::{CornerFinder, VisibleCorner};

/// A place on one of a world's meshes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foothold {
    pub layer: usize,
    pub spot: Spot,
    pub region: u32,
    /// In units.
    pub at: DVec2,
}

impl Foothold {
    /// Two footholds can be walked between if they are on the same island.
    #[inline]
    pub fn island(&self) -> (usize, u32) {
        (self.layer, self.region)
    }
}

/// A link in one direction.
#[derive(Debug)]
pub(crate) struct Passage {
    pub crossing: Crossing,
    pub needs: u32,
    pub entry: Foothold,
    pub exit: Foothold,
    /// Its cost for each unit between its ends, or 1 if it costs no less than a straight walk.
    pub thrift: f64,
    seen_from_entry: OnceLock<Vec<VisibleCorner>>,
}

impl Passage {
    pub fn new(crossing: Crossing, needs: u32, entry: Foothold, exit: Foothold) -> Self {
        let cost = f64::from(crossing.cost);
        let length = entry.at.distance(exit.at);
        let thrift = if cost < length { cost / length } else { 1.0 };
        Self { crossing, needs, entry, exit, thrift, seen_from_entry: OnceLock::new() }
    }

    pub fn cost(&self) -> f64 {
        self.crossing.cost.into()
    }

    /// `mesh` is that of its entry.
    pub fn corners_at_entry(&self, mesh: &NavMesh, finder: &mut CornerFinder) -> &[VisibleCorner] {
        self.seen_from_entry.get_or_init(|| corners_seen(mesh, self.entry.spot, finder))
    }
}

/// A corner that a way could bend around first when it comes off a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExitInSight {
    layer: usize,
    corner: u32,
    pub passage: u32,
    /// In nodes.
    pub distance: f32,
}

#[derive(Debug)]
pub(crate) struct Passages {
    /// By the island of their entries.
    pub list: Vec<Passage>,
    /// The lowest [thrift](Passage::thrift) of any.
    pub thrift: f64,
    /// By layer and corner.
    exits_in_sight: OnceLock<Vec<ExitInSight>>,
}

impl Passages {
    pub fn new(mut list: Vec<Passage>) -> Self {
        list.sort_by_key(|passage| passage.entry.island());
        let thrift = list.iter().map(|passage| passage.thrift).fold(1.0, f64::min);
        Self { list, thrift, exits_in_sight: OnceLock::new() }
    }

    /// Those that start on an island, with their numbers.
    pub fn leaving(&self, island: (usize, u32)) -> impl Iterator<Item = (u32, &Passage)> {
        let first = self.list.partition_point(|passage| passage.entry.island() < island);
        (first as u32..)
            .zip(&self.list[first..])
            .take_while(move |(_, passage)| passage.entry.island() == island)
    }

    /// The exits from which a corner is in sight. `mesh_of` gives the mesh of a layer.
    pub fn exits_seeing<'a>(
        &self,
        layer: usize,
        corner: u32,
        mesh_of: impl Fn(usize) -> &'a NavMesh,
    ) -> impl Iterator<Item = &ExitInSight> {
        let all = self.exits_in_sight.get_or_init(|| {
            let mut finder = CornerFinder::default();
            let mut all = Vec::new();
            for (passage, Passage { exit, .. }) in (0..).zip(&self.list) {
                for VisibleCorner { corner, distance, .. } in
                    corners_seen(mesh_of(exit.layer), exit.spot, &mut finder)
                {
                    all.push(ExitInSight { layer: exit.layer, corner, passage, distance });
                }
            }
            all.sort_unstable_by_key(|exit| (exit.layer, exit.corner));
            all
        });
        let first = all.partition_point(|exit| (exit.layer, exit.corner) < (layer, corner));
        all[first..].iter().take_while(move |exit| (exit.layer, exit.corner) == (layer, corner))
    }
}

fn corners_seen(mesh: &NavMesh, from: Spot, finder: &mut CornerFinder) -> Vec<VisibleCorner> {
    let mut seen = Vec::new();
    mesh.graph().look(from, &mesh.mesh().triangles, finder, &mut seen);
    seen
}
