//! Finds where a shortest walk bends. That is only at corners that jut into the floor, so it searches those alone.

mod corners;
mod graph;
mod hubs;
mod search;
mod visibility;

use crate::lattice::Node;
use crate::mesh::{Mesh, Spot};
use corners::CornerId;
pub(crate) use graph::CornerGraph;
use hubs::Goals;
pub(crate) use hubs::HubLabels;
pub(crate) use search::Search;
pub(crate) use visibility::{CornerFinder, VisibleCorner};

/// Working memory for finding the corners in sight of the two ends of a walk.
#[derive(Clone, Debug, Default)]
struct Ends {
    finder: CornerFinder,
    from_start: Vec<VisibleCorner>,
    from_goal: Vec<VisibleCorner>,
}

/// Its methods take two spots of one region that do not see each other, and add the bends between them to `nodes`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Planner {
    ends: Ends,
    search: Search<()>,
    edited_search: Search<Node>,
    goals: Goals,
    bends: Vec<CornerId>,
}

impl Planner {
    pub fn look_up(
        &mut self,
        mesh: &Mesh,
        graph: &CornerGraph,
        hubs: &HubLabels,
        [start, goal]: [Spot; 2],
        nodes: &mut Vec<Node>,
    ) {
        let Ends { finder, from_start, .. } = &mut self.ends;
        graph.look(start, &mesh.triangles, finder, from_start);
        let kept_goal = self.goals.find(hubs, goal, |seen| graph.look(goal, &mesh.triangles, finder, seen));
        // A way through a corner is no shorter than the straight lines from it to both ends.
        let least_length = |far_end: Spot| {
            move |seen: &VisibleCorner| {
                seen.distance + graph.corners.node(seen.corner).distance(far_end.node) as f32
            }
        };
        self.bends.clear();
        hubs.join(from_start, kept_goal, least_length(goal), least_length(start), &mut self.bends);
        nodes.extend(self.bends.iter().map(|&corner| graph.corners.node(corner)));
    }

    pub fn search(&mut self, mesh: &Mesh, graph: &CornerGraph, ends: [Spot; 2], nodes: &mut Vec<Node>) {
        self.ends.join(&mut self.search, mesh, graph, ends, |_| ());
        nodes.extend(self.search.way().map(|corner| graph.corners.node(corner)));
    }

    /// The numbers of an edited mesh's corners depend on its past, so ties go by where the corners are.
    pub fn search_edited(
        &mut self,
        mesh: &Mesh,
        graph: &CornerGraph,
        ends: [Spot; 2],
        nodes: &mut Vec<Node>,
    ) {
        self.ends.join(&mut self.edited_search, mesh, graph, ends, |node| node);
        nodes.extend(self.edited_search.way().map(|corner| graph.corners.node(corner)));
    }
}

impl Ends {
    fn join<Rank: Ord>(
        &mut self,
        search: &mut Search<Rank>,
        mesh: &Mesh,
        graph: &CornerGraph,
        [start, goal]: [Spot; 2],
        rank: impl Fn(Node) -> Rank,
    ) {
        let guess = |corner: CornerId| {
            let node = graph.corners.node(corner);
            (node.distance(start.node), rank(node))
        };
        graph.look(start, &mesh.triangles, &mut self.finder, &mut self.from_start);
        graph.look(goal, &mesh.triangles, &mut self.finder, &mut self.from_goal);
        search.begin(graph.corners.len(), f64::INFINITY);
        for seen in &self.from_start {
            search.start_sees(seen.corner, seen.distance.into());
        }
        for seen in &self.from_goal {
            search.offer(seen.corner, seen.distance.into(), None, || guess(seen.corner));
        }
        while let Some((corner, to_goal)) = search.settle() {
            for seen in graph.neighbours(corner, &mesh.triangles, &mut self.finder) {
                let through_corner = to_goal + f64::from(seen.distance);
                search.offer(seen.corner, through_corner, Some(corner), || guess(seen.corner));
            }
        }
    }
}
