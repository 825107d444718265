//! Pruned labelling (Akiba, Iwata and Yoshida, 2013): each hub in turn searches outwards, and stops wherever the
//! hubs before it already give a way that is as short.

use crate::planner::corners::CornerId;
use crate::planner::tables::dijkstra::{Dijkstra, Neighbours};
use crate::planner::tables::pace::Pace;

/// Two sums this near each other are the same length, rounded differently.
const ROUNDING: f32 = 1.0 + 4e-7;

/// A corner's way to one of its hubs.
#[derive(Clone, Copy)]
pub(super) struct WayToHub {
    /// The hub's rank.
    pub hub: u32,
    pub distance: f32,
    /// The next corner on the way.
    pub next: CornerId,
}

/// Each corner's ways to its hubs, in the order of the hubs' ranks, unless there are more than `most` in all.
pub(super) async fn label(
    neighbours: &Neighbours,
    ranked: &[CornerId],
    most: usize,
    pace: &mut Pace,
) -> Option<Vec<Vec<WayToHub>>> {
    let mut total = 0;
    let mut labels = vec![Vec::<WayToHub>::new(); neighbours.len()];
    let mut from_root = vec![f32::INFINITY; neighbours.len()];
    let mut search = Dijkstra::new(neighbours.len());
    for (hub, &root) in (0..).zip(ranked) {
        for way in &labels[root as usize] {
            from_root[way.hub as usize] = way.distance;
        }
        let mut visits = 0;
        search.run(neighbours, root, |corner, distance, next| {
            visits += 1;
            let label = &mut labels[corner as usize];
            let is_longer = |way: &WayToHub| from_root[way.hub as usize] + way.distance > distance * ROUNDING;
            let is_needed = corner == root || label.iter().all(is_longer);
            if is_needed {
                label.push(WayToHub { hub, distance, next });
                total += 1;
            }
            is_needed
        });
        for way in &labels[root as usize] {
            from_root[way.hub as usize] = f32::INFINITY;
        }
        if total > most {
            return None;
        }
        pace.count(visits).await;
    }
    Some(labels)
}
