//! On a large mesh, A* over the corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::corners::{CornerId, NO_CORNER};
use super::visibility::{CornerFinder, VisibleCorner};
use crate::NavMesh;
use crate::lattice::Node;

#[derive(Clone, Copy, Debug)]
struct Visit {
    /// Which search wrote this. An older visit counts as none, so nothing has to be cleared between searches.
    round: u64,
    to_goal: f64,
    /// The straight distance to the start, if this corner sees it.
    to_start: f64,
    next: CornerId,
    settled: bool,
}

const UNVISITED: Visit =
    Visit { round: 0, to_goal: f64::INFINITY, to_start: f64::INFINITY, next: NO_CORNER, settled: false };

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    round: u64,
    visits: Vec<Visit>,
    /// By the bits of the estimate, which sort as a positive number does.
    open: BinaryHeap<Reverse<(u64, CornerId)>>,
    corner_finder: CornerFinder,
}

impl Search {
    /// The corners of the shortest way from one of `starts` to one of `ends`.
    /// It searches back from the goal, so that the way can be read off forwards.
    pub fn join(
        &mut self,
        mesh: &NavMesh,
        starts: &[VisibleCorner],
        ends: &[VisibleCorner],
        start: Node,
    ) -> impl Iterator<Item = CornerId> + use<'_> {
        self.round += 1;
        self.visits.resize(mesh.corners.len(), UNVISITED);
        self.open.clear();
        for seen in starts {
            self.visit(seen.corner).to_start = seen.distance.into();
        }
        for seen in ends {
            self.reach(mesh, seen.corner, seen.distance.into(), NO_CORNER, start);
        }
        let mut shortest = f64::INFINITY;
        let mut first = None;
        while let Some(Reverse((estimate, corner))) = self.open.pop()
            && f64::from_bits(estimate) < shortest
        {
            let visit = self.visit(corner);
            if visit.settled {
                continue;
            }
            visit.settled = true;
            let to_goal = visit.to_goal;
            if to_goal + visit.to_start < shortest {
                shortest = to_goal + visit.to_start;
                first = Some(corner);
            }
            for link in mesh.corners.links(corner, &mesh.triangles, &mut self.corner_finder) {
                self.reach(mesh, link.corner, to_goal + f64::from(link.distance), corner, start);
            }
        }
        let visits = &self.visits;
        std::iter::successors(first, |&corner| {
            let next = visits[corner as usize].next;
            if next == NO_CORNER { None } else { Some(next) }
        })
    }

    fn reach(&mut self, mesh: &NavMesh, corner: CornerId, to_goal: f64, next: CornerId, start: Node) {
        let visit = self.visit(corner);
        if !visit.settled && to_goal < visit.to_goal {
            visit.to_goal = to_goal;
            visit.next = next;
            let estimate = to_goal + mesh.corners.node(corner).distance(start);
            self.open.push(Reverse((estimate.to_bits(), corner)));
        }
    }

    fn visit(&mut self, corner: CornerId) -> &mut Visit {
        let visit = &mut self.visits[corner as usize];
        if visit.round != self.round {
            *visit = Visit { round: self.round, ..UNVISITED };
        }
        visit
    }
}
