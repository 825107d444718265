//! Finds the nearest of many points without comparing all pairs.

use glam::{DVec2, Vec2};

use crate::Point;
use crate::lattice::is_finite;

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
#[derive(Clone, Debug, Default)]
pub struct PointGrid {
    cells: Cells,
    starts: Vec<u32>,
    /// Sorted by cell.
    points: Vec<(u32, Vec2)>,
}

impl PointGrid {
    /// Replaces the contents with these numbered points. Any that are not finite are left out.
    pub fn refill(&mut self, points: impl Iterator<Item = (u32, Point)> + Clone) {
        const FEW: usize = 16;
        let points = points.filter(|&(_, point)| is_finite(point)).map(|(id, point)| (id, Vec2::from(point)));
        self.points.clear();
        self.points.extend(points.clone());
        self.starts.clear();
        if self.points.len() <= FEW {
            return;
        }
        self.cells =
            Cells::covering(self.points.iter().map(|(_, point)| point.as_dvec2()), self.points.len() / 2);
        let cell_of = |point: Vec2| self.cells.index(self.cells.of(point.as_dvec2()));
        // A counting sort. Each cell's count is kept two places on, and ends up as the next cell's start.
        self.starts.resize(self.cells.count() + 2, 0);
        self.points.iter().for_each(|&(_, point)| self.starts[cell_of(point) + 2] += 1);
        (2..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        for (id, point) in points {
            let next_free = &mut self.starts[cell_of(point) + 1];
            self.points[*next_free as usize] = (id, point);
            *next_free += 1;
        }
    }

    /// Puts in `found` the nearest points within `range` that `accept` agrees to: at most `most`, nearest first.
    /// `accept` is asked only about points that would make the list, so it may be slow, like a sight line.
    pub fn nearest(
        &self,
        centre: Point,
        range: f32,
        most: usize,
        mut accept: impl FnMut(u32) -> bool,
        found: &mut Vec<Neighbour>,
    ) {
        found.clear();
        if most == 0 || !is_finite(centre) {
            return;
        }
        let centre = Vec2::from(centre);
        let mut search = |points: &[(u32, Vec2)], reach: &mut f32| {
            for &(id, point) in points {
                let distance = point.distance_squared(centre).sqrt();
                if distance <= *reach && (found.len() < most || distance < *reach) && accept(id) {
                    found.truncate(most - 1);
                    found.insert(
                        found.partition_point(|near| near.distance <= distance),
                        Neighbour { id, distance },
                    );
                    *reach = found.get(most - 1).map_or(range, |farthest| farthest.distance);
                }
            }
        };
        let mut reach = range;
        if self.starts.is_empty() {
            return search(&self.points, &mut reach);
        }
        for (gap, cells) in self.cells.rings(centre.as_dvec2()) {
            if gap > f64::from(reach) {
                break;
            }
            for cell in cells {
                search(&self.points[self.starts[cell] as usize..self.starts[cell + 1] as usize], &mut reach);
            }
        }
    }
}

/// A grid of square cells. A point outside it belongs to the nearest cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cells {
    origin: DVec2,
    size: f64,
    columns: i32,
    rows: i32,
}

impl Cells {
    /// About `count` cells over these points.
    pub fn covering(points: impl Iterator<Item = DVec2>, count: usize) -> Self {
        let bounds = points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (origin, end) = bounds.unwrap_or_default();
        let (span, count) = (end - origin, count.max(1) as f64);
        let size = (span.x * span.y / count).sqrt().max(span.max_element() / count).max(f64::MIN_POSITIVE);
        Self { origin, size, columns: (span.x / size) as i32 + 1, rows: (span.y / size) as i32 + 1 }
    }

    pub fn count(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    #[inline]
    pub fn of(&self, point: DVec2) -> [i32; 2] {
        let cell = (point - self.origin) / self.size;
        [(cell.x as i32).clamp(0, self.columns - 1), (cell.y as i32).clamp(0, self.rows - 1)]
    }

    #[inline]
    pub fn index(&self, [column, row]: [i32; 2]) -> usize {
        (row * self.columns + column) as usize
    }

    pub fn row_bounds(&self, row: i32) -> [f64; 2] {
        [row, row + 1].map(|row| self.origin.y + f64::from(row) * self.size)
    }

    /// Ever larger square rings of cells around a point, each with a distance that none of its cells is within.
    pub fn rings(self, centre: DVec2) -> impl Iterator<Item = (f64, impl Iterator<Item = usize>)> {
        let [x, y] = self.of(centre);
        (0..self.columns.max(self.rows)).map(move |ring| {
            let rows = (y - ring).max(0)..=(y + ring).min(self.rows - 1);
            let cells = rows.flat_map(move |row| {
                let stride = if (row - y).abs() == ring { 1 } else { 2 * ring as usize };
                let columns = (x - ring..x + ring + 1).step_by(stride);
                columns
                    .filter(move |column| (0..self.columns).contains(column))
                    .map(move |at| self.index([at, row]))
            });
            (f64::from((ring - 1).max(0)) * self.size, cells)
        })
    }
}
