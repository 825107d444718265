//! Shortest paths.

mod retreat;

use crate::Point;
use crate::lattice::{Lattice, Node, side};
use crate::mesh::Spot;
use crate::nav_mesh::NavMesh;
use crate::planner::Planner;

/// Finds paths. It keeps its working memory between queries, so keep one for each thread.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    planner: Planner,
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
    pub fn find(&mut self, nav_mesh: &NavMesh, from: Point, to: Point) -> Option<Path<'_>> {
        let mesh = nav_mesh.mesh();
        let start = mesh.snap(from, None)?;
        let wanted = mesh.snap(to, None)?;
        let complete = mesh.region(start) == mesh.region(wanted);
        let goal = if complete { wanted } else { mesh.snap(to, Some(mesh.region(start)))? };
        Some(Path { nodes: self.between(nav_mesh, start, goal), lattice: mesh.lattice, complete })
    }

    /// The same, but only if it is [complete](Path::is_complete). It gives up at once on a goal that is out of reach.
    pub fn find_complete(&mut self, nav_mesh: &NavMesh, from: Point, to: Point) -> Option<Path<'_>> {
        let mesh = nav_mesh.mesh();
        let start = mesh.snap(from, None)?;
        let goal = mesh.snap(to, None)?;
        if mesh.region(start) != mesh.region(goal) {
            return None;
        }
        Some(Path { nodes: self.between(nav_mesh, start, goal), lattice: mesh.lattice, complete: true })
    }

    /// The path between two spots of one region, both included.
    pub(crate) fn between(&mut self, nav_mesh: &NavMesh, start: Spot, goal: Spot) -> &[Node] {
        self.nodes.clear();
        self.nodes.push(start.node);
        let mesh = nav_mesh.mesh();
        if mesh.walk(start, goal.node).is_none() {
            match &nav_mesh.hubs {
                Some(hubs) => {
                    self.planner.look_up(mesh, &nav_mesh.graph, hubs, [start, goal], &mut self.nodes)
                }
                None => self.planner.search(mesh, &nav_mesh.graph, [start, goal], &mut self.nodes),
            }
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
