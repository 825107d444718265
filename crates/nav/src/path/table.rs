//! On a small mesh, the shortest way between every two corners is worked out in advance.

use super::corners::CornerId;
use super::visibility::Sighted;

#[derive(Debug)]
pub(super) struct DistanceTable {
    corners: usize,
    distances: Vec<f32>,
    /// The corner that comes second on each way.
    first_hops: Vec<u16>,
}

impl DistanceTable {
    /// By the algorithm of Floyd and Warshall.
    pub fn new<'a>(corners: usize, mut links: impl FnMut(CornerId) -> &'a [Sighted]) -> Self {
        let mut distances = vec![f32::INFINITY; corners * corners];
        let mut first_hops: Vec<u16> = (0..corners * corners).map(|pair| (pair % corners) as u16).collect();
        for from in 0..corners {
            distances[from * corners + from] = 0.0;
            for link in links(from as CornerId) {
                distances[from * corners + link.corner as usize] = link.distance;
            }
        }
        for via in 0..corners {
            let onward = distances[via * corners..][..corners].to_vec();
            for (row, hops) in distances.chunks_mut(corners).zip(first_hops.chunks_mut(corners)) {
                let (to_via, hop) = (row[via], hops[via]);
                for ((distance, first_hop), onward) in row.iter_mut().zip(hops).zip(&onward) {
                    let shorter = to_via + onward < *distance;
                    (*distance, *first_hop) =
                        if shorter { (to_via + onward, hop) } else { (*distance, *first_hop) };
                }
            }
        }
        Self { corners, distances, first_hops }
    }

    /// The corners of the shortest way from one of `starts` to one of `ends`.
    pub fn join(&self, starts: &[Sighted], ends: &[Sighted]) -> impl Iterator<Item = CornerId> + use<'_> {
        let (mut shortest, mut first, mut last) = (f32::INFINITY, None, 0);
        for start in starts {
            let row = &self.distances[start.corner as usize * self.corners..][..self.corners];
            for end in ends {
                let length = start.distance + row[end.corner as usize] + end.distance;
                if length < shortest {
                    (shortest, first, last) = (length, Some(start.corner), end.corner);
                }
            }
        }
        let hop = move |&corner: &CornerId| {
            (corner != last).then(|| self.first_hops[corner as usize * self.corners + last as usize].into())
        };
        std::iter::successors(first, hop).take(self.corners)
    }
}
