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

/// Up to this many points are not sorted into cells.
const FEW: usize = 16;
/// Where points huddle, the cells are made finer, up to this many for each point.
const MOST_CELLS_A_POINT: usize = 4;
/// A search starts with a circle that should hold this many times the points that are wanted.
const SEARCH_MARGIN: f32 = 1.45;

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
    /// Where each cell's points start in the lists below. It is empty if there are too few points for cells.
    starts: Vec<u32>,
    /// Sorted by cell, so a stretch of one row is one slice.
    ids: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    unsorted: Vec<(u32, Vec2)>,
    /// The cell of each of those.
    cell_of: Vec<u32>,
    tree: OnceLock<Tree>,
}

impl PointGrid {
    /// Replaces the contents with these numbered points. Any that are not finite are left out.
    pub fn refill(&mut self, points: impl IntoIterator<Item = (u32, Point)>) {
        self.starts.clear();
        self.unsorted.clear();
        for (id, point) in points {
            if is_finite(point) {
                self.unsorted.push((id, point.into()));
            }
        }
        if self.unsorted.len() > FEW {
            self.sort_into_cells();
        }
    }

    fn sort_into_cells(&mut self) {
        let count = self.unsorted.len();
        self.tree.take();
        self.ids.resize(count, 0);
        self.xs.resize(count + STRIDE, 0.0);
        self.ys.resize(count + STRIDE, 0.0);
        self.lay_cells();
        for (&(id, point), &cell) in self.unsorted.iter().zip(&self.cell_of) {
            let next_free = &mut self.starts[cell as usize + 1];
            let place = *next_free as usize;
            *next_free += 1;
            self.ids[place] = id;
            self.xs[place] = point.x;
            self.ys[place] = point.y;
        }
    }

    /// How many points it holds.
    pub fn len(&self) -> usize {
        self.unsorted.len()
    }

    /// Whether it holds no point.
    pub fn is_empty(&self) -> bool {
        self.unsorted.is_empty()
    }

    /// Picks the cells, and prepares a counting sort. It leaves the start of cell `n` in `starts[n + 1]`. Filling
    /// the cell counts that up to the cell's end, which is the start of cell `n + 1`, as it should be.
    fn lay_cells(&mut self) {
        let count = self.unsorted.len();
        let mut low = Vec2::MAX;
        let mut high = Vec2::MIN;
        for &(_, point) in &self.unsorted {
            low = low.min(point);
            high = high.max(point);
        }
        let pairs_per_point = self.count_into([low, high], count / 2) / count as u64;
        if pairs_per_point > 2 {
            let cells_per_point = (pairs_per_point as usize / 2).min(MOST_CELLS_A_POINT);
            self.count_into([low, high], count * cells_per_point);
        }
        for cell in 2..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
    }

    /// Counts the points in about this many cells, and says how many pairs share one.
    fn count_into(&mut self, ends: [Vec2; 2], cells: usize) -> u64 {
        self.cells = Cells::covering(ends.into_iter().map(|end| end.as_dvec2()), cells);
        self.starts.clear();
        // Cells along the edges can double their number. Room for that is taken once, and never again.
        self.starts.reserve(2 * (MOST_CELLS_A_POINT * self.unsorted.len() + 3));
        self.starts.resize(self.cells.count() + 2, 0);
        let mut pairs = 0;
        let cells = self.cells;
        self.cell_of.clear();
        self.cell_of.extend(self.unsorted.iter().map(|(_, point)| cells.index_of(point.as_dvec2()) as u32));
        for &cell in &self.cell_of {
            let in_cell = &mut self.starts[cell as usize + 2];
            pairs += u64::from(*in_cell);
            *in_cell += 1;
        }
        pairs
    }

    /// Shows `take` the points within `range`, nearest first, until it has said yes to `most` of them.
    /// It is asked no more often than that needs, so it may be slow, like a sight line.
    #[inline]
    pub fn nearest(&self, centre: Point, range: f32, most: usize, take: impl FnMut(Neighbour) -> bool) {
        if !is_finite(centre) {
            return;
        }
        let centre = Vec2::from(centre);
        if self.starts.is_empty() {
            self.nearest_of_few(centre, range, most, take);
        } else {
            self.nearest_in_cells(centre, self.likely_reach(centre, most), range, most, take);
        }
    }

