//! Hub labels. Each corner lists its distance to a few others, its hubs, so chosen that any two corners have a hub in
//! common on a shortest way between them. A query then searches nothing, and only compares lists.

mod labelling;
mod ranking;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::corners::{CornerGraph, CornerId, NO_CORNER};
use super::visibility::Sighted;
use crate::mesh::Spot;

/// So many goals' halves of a query are kept, for the walkers that share one.
const GOALS_KEPT: usize = 4;
/// How much longer than the best of the bounds a way is first taken to be, where more than a few corners are in sight.
const HOPE: f32 = 1.08;
const FEW_CORNERS: usize = 6;
const ROUNDING: f32 = 1.0001;
const NO_ENTRY: u32 = u32::MAX;
const OUT_OF_REACH: u64 = (f32::INFINITY.to_bits() as u64) << 32;

/// The corners that each corner is linked to.
type Links<'a> = [&'a [Sighted]];

#[derive(Debug)]
pub(super) struct HubLabels {
    /// Tells them from those of any other mesh.
    id: u64,
    /// Each corner's entries are those whose way leaves it with its walls on the right, its own, and then the rest.
    /// A taut path keeps the walls on one side, so a query reads only half. These are where the three parts start.
    starts: Vec<[u32; 3]>,
    /// A hub's rank, and the distance to it.
    entries: Vec<(u32, f32)>,
    /// For each entry: its corner, and the entry of the next corner on the way to that hub.
    ways: Vec<(CornerId, u32)>,
}

/// The goals of the latest queries.
#[derive(Clone, Debug, Default)]
pub(super) struct Goals {
    kept: [Goal; GOALS_KEPT],
    latest: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Goal {
    of: Option<(u64, Spot)>,
    /// The bits of each hub's distance, which sort as the number does, and then the entry that it came by.
    by_hub: Vec<u64>,
    /// The corners that it sees, and how many of them have gone into that.
    ends: Vec<Sighted>,
    admitted: usize,
    is_shared: bool,
}

impl HubLabels {
    pub fn new(graph: &CornerGraph, links: &Links) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let labels = labelling::label(links, &ranking::rank(links));
        let (mut starts, mut entries, mut ways) = (Vec::new(), Vec::new(), Vec::new());
        let mut places: Vec<Vec<u32>> = labels.iter().map(|label| vec![0; label.len()]).collect();
        for (corner, label) in (0..).zip(&labels) {
            let hand = |next| if next == NO_CORNER { 0 } else { graph.hand_towards(corner, next) };
            let first = entries.len() as u32;
            let [own, _, end] = [-1, 0, 1].map(|wanted| {
                for (place, entry) in
                    places[corner as usize].iter_mut().zip(label).filter(|it| hand(it.1.next) == wanted)
                {
                    *place = entries.len() as u32;
                    entries.push((entry.hub, entry.distance));
                    ways.push((corner, entry.next));
                }
                entries.len() as u32
            });
            starts.push([first, own, end]);
        }
        for ((hub, _), (_, next)) in entries.iter().zip(&mut ways).filter(|(_, way)| way.1 != NO_CORNER) {
            *next = places[*next as usize][labels[*next as usize].partition_point(|entry| entry.hub < *hub)];
        }
        entries.shrink_to_fit();
        ways.shrink_to_fit();
        Self { id: MADE.fetch_add(1, Ordering::Relaxed), starts, entries, ways }
    }

    /// Adds the corners of the shortest way from one of `starts` to a goal. `least` is what a way through a corner that
    /// is seen from the start, or else from the goal, must at least come to.
    pub fn join(
        &self,
        starts: &[Sighted],
        goal: &mut Goal,
        least: [impl Fn(&Sighted) -> f32; 2],
        corners: &mut Vec<CornerId>,
    ) {
        // Most ways are not much longer than they look. So it first tries the corners that would make them so, and
        // then any others that could still do better.
        let hopeful = HOPE * starts.iter().map(&least[0]).fold(f32::INFINITY, f32::min);
        let (mut limit, mut best) =
            (if starts.len() > FEW_CORNERS { hopeful } else { f32::INFINITY }, OUT_OF_REACH);
        for _ in 0..2 {
            goal.admit(self, |end| least[1](end) <= limit);
            best = starts
                .iter()
                .filter(|start| least[0](start) <= limit)
                .fold(best, |best, start| best.min(self.best_from(start, goal)));
            if std::mem::replace(&mut limit, ROUNDING * length(best)) >= limit {
                break;
            }
        }
        let by_hub = &goal.by_hub;
        if best < OUT_OF_REACH {
            corners.extend(self.way(best as u32));
            corners.pop();
            let outward = corners.len();
            corners.extend(self.way(by_hub[self.entries[best as u32 as usize].0 as usize] as u32));
            corners[outward..].reverse();
        }
    }

