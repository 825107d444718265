//! A*, over vertices that the caller numbers. It searches back from the goal, so that the way can be read off forwards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const NO_VERTEX: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Visit {
    /// Which search wrote this. An older visit counts as none, so nothing has to be cleared between searches.
    round: u64,
    to_goal: f64,
    /// The straight distance to the start, if this vertex sees it.
    to_start: f64,
    next: u32,
    settled: bool,
}

const UNVISITED: Visit =
    Visit { round: 0, to_goal: f64::INFINITY, to_start: f64::INFINITY, next: NO_VERTEX, settled: false };

/// Of two vertices with the same estimate, the one with the lower `Rank` goes first, and then the lower number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search<Rank: Ord> {
    round: u64,
    visits: Vec<Visit>,
    /// By the bits of the estimate, which sort as a positive number does.
    open: BinaryHeap<Reverse<(u64, Rank, u32)>>,
    /// The length to beat.
    shortest: f64,
    /// The search ends at an estimate of `shortest` times one plus this share, plus this margin.
    beyond: (f64, f64),
    first: Option<u32>,
    settled: usize,
}

impl<Rank: Ord> Search<Rank> {
    /// Begins a search for a way that is shorter than `limit`.
    pub fn begin(&mut self, vertices: usize, limit: f64) {
        self.round += 1;
        if self.visits.len() < vertices {
            self.visits.resize(vertices, UNVISITED);
        }
        self.open.clear();
        self.shortest = limit;
        self.beyond = (0.0, 0.0);
        self.first = None;
        self.settled = 0;
    }

    /// Has it go on until it has settled every vertex on a way that is at most this share and this margin longer than
    /// the shortest.
    pub fn go_beyond(&mut self, share: f64, margin: f64) {
        self.beyond = (share, margin);
    }

    /// Whether the way that it found to a vertex, with so much more, is within that of the shortest.
    #[inline]
    pub fn is_about_shortest(&self, vertex: u32, rest: f64) -> bool {
        let visit = &self.visits[vertex as usize];
        visit.round == self.round && visit.to_goal + rest < self.end()
    }

    /// How many vertices it has settled.
    pub fn settled(&self) -> usize {
        self.settled
    }

    #[inline]
    fn end(&self) -> f64 {
        let (share, margin) = self.beyond;
        self.shortest * (1.0 + share) + margin
    }

    /// Notes that the start sees a vertex.
    #[inline]
    pub fn start_sees(&mut self, vertex: u32, distance: f64) {
        self.visit(vertex).to_start = distance;
    }

    /// Whether an [`offer`](Self::offer) of a way of this length would be taken.
    #[inline]
    pub fn would_improve(&self, vertex: u32, to_goal: f64) -> bool {
        let visit = &self.visits[vertex as usize];
        (visit.round != self.round) | (!visit.settled & (to_goal < visit.to_goal))
    }

    /// Offers a way from a vertex to the goal, which goes on through `next`, or else straight there.
    /// `guess` gives a lower bound on the way from the start to the vertex, and its rank.
    #[inline]
    pub fn offer(
        &mut self,
        vertex: u32,
        to_goal: f64,
        next: Option<u32>,
        guess: impl FnOnce() -> (f64, Rank),
    ) {
        let visit = self.visit(vertex);
        if !visit.settled && to_goal < visit.to_goal {
            visit.to_goal = to_goal;
            visit.next = next.unwrap_or(NO_VERTEX);
            let (from_start, rank) = guess();
            self.open.push(Reverse(((to_goal + from_start).to_bits(), rank, vertex)));
        }
    }

    /// The next vertex whose way to the goal is certain, and the length of that way. There is none once the search is over.
    #[inline]
    pub fn settle(&mut self) -> Option<(u32, f64)> {
        while let Some(Reverse((estimate, _, vertex))) = self.open.pop()
            && f64::from_bits(estimate) < self.end()
        {
            let visit = &mut self.visits[vertex as usize];
            if !visit.settled {
                visit.settled = true;
                self.settled += 1;
                if visit.to_goal + visit.to_start < self.shortest {
                    self.shortest = visit.to_goal + visit.to_start;
                    self.first = Some(vertex);
                }
                return Some((vertex, visit.to_goal));
            }
        }
        None
    }

    /// The vertices of the shortest way, from the start on. There are none if no way was found.
    pub fn way(&self) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(self.first, |&vertex| {
            let next = self.visits[vertex as usize].next;
            if next == NO_VERTEX { None } else { Some(next) }
        })
    }

    #[inline]
    fn visit(&mut self, vertex: u32) -> &mut Visit {
        let visit = &mut self.visits[vertex as usize];
        if visit.round != self.round {
            *visit = Visit { round: self.round, ..UNVISITED };
        }
        visit
    }
}
