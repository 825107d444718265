//! The links as they are now for one size of agent, in the form that a search needs.

use std::sync::OnceLock;

use glam::DVec2;

use super::Layer;
use super::link::Crossing;
use crate::mesh::Spot;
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
    seen_from_entry: OnceLock<Outlook>,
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
}

/// Where a way may have come from, straight to some place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outlook {
    pub corners: Vec<VisibleCorner>,
    /// The passages whose exits are in sight.
    pub passages: Vec<u32>,
}

/// An exit that has a corner in sight, or that lies in or beside a triangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    /// The layer, and the number of the corner or the triangle.
    key: (usize, u32),
    pub passage: u32,
    /// To the corner, in nodes.
    pub distance: f32,
}

/// Both lists are in the order of their keys.
#[derive(Debug, Default)]
struct Exits {
    by_corner: Vec<Exit>,
    by_triangle: Vec<Exit>,
}

#[derive(Debug)]
pub(crate) struct Passages {
    /// By the island of their entries.
    pub list: Vec<Passage>,
    /// Their places in that list, by [thrift](Passage::thrift).
    by_thrift: Vec<usize>,
    /// Only a search needs these.
    exits: OnceLock<Exits>,
}

impl Passages {
    pub fn new(mut list: Vec<Passage>) -> Self {
        list.sort_by_key(|passage| passage.entry.island());
        let mut by_thrift: Vec<usize> = (0..list.len()).collect();
        by_thrift.sort_by(|&one, &other| list[one].thrift.total_cmp(&list[other].thrift));
        Self { list, by_thrift, exits: OnceLock::new() }
    }

    /// The greatest shortcut first.
    pub fn by_thrift(&self) -> impl Iterator<Item = &Passage> {
        self.by_thrift.iter().map(|&index| &self.list[index])
    }

    /// Those that start on an island, with their numbers.
    pub fn leaving(&self, island: (usize, u32)) -> impl Iterator<Item = (u32, &Passage)> {
        let first = self.list.partition_point(|passage| passage.entry.island() < island);
        (first as u32..)
            .zip(&self.list[first..])
            .take_while(move |(_, passage)| passage.entry.island() == island)
    }

    /// The exits from which a corner is in sight.
    pub fn exits_seeing(&self, layers: &[Layer], layer: usize, corner: u32) -> impl Iterator<Item = &Exit> {
        with_key(&self.exits(layers).by_corner, (layer, corner))
    }

    pub fn look(&self, layers: &[Layer], from: &Foothold, finder: &mut CornerFinder, outlook: &mut Outlook) {
        let mesh = &layers[from.layer].mesh;
        mesh.graph().look(from.spot, &mesh.mesh().triangles, finder, &mut outlook.corners);
        outlook.passages.clear();
        for triangle in finder.triangles_read() {
            let exits = with_key(&self.exits(layers).by_triangle, (from.layer, triangle as u32));
            outlook.passages.extend(exits.map(|exit| exit.passage));
        }
        outlook.passages.sort_unstable();
        outlook.passages.dedup();
        // An exit may be hidden though part of its triangle can be seen.
        let is_in_sight = |&passage: &u32| {
            mesh.mesh().walk(self.list[passage as usize].exit.spot, from.spot.node).is_some()
        };
        outlook.passages.retain(is_in_sight);
    }

    pub fn look_from_entry<'a>(
        &self,
        layers: &[Layer],
        passage: &'a Passage,
        finder: &mut CornerFinder,
    ) -> &'a Outlook {
        passage.seen_from_entry.get_or_init(|| {
            let mut outlook = Outlook::default();
            self.look(layers, &passage.entry, finder, &mut outlook);
            outlook
        })
    }

    fn exits(&self, layers: &[Layer]) -> &Exits {
        self.exits.get_or_init(|| Exits::new(&self.list, layers))
    }
}

impl Exits {
    fn new(passages: &[Passage], layers: &[Layer]) -> Self {
        let mut exits = Self::default();
        let mut finder = CornerFinder::default();
        let mut seen = Vec::new();
        for (passage, Passage { exit, .. }) in (0..).zip(passages) {
            let mesh = &layers[exit.layer].mesh;
            let triangles = &mesh.mesh().triangles;
            mesh.graph().look(exit.spot, triangles, &mut finder, &mut seen);
            for &VisibleCorner { corner, distance, .. } in &seen {
                exits.by_corner.push(Exit { key: (exit.layer, corner), passage, distance });
            }
            for &underfoot in finder.triangles_underfoot() {
                // A look stops short of a triangle that is a dead end, so its neighbours list the exit too.
                let neighbours = (0..3).filter_map(|number| triangles[underfoot].twin(number));
                for triangle in neighbours.map(|twin| twin.triangle()).chain([underfoot]) {
                    exits.by_triangle.push(Exit {
                        key: (exit.layer, triangle as u32),
                        passage,
                        distance: 0.0,
                    });
                }
            }
        }
        exits.by_corner.sort_unstable_by_key(|exit| exit.key);
        exits.by_triangle.sort_unstable_by_key(|exit| exit.key);
        exits
    }
}

fn with_key(exits: &[Exit], key: (usize, u32)) -> impl Iterator<Item = &Exit> {
    let first = exits.partition_point(|exit| exit.key < key);
    exits[first..].iter().take_while(move |exit| exit.key == key)
}
