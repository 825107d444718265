//! Which corners make the best hubs: in turn, the one on the most shortest ways that no earlier one is on.
//! The ways are those from a sample of the corners.

use std::collections::BinaryHeap;

use super::Links;
use super::labelling::Flood;
use crate::path::corners::{CornerId, NO_CORNER};

const MOST_SAMPLES: usize = 128;

/// The shortest ways from one corner.
struct Tree {
    branches: Vec<Branch>,
}

#[derive(Clone, Copy)]
struct Branch {
    parent: CornerId,
    first_child: CornerId,
    next_sibling: CornerId,
    /// The ways through it that have no hub yet.
    ways: u32,
}

/// The best first.
pub(super) fn rank(links: &Links) -> Vec<CornerId> {
    let (count, mut flood) = (links.len(), Flood::new(links.len()));
    let samples = (count / 4).clamp(1, MOST_SAMPLES).min(count);
    let mut trees: Vec<_> = (0..samples)
        .map(|sample| Tree::grow(links, (sample * count / samples) as CornerId, &mut flood))
        .collect();
    let mut ways: Vec<u64> =
        (0..count).map(|corner| trees.iter().map(|it| u64::from(it.branches[corner].ways)).sum()).collect();
    // Once the sample is used up, its first counts settle the order of the rest.
    let mut waiting: BinaryHeap<_> = (0..).zip(&ways).map(|(corner, &ways)| (ways, ways, corner)).collect();
    let mut ranked = Vec::with_capacity(count);
    while let Some((listed, at_first, corner)) = waiting.pop() {
        if ways[corner as usize] < listed {
            waiting.push((ways[corner as usize], at_first, corner));
        } else {
            trees.iter_mut().for_each(|tree| tree.cut(corner, &mut ways));
            ranked.push(corner);
        }
    }
    ranked
}

impl Tree {
    fn grow(links: &Links, root: CornerId, flood: &mut Flood) -> Self {
        let bare = Branch { parent: NO_CORNER, first_child: NO_CORNER, next_sibling: NO_CORNER, ways: 0 };
        let (mut branches, mut order) = (vec![bare; links.len()], Vec::new());
        flood.run(links, root, |corner, _, parent| {
            order.push((corner, parent));
            true
        });
        for &(corner, parent) in order.iter().rev().filter(|it| it.1 != NO_CORNER) {
            let (ways, next_sibling) =
                (branches[corner as usize].ways + 1, branches[parent as usize].first_child);
            branches[corner as usize] = Branch { parent, next_sibling, ways, ..branches[corner as usize] };
            (branches[parent as usize].ways, branches[parent as usize].first_child) =
                (branches[parent as usize].ways + ways, corner);
        }
        // The root is on all of its own ways, which says nothing of its worth.
        branches[root as usize].ways = 0;
        Self { branches }
    }

    /// Takes the ways through a corner out of the tree, and out of the sums.
    fn cut(&mut self, corner: CornerId, sums: &mut [u64]) {
        let Branch { parent: mut above, ways: lost, .. } = self.branches[corner as usize];
        if lost == 0 {
            return;
        }
        while let Some(branch) = self.branches.get_mut(above as usize).filter(|branch| branch.ways > 0) {
            (branch.ways, sums[above as usize]) =
                (branch.ways - lost, sums[above as usize] - u64::from(lost));
            above = branch.parent;
        }
        let mut below = vec![corner];
        while let Some(corner) = below.pop() {
            sums[corner as usize] -= u64::from(std::mem::take(&mut self.branches[corner as usize].ways));
            let mut child = self.branches[corner as usize].first_child;
            while let Some(branch) = self.branches.get(child as usize) {
                below.extend((branch.ways > 0).then_some(child));
                child = branch.next_sibling;
            }
        }
    }
}
