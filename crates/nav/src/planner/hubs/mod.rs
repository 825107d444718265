//! Hub labels. Each corner lists its distance to a few others, its hubs, so chosen that any two corners have a hub in
//! common on a shortest way between them. A query then searches nothing, and only compares lists.

mod labelling;
mod ranking;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::corners::{CornerId, NO_CORNER};
use super::graph::CornerGraph;
use super::visibility::{CornerFinder, VisibleCorner};
use crate::mesh::{Spot, Triangle};

/// A query has a half for its start and a half for its goal. This many goals' halves are kept, for walkers to share.
const GOALS_KEPT: usize = 4;
/// A query first assumes that the way is at most this many times its lower bound.
const FIRST_GUESS: f32 = 1.08;
/// With no more corners than this in sight of the start, it makes no guess and tries them all.
const FEW_CORNERS: usize = 6;
const ROUNDING: f32 = 1.0001;
const NO_ENTRY: u32 = u32::MAX;
const OUT_OF_REACH: u64 = (f32::INFINITY.to_bits() as u64) << 32;

#[derive(Clone, Debug)]
pub(crate) struct HubLabels {
    /// Tells them from those of any other mesh.
    id: u64,
    /// Where each corner's entries are.
    ranges: Vec<EntryRange>,
    entries: Vec<HubDistance>,
    /// One for each entry. They are apart from the entries because a query reads only those of the way that wins.
    steps: Vec<Step>,
}

/// A corner's entries come in three parts: the hubs whose ways leave it with its walls on the right, the corner
/// itself, and the rest. A shortest path keeps the walls on one side as it bends, so a query reads only about half.
#[derive(Clone, Copy, Debug)]
struct EntryRange {
    first: u32,
    own: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug)]
struct HubDistance {
    /// The hub's rank.
    hub: u32,
    distance: f32,
}

/// One corner on the way to a hub.
#[derive(Clone, Copy, Debug)]
struct Step {
    corner: CornerId,
    /// The next corner's entry for the same hub, or [`NO_ENTRY`] at the hub itself.
    next_entry: u32,
}

/// The goals of the latest queries.
#[derive(Clone, Debug, Default)]
pub(super) struct Goals {
    kept: [Goal; GOALS_KEPT],
    latest: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Goal {
    /// The id of the labels that it was worked out with, and its spot.
    of: Option<(u64, Spot)>,
    /// For each hub, the [`key`] of the shortest way from the goal.
    by_hub: Vec<u64>,
    /// The corners that it sees. The first `admitted` of them have gone into `by_hub`.
    ends: Vec<VisibleCorner>,
    admitted: usize,
    /// Whether more than one query has asked for it.
    is_shared: bool,
}

impl HubLabels {
    pub fn new(graph: &CornerGraph, triangles: &[Triangle]) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let mut finder = CornerFinder::default();
        let corners = 0..graph.corners.len() as CornerId;
        let neighbours: Vec<_> =
            corners.map(|corner| graph.neighbours(corner, triangles, &mut finder)).collect();
        let labels = labelling::label(&neighbours, &ranking::rank(&neighbours));
        let mut ranges = Vec::new();
        let mut entries = Vec::new();
        // For each corner, the entry that each of its ways becomes.
        let mut places: Vec<Vec<u32>> = labels.iter().map(|label| vec![0; label.len()]).collect();
        for (corner, label) in (0..).zip(&labels) {
            let first = entries.len() as u32;
            let mut add_part = |wanted_side: i8| {
                for (place, way) in places[corner as usize].iter_mut().zip(label) {
                    let wall_side = if way.next == NO_CORNER {
                        0
                    } else {
                        graph.corners.wall_side_towards(corner, way.next)
                    };
                    if wall_side == wanted_side {
                        *place = entries.len() as u32;
                        entries.push(HubDistance { hub: way.hub, distance: way.distance });
                    }
                }
                entries.len() as u32
            };
            let own = add_part(-1);
            add_part(0);
            let end = add_part(1);
            ranges.push(EntryRange { first, own, end });
        }
        entries.shrink_to_fit();

        let mut steps = vec![Step { corner: NO_CORNER, next_entry: NO_ENTRY }; entries.len()];
        for (corner, label) in (0..).zip(&labels) {
            for (&place, way) in places[corner as usize].iter().zip(label) {
                let step = &mut steps[place as usize];
                step.corner = corner;
                if way.next != NO_CORNER {
                    let position = labels[way.next as usize].partition_point(|onward| onward.hub < way.hub);
                    step.next_entry = places[way.next as usize][position];
                }
            }
        }
        Self { id: MADE.fetch_add(1, Ordering::Relaxed), ranges, entries, steps }
    }

