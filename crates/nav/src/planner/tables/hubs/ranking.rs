//! Ranks the corners as hubs. The next best is always the corner on the most shortest ways that pass no better hub.
//! Only the ways from a sample of the corners are counted.

use std::collections::BinaryHeap;

use crate::planner::corners::{CornerId, NO_CORNER};
use crate::planner::tables::dijkstra::{Dijkstra, Neighbours};
use crate::planner::tables::pace::Pace;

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

/// A corner that is not yet ranked. The fields are in the order in which they decide which is best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The ways through it that had no hub when it was last looked at.
    ways: u64,
    /// Once every sampled way has a hub, this settles the order of the rest.
    ways_at_first: u64,
    corner: CornerId,
}

/// The best first.
pub(super) async fn rank(neighbours: &Neighbours, pace: &mut Pace) -> Vec<CornerId> {
    let count = neighbours.len();
    let mut search = Dijkstra::new(count);
    let samples = (count / 4).clamp(1, MOST_SAMPLES).min(count);
    let mut trees = Vec::new();
    let mut ways = vec![0; count];
    for sample in 0..samples {
        let tree = Tree::grow(neighbours, (sample * count / samples) as CornerId, &mut search);
        for (sum, branch) in ways.iter_mut().zip(&tree.branches) {
            *sum += u64::from(branch.ways);
        }
        trees.push(tree);
        pace.count(count).await;
    }
    let candidates = (0..).zip(&ways).map(|(corner, &ways)| Candidate { ways, ways_at_first: ways, corner });
    let mut waiting: BinaryHeap<_> = candidates.collect();
    let mut ranked = Vec::with_capacity(count);
    while let Some(candidate) = waiting.pop() {
        let corner = candidate.corner;
        let ways_now = ways[corner as usize];
        if ways_now < candidate.ways {
            waiting.push(Candidate { ways: ways_now, ..candidate });
        } else {
            for tree in &mut trees {
                tree.cut(corner, &mut ways);
            }
            ranked.push(corner);
            pace.count(samples / 8).await;
        }
    }
    ranked
}

impl Tree {
    fn grow(neighbours: &Neighbours, root: CornerId, search: &mut Dijkstra) -> Self {
        let bare = Branch { parent: NO_CORNER, first_child: NO_CORNER, next_sibling: NO_CORNER, ways: 0 };
        let mut branches = vec![bare; neighbours.len()];
        let mut order = Vec::new();
        search.run(neighbours, root, |corner, _, parent| {
            order.push((corner, parent));
            true
        });
        // The farthest come first, so a corner's count is complete before it is added to its parent's.
        for &(corner, parent) in order.iter().rev().filter(|&&(_, parent)| parent != NO_CORNER) {
            let next_sibling = branches[parent as usize].first_child;
            let branch = &mut branches[corner as usize];
            branch.parent = parent;
            branch.next_sibling = next_sibling;
            branch.ways += 1;
            let ways = branch.ways;
            let above = &mut branches[parent as usize];
            above.ways += ways;
            above.first_child = corner;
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
        while let Some(branch) = self.branches.get_mut(above as usize)
            && branch.ways > 0
        {
            branch.ways -= lost;
            sums[above as usize] -= u64::from(lost);
            above = branch.parent;
        }
        let mut below = vec![corner];
        while let Some(corner) = below.pop() {
            let branch = &mut self.branches[corner as usize];
            sums[corner as usize] -= u64::from(branch.ways);
            branch.ways = 0;
            let mut child = branch.first_child;
            while let Some(branch) = self.branches.get(child as usize) {
                if branch.ways > 0 {
                    below.push(child);
                }
                child = branch.next_sibling;
            }
        }
    }
}
