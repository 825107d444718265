//! The nearest few of some points, in order. It avoids branches, which a processor could not predict here.

use std::ops::{Range, RangeInclusive};

use glam::Vec2;
use multiversion::multiversion;

use super::PointGrid;

const LENGTH: usize = 32;
/// Points are read this many at a time, so the lists of coordinates have as many spare places at the end.
pub(super) const STRIDE: usize = 8;
/// A window with more points than this is searched through the tree.
const MOST_READ: usize = 1024;

/// The bits of a squared distance, which sort as the number does, and then a place in the list of points.
pub(super) type Key = (i32, u32);

/// The first and the last cell of a rectangle.
pub(super) type Window = [[i32; 2]; 2];

pub(super) struct Shortlist {
    squares: [i32; LENGTH],
    places: [u32; LENGTH],
    /// The slots of the two arrays above, nearest first.
    order: [u8; LENGTH],
    pub count: usize,
}

/// The lowest few of the keys that it is offered, in order.
pub(super) struct Nearest {
    kept: [Key; LENGTH],
    count: usize,
    room: usize,
}

impl Nearest {
    pub fn new(room: usize) -> Self {
        Self { kept: [(i32::MAX, 0); LENGTH], count: 0, room: room.min(LENGTH) }
    }

    pub fn has_room_for(&self, key: Key) -> bool {
        key < self.kept[self.room - 1]
    }

    pub fn offer(&mut self, key: Key) {
        if !self.has_room_for(key) {
            return;
        }
        let mut rank = self.count.min(self.room - 1);
        while rank > 0 && key < self.kept[rank - 1] {
            self.kept[rank] = self.kept[rank - 1];
            rank -= 1;
        }
        self.kept[rank] = key;
        self.count = self.room.min(self.count + 1);
    }

    pub fn keys(&self) -> &[Key] {
        &self.kept[..self.count]
    }
}

impl Shortlist {
    #[inline]
    pub fn new() -> Self {
        Self { squares: [0; LENGTH], places: [0; LENGTH], order: [0; LENGTH], count: 0 }
    }

    #[inline]
    pub fn key(&self, rank: usize) -> Key {
        let slot = usize::from(self.order[rank % LENGTH]) % LENGTH;
        (self.squares[slot], self.places[slot])
    }

    /// Takes the points in a window whose keys are wanted, and says whether there was room for all.
    /// If not, it has the nearest, and makes no effort for many more than `needed`.
    #[inline]
    pub fn fill(
        &mut self,
        grid: &PointGrid,
        window: Window,
        centre: Vec2,
        wanted: RangeInclusive<Key>,
        needed: usize,
    ) -> bool {
        let &(low, first_place) = wanted.start();
        let &(high, _) = wanted.end();
        // The quick way compares distances alone, so it cannot start in the middle of a tie.
        if first_place == 0 && fill_quickly(self, grid, window, centre, [low, high]) {
            return true;
        }
        self.keep_nearest(grid, window, centre, wanted, needed)
    }

    #[cold]
    fn keep_nearest(
        &mut self,
        grid: &PointGrid,
        window: Window,
        centre: Vec2,
        wanted: RangeInclusive<Key>,
        needed: usize,
    ) -> bool {
        // The first try keeps one extra point, since a searcher often finds itself. A searcher that needs a second
        // try has refused several points and may refuse many more, so it gets a full list.
        let is_first_try = *wanted.start() == (0, 0);
        let mut nearest = Nearest::new(if is_first_try { needed.saturating_add(1) } else { LENGTH });
        if grid.rows(window).map(|row| row.len()).sum::<usize>() > MOST_READ {
            grid.tree().search(centre, &wanted, &mut nearest);
        } else {
            for place in grid.rows(window).flatten() {
                let key = (square(grid.xs[place], grid.ys[place], centre), place as u32);
                if wanted.contains(&key) {
                    nearest.offer(key);
                }
            }
        }
        for (rank, &(square, place)) in nearest.keys().iter().enumerate() {
            self.squares[rank] = square;
            self.places[rank] = place;
            self.order[rank] = rank as u8;
        }
        self.count = nearest.count;
        nearest.count < nearest.room
    }

    /// Adds the points of a row whose squared distances lie from `low` to `high`, and returns the new count.
    /// Every point is written, but only a wanted one moves the count on, so there is no branch.
    #[inline(always)]
    fn gather(
        &mut self,
        grid: &PointGrid,
        row: Range<usize>,
        centre: Vec2,
        [low, high]: [i32; 2],
        mut count: usize,
    ) -> usize {
        let mut start = row.start;
        loop {
            let xs = &grid.xs[start..start + STRIDE];
            let ys = &grid.ys[start..start + STRIDE];
            let squares: [i32; STRIDE] = std::array::from_fn(|lane| square(xs[lane], ys[lane], centre));
            let left = (row.end - start) as i32;
            let wanted: [u32; STRIDE] = std::array::from_fn(|lane| {
                u32::from((low <= squares[lane]) & (squares[lane] <= high) & ((lane as i32) < left))
            });
            for lane in 0..STRIDE {
                self.squares[count % LENGTH] = squares[lane];
                self.places[count % LENGTH] = (start + lane) as u32;
                count += wanted[lane] as usize;
            }
            start += STRIDE;
            if start >= row.end {
                return count;
            }
        }
    }

    /// Sorts with no branch: a key's rank is how many keys come before it. The slots are in the order of the
    /// points' places, so of two equal distances the earlier slot wins.
    #[inline(always)]
    fn rank<const LANES: usize>(&mut self) {
        let count = self.count as i32;
        let squares: [i32; LANES] =
            std::array::from_fn(|lane| if (lane as i32) < count { self.squares[lane] } else { i32::MAX });
        let mut ranks = [0_i32; LANES];
        for (other, square) in (0..).zip(squares) {
            for lane in 0..LANES {
                let wins_ties = i32::from(other < lane as i32);
                ranks[lane] += i32::from(square - wins_ties < squares[lane]);
            }
        }
        for (slot, rank) in (0..).zip(ranks) {
            self.order[rank as usize % LENGTH] = slot;
        }
    }
}

/// Fills and sorts the list with vector instructions, or returns false if there are too many points for that.
#[multiversion(targets("x86_64+avx2"))]
fn fill_quickly(
    list: &mut Shortlist,
    grid: &PointGrid,
    window: Window,
    centre: Vec2,
    squares: [i32; 2],
) -> bool {
    let mut count = 0;
    let mut read = 0;
    for row in grid.rows(window) {
        read += row.len();
        if read > MOST_READ {
            return false;
        }
        count = list.gather(grid, row, centre, squares, count);
    }
    list.count = count;
    match count {
        0..=4 => list.rank::<4>(),
        5..=16 => list.rank::<16>(),
        17..LENGTH => list.rank::<LENGTH>(),
        _ => return false,
    }
    true
}

/// The bits of a point's squared distance from the centre.
#[inline(always)]
pub(super) fn square(x: f32, y: f32, centre: Vec2) -> i32 {
    ((x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y)).to_bits() as i32
}
