//! Shortest paths the plain way: a visibility graph and Dijkstra's algorithm. It knows only polygons, and no mesh.

mod block;
mod plan;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec2};
use hivestate_nav::{Link, LinkId, Location, Point};

pub use block::Block;
pub use plan::{Plan, closest};

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub storey: usize,
    pub point: DVec2,
}

impl From<Location> for Place {
    fn from(location: Location) -> Self {
        Self { storey: location.storey as usize, point: precise(location.point) }
    }
}

pub fn precise(point: Point) -> DVec2 {
    Vec2::from(point).as_dvec2()
}

/// A link in one direction, with its ends where an agent stands.
pub struct Jump {
    pub id: LinkId,
    pub link: Link,
    pub from: Place,
    pub to: Place,
}

#[derive(Clone, Copy)]
struct Edge {
    to: usize,
    cost: f64,
    needs: u32,
}

/// All corners and ends of links, and every straight line or link between two of them, for one radius.
pub struct Graph {
    /// One for each storey.
    pub plans: Vec<Plan>,
    pub jumps: Vec<Jump>,
    vertices: Vec<Place>,
    edges: Vec<Vec<Edge>>,
}

impl Graph {
    pub fn new(plans: Vec<Plan>, jumps: Vec<Jump>) -> Self {
        let mut vertices: Vec<Place> = jumps.iter().flat_map(|jump| [jump.from, jump.to]).collect();
        for (storey, plan) in plans.iter().enumerate() {
            vertices.extend(plan.corners().map(|point| Place { storey, point }));
        }
        let mut graph = Self { plans, jumps, edges: vec![Vec::new(); vertices.len()], vertices };
        for (index, Jump { link, .. }) in graph.jumps.iter().enumerate() {
            graph.edges[2 * index].push(Edge {
                to: 2 * index + 1,
                cost: link.cost.into(),
                needs: link.needs,
            });
        }
        for (one, from) in graph.vertices.iter().enumerate() {
            let is_in_sight = graph.plans[from.storey].clear_from(from.point);
            for (other, to) in graph.vertices[..one].iter().enumerate() {
                if from.storey == to.storey && is_in_sight(to.point) {
                    let cost = from.point.distance(to.point);
                    graph.edges[one].push(Edge { to: other, cost, needs: 0 });
                    graph.edges[other].push(Edge { to: one, cost, needs: 0 });
                }
            }
        }
        graph
    }

    fn straight(&self, from: Place, to: Place) -> Option<f64> {
        let is_clear = from.storey == to.storey && self.plans[from.storey].is_clear(from.point, to.point);
        if is_clear { Some(from.point.distance(to.point)) } else { None }
    }

    pub fn distances_from(&self, start: Place, abilities: u32) -> Distances<'_> {
        let straight_to = |&place: &Place| self.straight(start, place).unwrap_or(f64::INFINITY);
        let mut distances: Vec<f64> = self.vertices.iter().map(straight_to).collect();
        // The bits of numbers that are not negative have the same order as the numbers.
        let mut waiting: BinaryHeap<_> = distances
            .iter()
            .enumerate()
            .map(|(vertex, distance)| Reverse((distance.to_bits(), vertex)))
            .collect();
        let mut reached = vec![(start, 0.0)];
        while let Some(Reverse((bits, vertex))) = waiting.pop() {
            let distance = f64::from_bits(bits);
            if distance.is_infinite() || distance > distances[vertex] {
                continue;
            }
            reached.push((self.vertices[vertex], distance));
            for &Edge { to, cost, needs } in &self.edges[vertex] {
                if distance + cost < distances[to] && needs & abilities == needs {
                    distances[to] = distance + cost;
                    waiting.push(Reverse((distances[to].to_bits(), to)));
                }
            }
        }
        Distances { graph: self, reached }
    }
}

/// How far it is from one start to everywhere.
pub struct Distances<'a> {
    graph: &'a Graph,
    reached: Vec<(Place, f64)>,
}

impl Distances<'_> {
    pub fn to(&self, goal: Place) -> Option<f64> {
        let by_way_of =
            |&(place, distance): &(Place, f64)| Some(distance + self.graph.straight(place, goal)?);
        self.reached.iter().filter_map(by_way_of).min_by(f64::total_cmp)
    }

    pub fn reaches_storey(&self, storey: usize) -> bool {
        self.reached.iter().any(|(place, _)| place.storey == storey)
    }

    /// How near one can get to a goal on its storey, unless that is more than `reach`.
    pub fn gap_to(&self, goal: Place, reach: f64) -> Option<f64> {
        let candidates = self.graph.plans[goal.storey].floor_near(goal.point, reach);
        let nearest = candidates.into_iter().find(|&point| self.to(Place { point, ..goal }).is_some())?;
        Some(nearest.distance(goal.point))
    }
}
