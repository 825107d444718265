//! Pruned labelling (Akiba, Iwata and Yoshida, 2013): each hub in turn searches outwards, and stops wherever the
//! hubs before it already give a way that is as short.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::planner::corners::{CornerId, NO_CORNER};
use crate::planner::visibility::VisibleCorner;

/// Two sums this near each other are the same length, rounded differently.
const ROUNDING: f32 = 1.0 + 4e-7;

/// The neighbours of each corner.
pub(super) type Neighbours<'a> = [&'a [VisibleCorner]];

/// A corner's way to one of its hubs.
#[derive(Clone, Copy)]
pub(super) struct WayToHub {
    /// The hub's rank.
    pub hub: u32,
    pub distance: f32,
    /// The next corner on the way.
    pub next: CornerId,
}

/// Dijkstra's search, which can be run again without clearing all that it holds.
pub(super) struct Dijkstra {
    reached: Vec<Reached>,
    touched: Vec<CornerId>,
    open: BinaryHeap<Reverse<(u64, CornerId)>>,
}

/// The shortest way to a corner that has been found so far.
#[derive(Clone, Copy)]
struct Reached {
    distance: f64,
    before: CornerId,
}

/// Each corner's ways to its hubs, in the order of the hubs' ranks.
pub(super) fn label(neighbours: &Neighbours, ranked: &[CornerId]) -> Vec<Vec<WayToHub>> {
    let mut labels = vec![Vec::<WayToHub>::new(); neighbours.len()];
    let mut from_root = vec![f32::INFINITY; neighbours.len()];
    let mut search = Dijkstra::new(neighbours.len());
    for (hub, &root) in (0..).zip(ranked) {
        for way in &labels[root as usize] {
            from_root[way.hub as usize] = way.distance;
        }
        search.run(neighbours, root, |corner, distance, next| {
            let label = &mut labels[corner as usize];
            let is_longer = |way: &WayToHub| from_root[way.hub as usize] + way.distance > distance * ROUNDING;
            let is_needed = corner == root || label.iter().all(is_longer);
            if is_needed {
                label.push(WayToHub { hub, distance, next });
            }
            is_needed
        });
        for way in &labels[root as usize] {
            from_root[way.hub as usize] = f32::INFINITY;
        }
    }
    labels
}

impl Dijkstra {
    pub fn new(corners: usize) -> Self {
        Self {
            reached: vec![Reached { distance: f64::INFINITY, before: NO_CORNER }; corners],
            touched: Vec::new(),
            open: BinaryHeap::new(),
        }
    }

    /// Calls `visit` with each corner, nearest first, its distance, and the corner before it. The search goes on
    /// past a corner only if `visit` returns true.
    pub fn run(
        &mut self,
        neighbours: &Neighbours,
        root: CornerId,
        mut visit: impl FnMut(CornerId, f32, CornerId) -> bool,
    ) {
        self.reach(root, 0.0, NO_CORNER);
        while let Some(Reverse((bits, corner))) = self.open.pop() {
            let Reached { distance, before } = self.reached[corner as usize];
            let is_current = bits == distance.to_bits();
            if is_current && visit(corner, distance as f32, before) {
                for neighbour in neighbours[corner as usize] {
                    self.reach(neighbour.corner, distance + f64::from(neighbour.distance), corner);
                }
            }
        }
        for corner in self.touched.drain(..) {
            self.reached[corner as usize].distance = f64::INFINITY;
        }
    }

    fn reach(&mut self, corner: CornerId, distance: f64, before: CornerId) {
        if distance < self.reached[corner as usize].distance {
            self.reached[corner as usize] = Reached { distance, before };
            self.touched.push(corner);
            self.open.push(Reverse((distance.to_bits(), corner)));
        }
    }
}
