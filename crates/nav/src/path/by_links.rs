//! A* over the corners of every storey and the links between them.
//!
//! The first vertices are the passages, each standing at its entry. The corners of each layer follow.

use smallvec::SmallVec;

use super::lower_bound::LowerBound;
use super::way::Way;
use crate::lattice::Node;
use crate::nav_mesh::NavMesh;
use crate::planner::{CornerFinder, Search, VisibleCorner};
use crate::world::{Foothold, NavWorld, Outlook, Passage, Passages, Traveller};

/// A way by links must be shorter than the walk by more than rounding.
const SAVING: f64 = 1.0 - 1e-6;

/// A layer and a node. Ties go by these, and not by the numbers of corners, which depend on earlier edits.
type Rank = (usize, Node);

#[derive(Clone, Debug, Default)]
pub(super) struct LinkSearch {
    finder: CornerFinder,
    from_start: Vec<VisibleCorner>,
    from_goal: Outlook,
    search: Search<Rank>,
    /// In order.
    islands: Vec<(usize, u32)>,
}

/// What one search runs over.
struct Network<'a> {
    world: &'a NavWorld,
    passages: &'a Passages,
    traveller: Traveller,
    /// The vertex of each layer's first corner, and at the end the number of vertices.
    first_corners: SmallVec<[u32; 8]>,
    from_start: &'a LowerBound,
}

enum Vertex<'a> {
    Passage(&'a Passage),
    Corner { layer: usize, corner: u32 },
}

impl LinkSearch {
    /// The islands that a traveller can get to, in order.
    pub fn islands_in_reach(
        &mut self,
        world: &NavWorld,
        traveller: Traveller,
        start: &Foothold,
    ) -> &[(usize, u32)] {
        self.islands.clear();
        self.islands.push(start.island());
        if let Some(passages) = world.passages(traveller) {
            let mut waiting = SmallVec::<[_; 16]>::from_slice(&self.islands);
            while let Some(island) = waiting.pop() {
                for (_, passage) in
                    passages.leaving(island).filter(|(_, passage)| traveller.meets(passage.needs))
                {
                    if let Err(place) = self.islands.binary_search(&passage.exit.island()) {
                        self.islands.insert(place, passage.exit.island());
                        waiting.push(passage.exit.island());
                    }
                }
            }
        }
        &self.islands
    }

    /// Replaces the way, if one that takes links is shorter than `on_foot`.
    pub fn improve(
        &mut self,
        world: &NavWorld,
        passages: &Passages,
        traveller: Traveller,
        [start, goal]: [Foothold; 2],
        on_foot: f64,
        way: &mut Way,
    ) {
        let limit = on_foot * SAVING;
        let from_start =
            LowerBound::new(start.at, passages, traveller, |passage| [passage.entry.at, passage.exit.at]);
        let to_goal =
            LowerBound::new(goal.at, passages, traveller, |passage| [passage.exit.at, passage.entry.at]);
        let could_help = |passage: &Passage| {
            traveller.meets(passage.needs)
                && from_start.to(passage.entry.at) + passage.cost() + to_goal.to(passage.exit.at) < limit
        };
        if !passages.list.iter().any(could_help) {
            return;
        }
        let network = Network::new(world, passages, traveller, &from_start);
        self.search.begin(network.first_corners[world.layers.len()] as usize, limit);
        self.look_from_start(&network, &start, could_help);
        self.search_back(&network, &goal);
        if self.search.way().next().is_some() {
            network.write(self.search.way(), [start, goal], way);
        }
    }

    fn look_from_start(
        &mut self,
        network: &Network,
        start: &Foothold,
        could_help: impl Fn(&Passage) -> bool,
    ) {
        let Self { finder, from_start, .. } = self;
        let nav_mesh = network.mesh(start.layer);
        let mesh = nav_mesh.mesh();
        nav_mesh.graph().look(start.spot, &mesh.triangles, finder, from_start);
        for seen in from_start {
            let vertex = network.first_corners[start.layer] + seen.corner;
            self.search.start_sees(vertex, f64::from(seen.distance) * mesh.lattice.pitch);
        }
        for (vertex, passage) in network.passages.leaving(start.island()) {
            if could_help(passage) && mesh.walk(start.spot, passage.entry.spot.node).is_some() {
                self.search.start_sees(vertex, start.at.distance(passage.entry.at));
            }
        }
    }

