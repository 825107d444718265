//! A k-d tree of a grid's points, for where so many huddle that reading their cells would cost the square of their number.
//! It finds the same points in the same order as the cells would.

use std::ops::{Range, RangeInclusive};

use glam::Vec2;

use super::shortlist::{Key, Nearest, square};

const MOST_IN_A_LEAF: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Tree {
    /// Each with its place in the grid's lists. A node's points are one stretch, and its children have a half each.
    points: Vec<(Vec2, u32)>,
    /// The root is at 1, and the children of `n` are at `2n` and `2n + 1`.
    nodes: Vec<Bounds>,
}

/// The box around a node's points, and the span of their places, which tells apart points that are equally far.
#[derive(Clone, Copy, Debug, Default)]
struct Bounds {
    low: Vec2,
    high: Vec2,
    first_place: u32,
    last_place: u32,
}

impl Bounds {
    fn around(points: &[(Vec2, u32)]) -> Self {
        let mut bounds = Self { low: Vec2::MAX, high: Vec2::MIN, first_place: u32::MAX, last_place: 0 };
        for &(point, place) in points {
            bounds.low = bounds.low.min(point);
            bounds.high = bounds.high.max(point);
            bounds.first_place = bounds.first_place.min(place);
            bounds.last_place = bounds.last_place.max(place);
        }
        bounds
    }

    /// No point inside has a lower key. Rounding keeps order, so that holds exactly.
    fn least_key(&self, centre: Vec2) -> Key {
        let nearest = centre.max(self.low).min(self.high);
        (square(nearest.x, nearest.y, centre), self.first_place)
    }

    fn greatest_key(&self, centre: Vec2) -> Key {
        let reach = (self.low - centre).abs().max((self.high - centre).abs());
        (square(reach.x, reach.y, Vec2::ZERO), self.last_place)
    }
}

impl Tree {
    pub fn new(points: impl Iterator<Item = Vec2>) -> Self {
        let points: Vec<_> = points.zip(0..).collect();
        let leaves = points.len().div_ceil(MOST_IN_A_LEAF).next_power_of_two();
        let mut tree = Self { points, nodes: vec![Bounds::default(); 2 * leaves] };
        tree.split(1, 0..tree.points.len());
        tree
    }

    fn split(&mut self, node: usize, stretch: Range<usize>) {
        let points = &mut self.points[stretch.clone()];
        let bounds = Bounds::around(points);
        self.nodes[node] = bounds;
        if points.len() <= MOST_IN_A_LEAF {
            return;
        }
        let size = bounds.high - bounds.low;
        let axis = usize::from(size.y > size.x);
        points.select_nth_unstable_by(points.len() / 2, |(one, one_place), (other, other_place)| {
            one[axis].total_cmp(&other[axis]).then(one_place.cmp(other_place))
        });
        for (child, half) in children(node, stretch) {
            self.split(child, half);
        }
    }

    /// Offers every wanted key that could be among the nearest, and few others. It says how many points it read.
    pub fn search(&self, centre: Vec2, wanted: &RangeInclusive<Key>, nearest: &mut Nearest) -> usize {
        self.visit(1, 0..self.points.len(), centre, wanted, nearest)
    }

    fn visit(
        &self,
        node: usize,
        stretch: Range<usize>,
        centre: Vec2,
        wanted: &RangeInclusive<Key>,
        nearest: &mut Nearest,
    ) -> usize {
        if stretch.len() <= MOST_IN_A_LEAF {
            for &(point, place) in &self.points[stretch.clone()] {
                let key = (square(point.x, point.y, centre), place);
                if wanted.contains(&key) {
                    nearest.offer(key);
                }
            }
            return stretch.len();
        }
        let mut halves =
            children(node, stretch).map(|(child, half)| (self.nodes[child].least_key(centre), (child, half)));
        // The nearer half goes first, since what it finds may rule the other out.
        let [(first_least, _), (second_least, _)] = halves;
        if second_least < first_least {
            halves.swap(0, 1);
        }
        let mut read = 0;
        for (least, (child, half)) in halves {
            if least <= *wanted.end()
                && nearest.has_room_for(least)
                && self.nodes[child].greatest_key(centre) >= *wanted.start()
            {
                read += self.visit(child, half, centre, wanted, nearest);
            }
        }
        read
    }
}

fn children(node: usize, stretch: Range<usize>) -> [(usize, Range<usize>); 2] {
    let middle = stretch.start + stretch.len() / 2;
    [(2 * node, stretch.start..middle), (2 * node + 1, middle..stretch.end)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_reads_few_of_a_huddle_even_if_all_stand_on_one_spot() {
        for spread in [1.0, 1e-4, 0.0] {
            let place = |number: u32| {
                let offset = [12.9898, 78.233].map(|rate| libm::sinf(number as f32 * rate));
                Vec2::new(3.0, 4.0) + Vec2::from(offset) * spread
            };
            let tree = Tree::new((0..50_000).map(place));
            for centre in (0..50_000).step_by(499).map(place) {
                let mut nearest = Nearest::new(9);
                let read = tree.search(centre, &((0, 0)..=(i32::MAX, 0)), &mut nearest);
                assert_eq!(nearest.keys().len(), 9);
                assert!(read < 250, "{read} points were read at a spread of {spread}");
            }
        }
    }
}
