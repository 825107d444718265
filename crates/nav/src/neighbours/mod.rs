//! Finds the nearest of many points without comparing all pairs.

mod shortlist;
mod tree;

use std::ops::Range;
use std::sync::OnceLock;

use glam::Vec2;

use crate::Point;
use crate::cells::Cells;
use crate::lattice::is_finite;
use shortlist::{STRIDE, Shortlist, Window};
use tree::Tree;

/// So few are not sorted into cells.
const FEW: usize = 16;
/// Where points huddle, the cells are made finer, up to this many for each point.
const MOST_CELLS_A_POINT: usize = 4;
/// A search starts with a circle that should hold this many times the points that are wanted.
const GENEROSITY: f32 = 1.45;

/// A point that a [`PointGrid`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// The number that it was given.
    pub id: u32,
    /// How far away it is.
    pub distance: f32,
}

/// A spatial index of points that move. Refill it each tick: once it has grown, that allocates nothing.
///
/// Only where over a thousand points huddle within one search does it also build a tree, which keeps searches short.
#[derive(Clone, Debug, Default)]
pub struct PointGrid {
    cells: Cells,
    starts: Vec<u32>,
    /// Sorted by cell, so a stretch of one row is one slice.
    ids: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    unsorted: Vec<(u32, Vec2)>,
    tree: OnceLock<Tree>,
}

impl PointGrid {
    /// Replaces the contents with these numbered points. Any that are not finite are left out.
    pub fn refill(&mut self, points: impl IntoIterator<Item = (u32, Point)>) {
        self.tree.take();
        self.starts.clear();
        self.unsorted.clear();
        self.unsorted
            .extend(points.into_iter().filter(|it| is_finite(it.1)).map(|(id, at)| (id, Vec2::from(at))));
        let count = self.unsorted.len();
        self.ids.resize(count, 0);
        [&mut self.xs, &mut self.ys].into_iter().for_each(|axis| axis.resize(count + STRIDE, 0.0));
        if count > FEW {
            self.lay_cells();
        }
        for (index, &(id, point)) in self.unsorted.iter().enumerate() {
            let next_free = (count > FEW)
                .then(|| &mut self.starts[self.cells.index(self.cells.of(point.as_dvec2())) + 1]);
            let place = next_free.map_or(index, |next| std::mem::replace(next, *next + 1) as usize);
            (self.ids[place], self.xs[place], self.ys[place]) = (id, point.x, point.y);
        }
    }

    /// How many points it holds.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether it holds no point.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// For a counting sort. Each cell's start is left one place on, where filling the cell turns it into the next one's.
    fn lay_cells(&mut self) {
        let count = self.unsorted.len();
        let ends = self
            .unsorted
            .iter()
            .fold([Vec2::MAX, Vec2::MIN], |[low, high], (_, at)| [low.min(*at), high.max(*at)]);
        let huddle = self.count_into(ends, count / 2) / count as u64;
        if huddle > 2 {
            self.count_into(ends, count * (huddle as usize / 2).min(MOST_CELLS_A_POINT));
        }
        (2..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
    }

    /// Counts the points in about this many cells, and says how many pairs share one.
    fn count_into(&mut self, ends: [Vec2; 2], cells: usize) -> u64 {
        self.cells = Cells::covering(ends.into_iter().map(|end| end.as_dvec2()), cells);
        self.starts.clear();
        // Cells along the edges can double their number. Room for that is taken once, and never again.
        self.starts.reserve(2 * (MOST_CELLS_A_POINT * self.unsorted.len() + 3));
        self.starts.resize(self.cells.count() + 2, 0);
        let count = |(_, point): &(u32, Vec2)| {
            let sharing = &mut self.starts[self.cells.index(self.cells.of(point.as_dvec2())) + 2];
            u64::from(std::mem::replace(sharing, *sharing + 1))
        };
        self.unsorted.iter().map(count).sum()
    }

    /// Shows `take` the points within `range`, nearest first, until it has said yes to `most` of them.
    /// It is asked no more often than that needs, so it may be slow, like a sight line.
    #[inline]
    pub fn nearest(&self, centre: Point, range: f32, most: usize, take: impl FnMut(Neighbour) -> bool) {
        if is_finite(centre) {
            let likely = if self.starts.is_empty() { range } else { self.likely_reach(centre.into(), most) };
            self.nearest_from(centre.into(), [likely, range], most, take);
        }
    }

    /// The same, for a caller who can guess how far off the last of them is. A wrong guess only costs time.
    #[inline]
    pub(crate) fn nearest_from(
        &self,
        centre: Vec2,
        [likely, range]: [f32; 2],
        mut most: usize,
        mut take: impl FnMut(Neighbour) -> bool,
    ) {
        if most == 0 || self.ids.is_empty() || range.is_nan() || range < 0.0 {
            return;
        }
        let (mut list, mut first, mut reach) = (Shortlist::new(), (0, 0), likely.min(range));
        loop {
            // It errs on the far side, so that rounding leaves nothing out.
            let last = (reach * reach * 1.000_001).to_bits() as i32;
            let is_whole =
                list.fill(self, self.window(centre, reach), centre, first..=(last, u32::MAX), most);
            for (square, place) in (0..list.count).map(|rank| list.key(rank)) {
                let near = Neighbour {
                    id: self.ids[place as usize],
                    distance: f32::from_bits(square as u32).sqrt(),
                };
                most -= usize::from(near.distance <= range && take(near));
                if most == 0 {
                    return;
                }
                first = (square, place + 1);
            }
            if is_whole && reach >= range {
                return;
            } else if is_whole {
                (first, reach) = ((last + 1, 0), (reach * 1.5).max(f32::MIN_POSITIVE).min(range));
            }
        }
    }

    fn tree(&self) -> &Tree {
        self.tree
            .get_or_init(|| Tree::new((0..self.len()).map(|place| Vec2::new(self.xs[place], self.ys[place]))))
    }

    /// From how crowded it is there.
    fn likely_reach(&self, centre: Vec2, wanted: usize) -> f32 {
        let size = self.cells.size as f32;
        let around: usize = self.rows(self.window(centre, size)).map(|row| row.len()).sum();
        size * (GENEROSITY * (wanted as f32 + 1.0) * 9.0 / std::f32::consts::PI / (around as f32 + 0.5))
            .sqrt()
    }

    #[inline]
    fn window(&self, centre: Vec2, reach: f32) -> Window {
        if self.starts.is_empty() {
            [[0; 2]; 2]
        } else {
            self.cells.around(centre.as_dvec2(), f64::from(reach) * 1.000_01)
        }
    }

    /// The places of the points in each row of a window.
    #[inline(always)]
    fn rows(&self, [[left, top], [right, bottom]]: Window) -> impl Iterator<Item = Range<usize>> {
        let start = |cell: usize, or: usize| self.starts.get(cell).map_or(or, |&start| start as usize);
        (top..bottom + 1).map(move |row| {
            start(self.cells.index([left, row]), 0)..start(self.cells.index([right, row]) + 1, self.ids.len())
        })
    }
}
