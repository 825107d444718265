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
        let boxes = points.map(|point| (point, point));
        let bounds = boxes.reduce(|(low, high), (point, _)| (low.min(point), high.max(point)));
        let (origin, end) = bounds.unwrap_or_default();
        let span = end - origin;
        let count = count.max(1) as f64;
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

    /// The column and the row of a point.
    #[inline]
    pub fn of(&self, point: DVec2) -> [i32; 2] {
        let cell = (point - self.origin) * self.per_unit;
        [(cell.x as i32).clamp(0, self.columns - 1), (cell.y as i32).clamp(0, self.rows - 1)]
    }

    #[inline]
    pub fn index(&self, [column, row]: [i32; 2]) -> usize {
        (row * self.columns + column) as usize
    }

    /// The position of a point's cell among all the cells.
    #[inline]
    pub fn index_of(&self, point: DVec2) -> usize {
        self.index(self.of(point))
    }

    /// The first and the last cell of the square that reaches this far from a point.
    #[inline]
    pub fn around(&self, centre: DVec2, reach: f64) -> [[i32; 2]; 2] {
        [self.of(centre - reach), self.of(centre + reach)]
    }

    pub fn row_bounds(&self, row: i32) -> [f64; 2] {
        let top_of = |row: i32| self.origin.y + f64::from(row) * self.size;
        [top_of(row), top_of(row + 1)]
    }

    /// Ever larger square rings of cells around a point. Each comes with its gap: none of its cells is nearer than that.
    pub fn rings(self, centre: DVec2) -> impl Iterator<Item = (f64, impl Iterator<Item = usize>)> {
        let [x, y] = self.of(centre);
        (0..self.columns.max(self.rows)).map(move |ring| {
            let rows = (y - ring).max(0)..=(y + ring).min(self.rows - 1);
            let cells = rows.flat_map(move |row| {
                // A ring has all of its first and last rows, but only the two ends of the others.
                let stride = if (row - y).abs() == ring { 1 } else { 2 * ring as usize };
                let columns = (x - ring..x + ring + 1).step_by(stride);
                columns
                    .filter(move |column| (0..self.columns).contains(column))
                    .map(move |column| self.index([column, row]))
            });
            (f64::from((ring - 1).max(0)) * self.size, cells)
        })
    }
}
