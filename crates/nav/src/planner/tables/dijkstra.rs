//! The shortest ways from one corner to all others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use crate::planner::corners::{CornerId, NO_CORNER};
use crate::planner::visibility::VisibleCorner;

/// The neighbours of each corner.
pub(super) type Neighbours = [Arc<[VisibleCorner]>];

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
                for neighbour in neighbours[corner as usize].iter() {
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
