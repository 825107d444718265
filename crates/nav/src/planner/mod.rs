//! Finds where a shortest walk bends. That is only at corners that jut into the floor, so it searches those alone.
//!
//! Of two ways that are equally short, A* with the straight line as its estimate picks one, and stored matches depend on
//! which. So a mesh's own tables never pick. They only guide a *scout*, which finds the few corners that are on any way
//! that is about as short as can be. That same A* then runs among those alone, and picks as it would among all.

mod bounds;
mod corners;
mod graph;
mod look_up;
mod scout;
mod search;
mod tables;
mod visibility;

use std::sync::Arc;

use crate::lattice::Node;
use crate::mesh::{Mesh, Spot};
use bounds::Bounds;
use corners::CornerId;
pub(crate) use graph::CornerGraph;
pub(crate) use search::Search;
pub(crate) use tables::{FEW_CORNERS, Tables};
use tables::{Goals, Landmarks};
pub(crate) use visibility::{CornerFinder, VisibleCorner};

/// Its methods take two spots of one region that do not see each other, and add the bends between them to `nodes`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Planner {
    ends: Ends,
    scout: Search<()>,
    search: Search<()>,
    edited_search: Search<Node>,
    goals: Goals,
    /// For each corner in sight of the start, a lower bound on the length of a way through it.
    least_by_start: Vec<f32>,
    bends: Vec<CornerId>,
}

/// The corners in sight of the two ends of a walk.
#[derive(Clone, Debug, Default)]
struct Ends {
    finder: CornerFinder,
    from_start: Vec<VisibleCorner>,
    from_goal: Vec<VisibleCorner>,
}

/// A walk that is wanted.
#[derive(Clone, Copy)]
struct Query<'a> {
    mesh: &'a Mesh,
    graph: &'a CornerGraph,
    start: Spot,
    goal: Spot,
}

impl Planner {
    /// On a mesh with nothing on it.
    pub fn plan(
        &mut self,
        mesh: &Mesh,
        graph: &Arc<CornerGraph>,
        tables: &Tables,
        [start, goal]: [Spot; 2],
        nodes: &mut Vec<Node>,
    ) {
        let query = Query { mesh, graph, start, goal };
        self.bends.clear();
        if let Some(labels) = tables.labels() {
            self.look_up(query, labels, tables);
        } else {
            let visits = self.search(query, tables.landmarks());
            tables.repay(visits, graph, &mesh.triangles);
        }
        nodes.extend(self.bends.iter().map(|&corner| graph.corners.node(corner)));
    }

    /// The numbers of an edited mesh's corners depend on its past, so ties go by where the corners are.
    pub fn search_edited(
        &mut self,
        mesh: &Mesh,
        graph: &CornerGraph,
        [start, goal]: [Spot; 2],
        nodes: &mut Vec<Node>,
    ) {
        let query = Query { mesh, graph, start, goal };
        self.ends.look(query);
        self.ends.join(&mut self.edited_search, query, |node| node, |_, _| true);
        nodes.extend(self.edited_search.way().map(|corner| graph.corners.node(corner)));
    }

    /// It says how many corners it visited.
    fn search(&mut self, query: Query, landmarks: Option<&Landmarks>) -> usize {
        self.ends.look(query);
        let Some(landmarks) = landmarks else {
            self.ends.join(&mut self.search, query, |_| (), |_, _| true);
            self.bends.extend(self.search.way());
            return self.search.settled();
        };
        let bearings = landmarks.bearings(&self.ends.from_goal);
        let to_goal = Bounds {
            corners: &query.graph.corners,
            landmarks: Some(landmarks),
            end: query.goal.node,
            bearings: &bearings,
        };
        scout::scout(&mut self.scout, query, &mut self.ends, to_goal, None);
        self.follow_scout(query);
        self.scout.settled() + self.search.settled()
    }

    fn follow_scout(&mut self, query: Query) {
        let scout = &self.scout;
        self.ends.join(
            &mut self.search,
            query,
            |_| (),
            |corner, to_goal| scout.is_about_shortest(corner, to_goal),
        );
        self.bends.extend(self.search.way());
    }
}

impl Ends {
    fn look(&mut self, Query { mesh, graph, start, goal }: Query) {
        graph.look(start, &mesh.triangles, &mut self.finder, &mut self.from_start);
        graph.look(goal, &mesh.triangles, &mut self.finder, &mut self.from_goal);
    }

    /// A* from the goal back to the start. It goes on to a corner only if that `is_of_use` at its distance from the goal.
    fn join<Rank: Ord>(
        &mut self,
        search: &mut Search<Rank>,
        Query { mesh, graph, start, .. }: Query,
        rank: impl Fn(Node) -> Rank,
        is_of_use: impl Fn(CornerId, f64) -> bool,
    ) {
        search.begin(graph.corners.len(), f64::INFINITY);
        for seen in &self.from_start {
            search.start_sees(seen.corner, seen.distance.into());
        }
        let mut from = None;
        let mut so_far = 0.0;
        let mut onward = &self.from_goal[..];
        loop {
            for seen in onward {
                let to_goal = so_far + f64::from(seen.distance);
                if is_of_use(seen.corner, to_goal) {
                    search.offer(seen.corner, to_goal, from, || {
                        let node = graph.corners.node(seen.corner);
                        (node.distance(start.node), rank(node))
                    });
                }
            }
            let Some((corner, to_goal)) = search.settle() else { return };
            from = Some(corner);
            so_far = to_goal;
            onward = graph.neighbours(corner, &mesh.triangles, &mut self.finder);
        }
    }
}