    /// The same, for a caller who can guess how far off the last of them is. A wrong guess only costs time.
    #[inline]
    pub(crate) fn nearest_from(
        &self,
        centre: Vec2,
        likely_reach: f32,
        range: f32,
        most: usize,
        take: impl FnMut(Neighbour) -> bool,
    ) {
        if self.starts.is_empty() {
            self.nearest_of_few(centre, range, most, take);
        } else {
            self.nearest_in_cells(centre, likely_reach, range, most, take);
        }
    }

    #[inline]
    fn nearest_of_few(
        &self,
        centre: Vec2,
        range: f32,
        mut most: usize,
        mut take: impl FnMut(Neighbour) -> bool,
    ) {
        // Each is a squared distance and an id, in order.
        let mut sorted = [(0.0, 0); FEW];
        let mut count = 0;
        for &(id, point) in self.unsorted.iter().take(FEW) {
            let square = point.distance_squared(centre);
            if square.sqrt() <= range {
                let mut rank = count;
                while rank > 0 && square < sorted[rank - 1].0 {
                    sorted[rank] = sorted[rank - 1];
                    rank -= 1;
                }
                sorted[rank] = (square, id);
                count += 1;
            }
        }
        for &(square, id) in &sorted[..count] {
            if most == 0 {
                return;
            }
            most -= usize::from(take(Neighbour { id, distance: square.sqrt() }));
        }
    }

    #[inline]
    fn nearest_in_cells(
        &self,
        centre: Vec2,
        likely_reach: f32,
        range: f32,
        mut most: usize,
        mut take: impl FnMut(Neighbour) -> bool,
    ) {
        if most == 0 || range.is_nan() || range < 0.0 {
            return;
        }
        let mut list = Shortlist::new();
        // Each round shows the points whose keys run from `first` out to `reach`, or the nearest that fit the list.
        let mut first = (0, 0);
        let mut reach = likely_reach.min(range);
        loop {
            // It errs on the far side, so that rounding leaves nothing out.
            let last_square = (reach * reach * 1.000_001).to_bits() as i32;
            let wanted = first..=(last_square, u32::MAX);
            let is_whole = list.fill(self, self.window(centre, reach), centre, wanted, most);
            for rank in 0..list.count {
                let (square, place) = list.key(rank);
                let near = Neighbour {
                    id: self.ids[place as usize],
                    distance: f32::from_bits(square as u32).sqrt(),
                };
                let is_taken = near.distance <= range && take(near);
                most -= usize::from(is_taken);
                if most == 0 {
                    return;
                }
                first = (square, place + 1);
            }
            if is_whole {
                if reach >= range {
                    return;
                }
                first = (last_square + 1, 0);
                reach = (reach * 1.5).max(f32::MIN_POSITIVE).min(range);
            }
        }
    }

    fn tree(&self) -> &Tree {
        let point_at = |place: usize| Vec2::new(self.xs[place], self.ys[place]);
        self.tree.get_or_init(|| Tree::new((0..self.len()).map(point_at)))
    }

    /// Guesses how far off the last of the wanted points is, from how many the nine cells around the centre hold.
    fn likely_reach(&self, centre: Vec2, wanted: usize) -> f32 {
        let size = self.cells.size as f32;
        let around: usize = self.rows(self.window(centre, size)).map(|row| row.len()).sum();
        let points_sought = SEARCH_MARGIN * (wanted as f32 + 1.0);
        let squared_radius_in_cells = points_sought * 9.0 / std::f32::consts::PI / (around as f32 + 0.5);
        size * squared_radius_in_cells.sqrt()
    }

    #[inline]
    fn window(&self, centre: Vec2, reach: f32) -> Window {
        self.cells.around(centre.as_dvec2(), f64::from(reach) * 1.000_01)
    }

    /// The places of the points in each row of a window.
    #[inline(always)]
    fn rows(&self, [[left, top], [right, bottom]]: Window) -> impl Iterator<Item = Range<usize>> {
        (top..bottom + 1).map(move |row| {
            let start = self.starts[self.cells.index([left, row])];
            let end = self.starts[self.cells.index([right, row]) + 1];
            start as usize..end as usize
        })
    }
}
