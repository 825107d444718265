//! Hub labels. Each corner lists its distance to a few others, its hubs, so chosen that any two corners have a hub in
//! common on a shortest way between them. A query then searches nothing, and only compares lists.

mod labelling;
mod ranking;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::dijkstra::Neighbours;
use super::landmarks::Bearings;
use super::pace::Pace;
use crate::mesh::Spot;
use crate::planner::corners::{CornerId, Corners, NO_CORNER};
use crate::planner::visibility::VisibleCorner;

/// A query has a half for its start and a half for its goal. This many goals' halves are kept, for walkers to share.
const GOALS_KEPT: usize = 4;
/// With no more corners than this in sight of the start, it makes no guess and tries them all.
const FEW_CORNERS: usize = 6;
/// It is more than the share by which a scout looks beyond the shortest way.
const ROUNDING: f32 = 1.0002;
const NO_ENTRY: u32 = u32::MAX;
const OUT_OF_REACH: u64 = (f32::INFINITY.to_bits() as u64) << 32;

#[derive(Debug)]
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
pub(crate) struct Goals {
    kept: [Goal; GOALS_KEPT],
    latest: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Goal {
    of: Option<GoalKey>,
    pub bearings: Bearings,
    /// For each hub, the [`key`] of the shortest way from the goal.
    by_hub: Vec<u64>,
    /// The corners that it sees. The first `admitted` of them have gone into `by_hub`.
    pub ends: Vec<VisibleCorner>,
    admitted: usize,
    /// For each of the others, a lower bound on the present query's way through it.
    least_lengths: Vec<f32>,
    /// Whether more than one query has asked for it.
    is_shared: bool,
}

/// What a goal was worked out from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GoalKey {
    labels: u64,
    spot: Spot,
    is_by_sight_lists: bool,
}

/// The shortest way of a query, as its [`key`].
#[derive(Clone, Copy)]
pub(crate) struct Best(u64);

impl GoalKey {
    pub fn new(labels: &HubLabels, spot: Spot, is_by_sight_lists: bool) -> Self {
        Self { labels: labels.id, spot, is_by_sight_lists }
    }
}

impl Best {
    pub fn length(self) -> f32 {
        length_of(self.0)
    }
}

impl HubLabels {
    /// There are none if they would have more than so many entries.
    pub(super) async fn new(
        corners: &Corners,
        neighbours: &Neighbours,
        most_entries: usize,
        pace: &mut Pace,
    ) -> Option<Self> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let ranked = ranking::rank(neighbours, pace).await;
        let labels = labelling::label(neighbours, &ranked, most_entries, pace).await?;
        let mut ranges = Vec::new();
        let mut entries = Vec::new();
        // For each corner, the entry that each of its ways becomes.
        let mut places: Vec<Vec<u32>> = labels.iter().map(|label| vec![0; label.len()]).collect();
        for (corner, label) in (0..).zip(&labels) {
            let first = entries.len() as u32;
            let mut add_part = |wanted_side: i8| {
                for (place, way) in places[corner as usize].iter_mut().zip(label) {
                    let wall_side =
                        if way.next == NO_CORNER { 0 } else { corners.wall_side_towards(corner, way.next) };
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
            pace.count(label.len() / 8).await;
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
            pace.count(label.len() / 8).await;
        }
        Some(Self { id: MADE.fetch_add(1, Ordering::Relaxed), ranges, entries, steps })
    }

    /// The shortest way from one of `starts` to a goal. `least_by_start` has a lower bound on the length of a way through
    /// each of those, and the goal has been [measured](Goal::measure) for the same start.
    pub fn join(
        &self,
        starts: &[VisibleCorner],
        least_by_start: &[f32],
        first_guess: f32,
        goal: &mut Goal,
    ) -> Option<Best> {
        // Most ways are little longer than their lower bound. So the first round tries only the corners that could
        // give such a way. If the best way is longer after all, a second round tries all that could beat it.
        let least_bits = least_by_start.iter().map(|least| least.to_bits()).min();
        let guess = first_guess * f32::from_bits(least_bits.unwrap_or(0));
        let mut limit = if starts.len() > FEW_CORNERS { guess } else { f32::INFINITY };
        let mut best = OUT_OF_REACH;
        for _ in 0..2 {
            goal.admit(self, limit);
            for (start, &least) in starts.iter().zip(least_by_start) {
                if least <= limit {
                    best = best.min(self.best_from(start, goal));
                }
            }
            let best_length = ROUNDING * length_of(best);
            if limit >= best_length {
                break;
            }
            limit = best_length;
        }
        if best < OUT_OF_REACH { Some(Best(best)) } else { None }
    }

    /// Adds the corners of a way that has just been joined.
    pub fn write_way(&self, Best(best): Best, goal: &Goal, corners: &mut Vec<CornerId>) {
        let start_entry = entry_of(best);
        corners.extend(self.way(start_entry));
        // The way from the goal ends at the hub too.
        corners.pop();
        let before_hub = corners.len();
        let hub = self.entries[start_entry as usize].hub;
        corners.extend(self.way(entry_of(goal.by_hub[hub as usize])));
        corners[before_hub..].reverse();
    }

    /// How far a goal is from a corner. It is right for each corner near the shortest way that has just been joined.
    pub fn distance(&self, corner: CornerId, goal: &Goal) -> f32 {
        length_of(self.best_from(&VisibleCorner { corner, distance: 0.0, wall_side: 0 }, goal))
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
        key: GoalKey,
        look: impl FnOnce(&mut Vec<VisibleCorner>) -> Bearings,
    ) -> &mut Goal {
        if let Some(known) = self.kept.iter().position(|goal| goal.of == Some(key)) {
            self.kept[known].is_shared = true;
            return &mut self.kept[known];
        }
        // A goal that was wanted only once is replaced first, so that one-off queries do not push shared goals out.
        if self.kept[self.latest].is_shared {
            self.latest = (self.latest + 1) % GOALS_KEPT;
        }
        self.kept[self.latest].reset(labels, key, look);
        &mut self.kept[self.latest]
    }
}

impl Goal {
    fn reset(
        &mut self,
        labels: &HubLabels,
        key: GoalKey,
        look: impl FnOnce(&mut Vec<VisibleCorner>) -> Bearings,
    ) {
        let halves = || self.ends[..self.admitted].iter().map(|end| &labels.entries[labels.half(end)]);
        let has_same_labels = self.of.is_some_and(|old| old.labels == labels.id);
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
        self.of = Some(key);
        self.admitted = 0;
        self.is_shared = false;
        self.bearings = look(&mut self.ends);
    }

    /// Has `bound` fill in a lower bound on the way through each corner that it is given.
    pub fn measure(&mut self, bound: impl FnOnce(&[VisibleCorner], &mut Vec<f32>)) {
        bound(&self.ends[self.admitted..], &mut self.least_lengths);
    }

    /// Enters the hubs of the corners that could give a way within the limit into `by_hub`. Corners that an earlier
    /// query needed stay, and do no harm, since they lead only to longer ways.
    fn admit(&mut self, labels: &HubLabels, limit: f32) {
        let earlier = self.admitted;
        let first_measured = self.ends.len() - self.least_lengths.len();
        for index in earlier..self.ends.len() {
            if self.least_lengths[index - first_measured] <= limit {
                self.least_lengths.swap(self.admitted - first_measured, index - first_measured);
                self.ends.swap(self.admitted, index);
                self.admitted += 1;
            }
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
