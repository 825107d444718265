//! Each corner's distance from a few that lie far apart. If one corner is much nearer to such a landmark than another
//! is, the way between the two is long, whatever the straight line says (Goldberg and Harrelson, 2005).

use multiversion::multiversion;

use super::dijkstra::{Dijkstra, Neighbours};
use super::pace::Pace;
use crate::planner::corners::CornerId;
use crate::planner::visibility::VisibleCorner;

const COUNT: usize = 16;
/// The share of the longest distance by which a sum of rounded ones may be out.
const ROUNDING: f32 = 1e-6;

type Distances = [f32; COUNT];

#[derive(Debug)]
pub(crate) struct Landmarks {
    /// A corner that the landmarks do not reach has zeros, which claim nothing.
    by_corner: Vec<Distances>,
    /// How far a bound may be from what exact sums would give.
    pub error: f32,
}

/// Where one end of a walk lies among the landmarks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bearings {
    /// A corner that is nearer to a landmark than this has at least the difference to go.
    near: Distances,
    /// So has one that is farther than this.
    far: Distances,
}

impl Landmarks {
    /// Each is the corner that is farthest from those before it.
    pub(super) async fn new(neighbours: &Neighbours, pace: &mut Pace) -> Self {
        let corners = 0..neighbours.len() as CornerId;
        let mut search = Dijkstra::new(neighbours.len());
        let mut from_nearest = vec![f32::INFINITY; neighbours.len()];
        let mut longest = 0.0_f32;
        // The corner that sees the most is likely to be in the main region.
        let central = corners.max_by_key(|&corner| neighbours[corner as usize].len()).unwrap_or(0);
        let mut next = central;
        search.run(neighbours, central, |corner, _, _| {
            next = corner;
            true
        });
        let mut by_landmark = Vec::new();
        while by_landmark.len() < COUNT {
            let mut distances = vec![0.0; neighbours.len()];
            let mut widest_gap = 0.0;
            search.run(neighbours, next, |corner, distance, _| {
                distances[corner as usize] = distance;
                longest = longest.max(distance);
                let gap = &mut from_nearest[corner as usize];
                *gap = gap.min(distance);
                if *gap > widest_gap {
                    widest_gap = *gap;
                    next = corner;
                }
                true
            });
            by_landmark.push(distances);
            pace.count(neighbours.len()).await;
        }
        let distances_of = |corner: usize| std::array::from_fn(|landmark| by_landmark[landmark][corner]);
        Self { by_corner: (0..neighbours.len()).map(distances_of).collect(), error: ROUNDING * longest }
    }

    /// The bearings of an end that sees these corners.
    pub fn bearings(&self, seen: &[VisibleCorner]) -> Bearings {
        bearings(&self.by_corner, seen)
    }

    /// No way from a corner to that end is shorter than this.
    #[inline(always)]
    pub fn bound(&self, corner: CornerId, end: &Bearings) -> f32 {
        let distances = &self.by_corner[corner as usize];
        // The bits of positive numbers sort as the numbers do, and a compiler can take the most of those in one go.
        let mut bits = 0;
        for ((near, far), distance) in end.near.iter().zip(&end.far).zip(distances) {
            let bound = most(near - distance, distance - far);
            bits = bits.max(bound.to_bits().cast_signed());
        }
        f32::from_bits(bits.cast_unsigned()) - self.error
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn bearings(by_corner: &[Distances], seen: &[VisibleCorner]) -> Bearings {
    let mut near = [f32::INFINITY; COUNT];
    let mut far = [f32::NEG_INFINITY; COUNT];
    for seen in seen {
        let distances = &by_corner[seen.corner as usize];
        near = std::array::from_fn(|landmark| least(near[landmark], distances[landmark] + seen.distance));
        far = std::array::from_fn(|landmark| most(far[landmark], distances[landmark] - seen.distance));
    }
    Bearings { near, far }
}

/// `min` and `max` take care over NaN, which costs more than the comparison.
#[inline(always)]
fn least(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

#[inline(always)]
fn most(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}
