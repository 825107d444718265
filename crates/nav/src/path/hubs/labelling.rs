//! Pruned labelling (Akiba, Iwata and Yoshida, 2013): each hub in turn searches outwards, and stops wherever the
//! hubs before it already give a way that is as short.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Links;
use crate::path::corners::{CornerId, NO_CORNER};

/// Two sums this near each other are the same length, rounded differently.
const ROUNDING: f32 = 1.0 + 4e-7;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Its rank.
    pub hub: u32,
    pub distance: f32,
    /// On the way there.
    pub next: CornerId,
}

/// Dijkstra's search, which can be run again without clearing all that it holds.
pub(super) struct Flood {
    reached: Vec<(f64, CornerId)>,
    touched: Vec<CornerId>,
    open: BinaryHeap<Reverse<(u64, CornerId)>>,
}

/// Each corner's entries, in the order of their hubs.
pub(super) fn label(links: &Links, ranked: &[CornerId]) -> Vec<Vec<Entry>> {
    let (mut labels, mut from_root, mut flood) =
        (vec![Vec::<Entry>::new(); links.len()], vec![f32::INFINITY; links.len()], Flood::new(links.len()));
    for (hub, &root) in (0..).zip(ranked) {
        labels[root as usize].iter().for_each(|entry| from_root[entry.hub as usize] = entry.distance);
        flood.run(links, root, |corner, distance, next| {
            let label = &mut labels[corner as usize];
            let is_needed = corner == root
                || label.iter().all(|it| from_root[it.hub as usize] + it.distance > distance * ROUNDING);
            label.extend(is_needed.then_some(Entry { hub, distance, next }));
            is_needed
        });
        labels[root as usize].iter().for_each(|entry| from_root[entry.hub as usize] = f32::INFINITY);
    }
    labels
}

impl Flood {
    pub fn new(corners: usize) -> Self {
        Self {
            reached: vec![(f64::INFINITY, NO_CORNER); corners],
            touched: Vec::new(),
            open: BinaryHeap::new(),
        }
    }

    /// Shows each corner, nearest first, with its distance and the one before it. It goes on from those that `visit` says.
    pub fn run(
        &mut self,
        links: &Links,
        root: CornerId,
        mut visit: impl FnMut(CornerId, f32, CornerId) -> bool,
    ) {
        self.reach(root, 0.0, NO_CORNER);
        while let Some(Reverse((bits, corner))) = self.open.pop() {
            let (distance, before) = self.reached[corner as usize];
            if bits == distance.to_bits() && visit(corner, distance as f32, before) {
                links[corner as usize]
                    .iter()
                    .for_each(|link| self.reach(link.corner, distance + f64::from(link.distance), corner));
            }
        }
        self.touched.drain(..).for_each(|corner| self.reached[corner as usize].0 = f64::INFINITY);
    }

    fn reach(&mut self, corner: CornerId, distance: f64, before: CornerId) {
        if distance < self.reached[corner as usize].0 {
            self.reached[corner as usize] = (distance, before);
            self.touched.push(corner);
            self.open.push(Reverse((distance.to_bits(), corner)));
        }
    }
}
