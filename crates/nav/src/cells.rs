//! Square cells over a patch of ground, for the spatial indices.

use glam::DVec2;

/// A grid of square cells. A point outside it belongs to the nearest cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cells {
    origin: DVec2,
    pub size: f64,
    per_unit: f64,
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
        Self {
            origin,
            size,
            per_unit: 1.0 / size,
            columns: (span.x / size) as i32 + 1,
            rows: (span.y / size) as i32 + 1,
        }
    }

    pub fn count(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    #[inline]
    pub fn of(&self, point: DVec2) -> [i32; 2] {
        let cell = (point - self.origin) * self.per_unit;
        [(cell.x as i32).clamp(0, self.columns - 1), (cell.y as i32).clamp(0, self.rows - 1)]
    }

    #[inline]
    pub fn index(&self, [column, row]: [i32; 2]) -> usize {
        (row * self.columns + column) as usize
    }

    /// The first and the last cell of the square that reaches this far from a point.
    #[inline]
    pub fn around(&self, centre: DVec2, reach: f64) -> [[i32; 2]; 2] {
        [self.of(centre - reach), self.of(centre + reach)]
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