    fn search_back(&mut self, network: &Network, goal: &Foothold) {
        let Self { search, finder, from_goal, .. } = self;
        let layers = &network.world.layers;
        network.passages.look(layers, goal, finder, from_goal);
        network.offer_outlook(search, goal, from_goal, 0.0, None);
        while let Some((vertex, to_goal)) = search.settle() {
            match network.vertex(vertex) {
                Vertex::Passage(passage) => {
                    let outlook = network.passages.look_from_entry(layers, passage, finder);
                    network.offer_outlook(search, &passage.entry, outlook, to_goal, Some(vertex));
                }
                Vertex::Corner { layer, corner } => {
                    let nav_mesh = network.mesh(layer);
                    let mesh = nav_mesh.mesh();
                    let corners = nav_mesh.graph().neighbours(corner, &mesh.triangles, finder);
                    network.offer_corners(search, layer, corners, to_goal, Some(vertex));
                    for exit in network.passages.exits_seeing(layers, layer, corner) {
                        let from_exit = to_goal + f64::from(exit.distance) * mesh.lattice.pitch;
                        network.offer_passage(search, exit.passage, from_exit, Some(vertex));
                    }
                }
            }
        }
    }
}

impl<'a> Network<'a> {
    fn new(
        world: &'a NavWorld,
        passages: &'a Passages,
        traveller: Traveller,
        from_start: &'a LowerBound,
    ) -> Self {
        let mut next = passages.list.len() as u32;
        let mut first_corners = SmallVec::from_slice(&[next]);
        for layer in &world.layers {
            if layer.mesh.radius() == traveller.radius {
                next += layer.mesh.graph().corners.len() as u32;
            }
            first_corners.push(next);
        }
        Self { world, passages, traveller, first_corners, from_start }
    }

    fn mesh(&self, layer: usize) -> &'a NavMesh {
        &self.world.layers[layer].mesh
    }

    fn vertex(&self, vertex: u32) -> Vertex<'a> {
        match self.passages.list.get(vertex as usize) {
            Some(passage) => Vertex::Passage(passage),
            None => {
                let layer = self.first_corners.partition_point(|&first| first <= vertex) - 1;
                Vertex::Corner { layer, corner: vertex - self.first_corners[layer] }
            }
        }
    }

    /// Offers the corners that are seen from a place which is `to_goal` from the goal.
    fn offer_corners(
        &self,
        search: &mut Search<Rank>,
        layer: usize,
        corners: &[VisibleCorner],
        to_goal: f64,
        next: Option<u32>,
    ) {
        let lattice = self.mesh(layer).mesh().lattice;
        let graph = self.mesh(layer).graph();
        let first = self.first_corners[layer];
        for seen in corners {
            search.offer(
                first + seen.corner,
                to_goal + f64::from(seen.distance) * lattice.pitch,
                next,
                || {
                    let node = graph.corners.node(seen.corner);
                    (self.from_start.to(lattice.to_units(node)), (layer, node))
                },
            );
        }
    }

    /// Offers those corners, and also the passages from whose exits the place can be walked to in a straight line.
    fn offer_outlook(
        &self,
        search: &mut Search<Rank>,
        place: &Foothold,
        outlook: &Outlook,
        to_goal: f64,
        next: Option<u32>,
    ) {
        self.offer_corners(search, place.layer, &outlook.corners, to_goal, next);
        for &vertex in &outlook.passages {
            let exit = &self.passages.list[vertex as usize].exit;
            self.offer_passage(search, vertex, to_goal + exit.at.distance(place.at), next);
        }
    }

    fn offer_passage(&self, search: &mut Search<Rank>, vertex: u32, from_exit: f64, next: Option<u32>) {
        let Passage { entry, needs, .. } = &self.passages.list[vertex as usize];
        if self.traveller.meets(*needs) {
            let from_entry = from_exit + self.passages.list[vertex as usize].cost();
            search.offer(vertex, from_entry, next, || {
                (self.from_start.to(entry.at), (entry.layer, entry.spot.node))
            });
        }
    }

    fn write(&self, vertices: impl Iterator<Item = u32>, [start, goal]: [Foothold; 2], way: &mut Way) {
        let finish_walk_at = |way: &mut Way, end: &Foothold| {
            way.nodes_mut().push(end.spot.node);
            way.finish_walk(self.world.layers[end.layer].storey, self.mesh(end.layer).mesh().lattice);
        };
        way.clear();
        way.nodes_mut().push(start.spot.node);
        for vertex in vertices {
            match self.vertex(vertex) {
                Vertex::Corner { layer, corner } => {
                    way.nodes_mut().push(self.mesh(layer).graph().corners.node(corner));
                }
                Vertex::Passage(passage) => {
                    finish_walk_at(way, &passage.entry);
                    way.crossings.push(passage.crossing);
                    way.nodes_mut().push(passage.exit.spot.node);
                }
            }
        }
        finish_walk_at(way, &goal);
    }
}
