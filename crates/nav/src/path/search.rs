//! On a large mesh, A* over the corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::corners::{CornerId, NO_CORNER};
use super::visibility::{Lookout, Sighted};
use crate::NavMesh;
use crate::lattice::Node;

#[derive(Clone, Copy, Debug)]
struct Visit {
    /// Of the search that wrote this, so that nothing has to be cleared between searches.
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
    lookout: Lookout,
}

impl Search {
    /// The corners of the shortest way from one of `starts` to one of `ends`.
    /// It searches back from the goal, so that the way can be read off forwards.
    pub fn join(
        &mut self,
        mesh: &NavMesh,
        starts: &[Sighted],
        ends: &[Sighted],
        start: Node,
    ) -> impl Iterator<Item = CornerId> + use<'_> {
        self.round += 1;
        self.visits.resize(mesh.corners.len(), UNVISITED);
        self.open.clear();
        starts.iter().for_each(|seen| self.visit(seen.corner).to_start = seen.distance.into());
        ends.iter().for_each(|seen| self.reach(mesh, seen.corner, seen.distance.into(), NO_CORNER, start));
        let (mut shortest, mut first) = (f64::INFINITY, None);
        while let Some(Reverse((_, corner))) =
            self.open.pop().filter(|top| f64::from_bits(top.0.0) < shortest)
        {
            let visit = self.visit(corner);
            if std::mem::replace(&mut visit.settled, true) {
                continue;
            }
            let to_goal = visit.to_goal;
            if to_goal + visit.to_start < shortest {
                (shortest, first) = (to_goal + visit.to_start, Some(corner));
            }
            for link in mesh.corners.links(corner, &mesh.triangles, &mut self.lookout) {
                self.reach(mesh, link.corner, to_goal + f64::from(link.distance), corner, start);
            }
        }
        let visits = &self.visits;
        std::iter::successors(first, |&corner| {
            Some(visits[corner as usize].next).filter(|&next| next != NO_CORNER)
        })
    }

    fn reach(&mut self, mesh: &NavMesh, corner: CornerId, to_goal: f64, next: CornerId, start: Node) {
        let visit = self.visit(corner);
        if !visit.settled && to_goal < visit.to_goal {
            (visit.to_goal, visit.next) = (to_goal, next);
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
