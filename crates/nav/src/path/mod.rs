//! Shortest paths. One bends only at corners that jut into the floor, so the search runs over those alone.

mod corners;
mod hubs;
mod retreat;
mod search;
mod visibility;

use crate::lattice::{Lattice, Node, side};
use crate::mesh::Spot;
use crate::{NavMesh, Point};
pub(crate) use corners::CornerGraph;
use corners::CornerId;
use hubs::Goals;
use search::Search;
use visibility::{CornerFinder, VisibleCorner};

/// Finds paths. It keeps its working memory between queries, so keep one for each thread.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    corner_finder: CornerFinder,
    from_start: Vec<VisibleCorner>,
    from_goal: Vec<VisibleCorner>,
    search: Search,
    goals: Goals,
    bends: Vec<CornerId>,
    nodes: Vec<Node>,
}

/// A shortest path, borrowed from its [`Pathfinder`].
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    nodes: &'a [Node],
    lattice: Lattice,
    complete: bool,
}

impl Path<'_> {
    /// The start, each bend and the end.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.nodes.iter().map(|&node| self.lattice.to_world(node))
    }

    /// The distance along it.
    pub fn length(&self) -> f64 {
        length(self.nodes) / self.lattice.scale
    }

    /// Whether the two ends, once snapped to the mesh, are connected. If not, the path gets as near as it can.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

impl Pathfinder {
    /// The shortest path. An end off the mesh snaps onto it, and an unreachable goal to the nearest reachable point.
    pub fn find(&mut self, mesh: &NavMesh, from: Point, to: Point) -> Option<Path<'_>> {
        let start = mesh.snap(from, None)?;
        let wanted = mesh.snap(to, None)?;
        let complete = mesh.region(start) == mesh.region(wanted);
        let goal = if complete { wanted } else { mesh.snap(to, Some(mesh.region(start)))? };
        Some(Path { nodes: self.between(mesh, start, goal), lattice: mesh.lattice, complete })
    }

    /// The same, but only if it is [complete](Path::is_complete). It gives up at once on a goal that is out of reach.
    pub fn find_complete(&mut self, mesh: &NavMesh, from: Point, to: Point) -> Option<Path<'_>> {
        let start = mesh.snap(from, None)?;
        let goal = mesh.snap(to, None)?;
        if mesh.region(start) != mesh.region(goal) {
            return None;
        }
        Some(Path { nodes: self.between(mesh, start, goal), lattice: mesh.lattice, complete: true })
    }

    /// The path between two spots of one region, both included.
    pub(crate) fn between(&mut self, mesh: &NavMesh, start: Spot, goal: Spot) -> &[Node] {
        self.nodes.clear();
        self.nodes.push(start.node);
        if mesh.walk(start, goal.node).is_none() {
            let Self { corner_finder, from_start, from_goal, search, goals, bends, nodes } = self;
            let graph = &mesh.corners;
            let triangles = &mesh.triangles[..];
            corner_finder.corners_seen(triangles, graph, start, from_start);
            let mut look_back =
                |ends: &mut Vec<VisibleCorner>| corner_finder.corners_seen(triangles, graph, goal, ends);
            bends.clear();
            match &graph.hubs {
                Some(hubs) => {
                    // A way through a corner is no shorter than the straight lines from it to both ends.
                    let least_length = |far_end: Spot| {
                        move |seen: &VisibleCorner| {
                            seen.distance + graph.node(seen.corner).distance(far_end.node) as f32
                        }
                    };
                    let kept_goal = goals.find(hubs, goal, look_back);
                    hubs.join(from_start, kept_goal, least_length(goal), least_length(start), bends);
                }
                None => {
                    look_back(from_goal);
                    bends.extend(search.join(mesh, from_start, from_goal, start.node));
                }
            }
            nodes.extend(bends.iter().map(|&corner| graph.node(corner)));
        }
        self.nodes.push(goal.node);
        drop_straight_bends(&mut self.nodes);
        &self.nodes
    }
}

fn drop_straight_bends(nodes: &mut Vec<Node>) {
    let mut kept = 1;
    for index in 1..nodes.len() {
        if nodes.get(index + 1).is_none_or(|&next| side(nodes[kept - 1], nodes[index], next) != 0) {
            nodes[kept] = nodes[index];
            kept += 1;
        }
    }
    nodes.truncate(kept);
}

fn length(nodes: &[Node]) -> f64 {
    nodes.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}