    /// Adds the corners of the shortest way from one of `starts` to a goal. The two closures give a lower bound on
    /// the length of a way through a corner that is seen from the start, and through one that is seen from the goal.
    pub(super) fn join(
        &self,
        starts: &[VisibleCorner],
        goal: &mut Goal,
        least_by_start: impl Fn(&VisibleCorner) -> f32,
        least_by_end: impl Fn(&VisibleCorner) -> f32,
        corners: &mut Vec<CornerId>,
    ) {
        // Most ways are little longer than their lower bound. So the first round tries only the corners that could
        // give such a way. If the best way is longer after all, a second round tries all that could beat it.
        let guess = FIRST_GUESS * starts.iter().map(&least_by_start).fold(f32::INFINITY, f32::min);
        let mut limit = if starts.len() > FEW_CORNERS { guess } else { f32::INFINITY };
        let mut best = OUT_OF_REACH;
        for _ in 0..2 {
            goal.admit(self, |end| least_by_end(end) <= limit);
            for start in starts {
                if least_by_start(start) <= limit {
                    best = best.min(self.best_from(start, goal));
                }
            }
            let best_length = ROUNDING * length_of(best);
            if limit >= best_length {
                break;
            }
            limit = best_length;
        }
        if best < OUT_OF_REACH {
            let start_entry = entry_of(best);
            corners.extend(self.way(start_entry));
            // The way from the goal ends at the hub too.
            corners.pop();
            let before_hub = corners.len();
            let hub = self.entries[start_entry as usize].hub;
            corners.extend(self.way(entry_of(goal.by_hub[hub as usize])));
            corners[before_hub..].reverse();
        }
    }

    /// The [`key`] of the shortest way to a goal that has this corner as its first bend.
    #[inline]
    fn best_from(&self, start: &VisibleCorner, goal: &Goal) -> u64 {
        let half = self.half(start);
        let whole_way = |(entry, &HubDistance { hub, distance }): (usize, &HubDistance)| {
            key(start.distance + distance + length_of(goal.by_hub[hub as usize]), entry)
        };
        half.clone().zip(&self.entries[half]).map(whole_way).fold(OUT_OF_REACH, u64::min)
    }

    /// The entries of a corner whose ways keep its walls on the side where they are seen.
    #[inline]
    fn half(&self, seen: &VisibleCorner) -> Range<usize> {
        let EntryRange { first, own, end } = self.ranges[seen.corner as usize];
        let start = if seen.wall_side > 0 { own as usize } else { first as usize };
        let end = if seen.wall_side < 0 { own as usize + 1 } else { end as usize };
        start..end
    }

    /// The corners from an entry's own to its hub.
    fn way(&self, entry: u32) -> impl Iterator<Item = CornerId> {
        let onward = |step: &Step| match step.next_entry {
            NO_ENTRY => None,
            next => Some(self.steps[next as usize]),
        };
        std::iter::successors(Some(self.steps[entry as usize]), onward).map(|step| step.corner)
    }
}

impl Goals {
    /// `look` lists the corners that the goal sees. A goal that is kept gives the same bits as a fresh one.
    pub fn find(
        &mut self,
        labels: &HubLabels,
        spot: Spot,
        look: impl FnOnce(&mut Vec<VisibleCorner>),
    ) -> &mut Goal {
        if let Some(known) = self.kept.iter().position(|goal| goal.of == Some((labels.id, spot))) {
            self.kept[known].is_shared = true;
            return &mut self.kept[known];
        }
        // A goal that was wanted only once is replaced first, so that one-off queries do not push shared goals out.
        if self.kept[self.latest].is_shared {
            self.latest = (self.latest + 1) % GOALS_KEPT;
        }
        self.kept[self.latest].reset(labels, spot, look);
        &mut self.kept[self.latest]
    }
}

impl Goal {
    fn reset(&mut self, labels: &HubLabels, spot: Spot, look: impl FnOnce(&mut Vec<VisibleCorner>)) {
        let halves = || self.ends[..self.admitted].iter().map(|end| &labels.entries[labels.half(end)]);
        let has_same_labels = self.of.is_some_and(|(id, _)| id == labels.id);
        // If the last goal touched few hubs, it is quicker to clear those than all.
        if has_same_labels && 4 * halves().map(|half| half.len()).sum::<usize>() < self.by_hub.len() {
            for half in halves() {
                for entry in half {
                    self.by_hub[entry.hub as usize] = OUT_OF_REACH;
                }
            }
        } else {
            self.by_hub.clear();
            self.by_hub.resize(labels.ranges.len(), OUT_OF_REACH);
        }
        self.of = Some((labels.id, spot));
        self.admitted = 0;
        self.is_shared = false;
        look(&mut self.ends);
    }

    /// Enters the hubs of the needed corners into `by_hub`. Corners that an earlier query needed stay, and do no
    /// harm, since they lead only to longer ways.
    fn admit(&mut self, labels: &HubLabels, is_needed: impl Fn(&VisibleCorner) -> bool) {
        let earlier = self.admitted;
        for index in earlier..self.ends.len() {
            self.ends.swap(self.admitted, index);
            self.admitted += usize::from(is_needed(&self.ends[self.admitted]));
        }
        for end in &self.ends[earlier..self.admitted] {
            let half = labels.half(end);
            for (entry, &HubDistance { hub, distance }) in half.clone().zip(&labels.entries[half]) {
                let known = &mut self.by_hub[hub as usize];
                *known = key(end.distance + distance, entry).min(*known);
            }
        }
    }
}

/// A way as one number: the bits of its length, which sort as the length does, and then the entry that it starts
/// with. The lowest key is the shortest way, so `min` finds both with no branch.
#[inline]
fn key(length: f32, entry: usize) -> u64 {
    u64::from(length.to_bits()) << 32 | entry as u64
}

#[inline]
fn length_of(key: u64) -> f32 {
    f32::from_bits((key >> 32) as u32)
}

#[inline]
fn entry_of(key: u64) -> u32 {
    key as u32
}