    #[inline]
    fn best_from(&self, start: &Sighted, goal: &Goal) -> u64 {
        let half = self.half(start);
        let whole = |(entry, &(hub, distance)): (usize, &(u32, f32))| {
            key(start.distance + distance + length(goal.by_hub[hub as usize]), entry)
        };
        half.clone().zip(&self.entries[half]).map(whole).fold(OUT_OF_REACH, u64::min)
    }

    #[inline]
    fn half(&self, seen: &Sighted) -> Range<usize> {
        let [first, own, end] = self.starts[seen.corner as usize].map(|start| start as usize);
        (if seen.hand > 0 { own } else { first })..if seen.hand < 0 { own + 1 } else { end }
    }

    /// From an entry's corner to its hub.
    fn way(&self, entry: u32) -> impl Iterator<Item = CornerId> {
        let onward = |&(_, next): &(CornerId, u32)| (next != NO_ENTRY).then(|| self.ways[next as usize]);
        std::iter::successors(Some(self.ways[entry as usize]), onward).map(|(corner, _)| corner)
    }
}

impl Goals {
    /// `look` lists the corners that the goal sees. A goal that is kept gives the same bits as a fresh one.
    pub fn find(
        &mut self,
        labels: &HubLabels,
        spot: Spot,
        look: impl FnOnce(&mut Vec<Sighted>),
    ) -> &mut Goal {
        if let Some(known) = self.kept.iter().position(|goal| goal.of == Some((labels.id, spot))) {
            self.kept[known].is_shared = true;
            return &mut self.kept[known];
        }
        // A goal that was wanted only once makes room first, so that strays do not push the shared ones out.
        if self.kept[self.latest].is_shared {
            self.latest = (self.latest + 1) % GOALS_KEPT;
        }
        self.kept[self.latest].aim(labels, spot, look);
        &mut self.kept[self.latest]
    }
}

impl Goal {
    fn aim(&mut self, labels: &HubLabels, spot: Spot, look: impl FnOnce(&mut Vec<Sighted>)) {
        let halves = || self.ends[..self.admitted].iter().map(|end| &labels.entries[labels.half(end)]);
        if self.of.is_some_and(|(id, _)| id == labels.id)
            && 4 * halves().map(<[_]>::len).sum::<usize>() < self.by_hub.len()
        {
            halves().flatten().for_each(|&(hub, _)| self.by_hub[hub as usize] = OUT_OF_REACH);
        } else {
            self.by_hub.clear();
            self.by_hub.resize(labels.starts.len(), OUT_OF_REACH);
        }
        (self.of, self.admitted, self.is_shared) = (Some((labels.id, spot)), 0, false);
        look(&mut self.ends);
    }

    /// More corners than a query needs change nothing, since they lead only to longer ways.
    fn admit(&mut self, labels: &HubLabels, is_needed: impl Fn(&Sighted) -> bool) {
        let earlier = self.admitted;
        for index in earlier..self.ends.len() {
            self.ends.swap(self.admitted, index);
            self.admitted += usize::from(is_needed(&self.ends[self.admitted]));
        }
        for end in &self.ends[earlier..self.admitted] {
            let half = labels.half(end);
            for (entry, &(hub, distance)) in half.clone().zip(&labels.entries[half]) {
                let known = &mut self.by_hub[hub as usize];
                *known = key(end.distance + distance, entry).min(*known);
            }
        }
    }
}

#[inline]
fn length(key: u64) -> f32 {
    f32::from_bits((key >> 32) as u32)
}

#[inline]
fn key(distance: f32, entry: usize) -> u64 {
    u64::from(distance.to_bits()) << 32 | entry as u64
}
