//! Two ways for a peer to find an agent's neighbours: the grid that one would write for it, and our own index.

use hivestate_nav::{Point, PointGrid};

/// The width of a cell of the plain grid. One holds a few agents at the densities of the benchmark.
const CELL: f32 = 2.0;
const CELLS: i32 = 300;
const ORIGIN: f32 = -200.0;

pub trait Index {
    fn fill(&mut self, places: impl Iterator<Item = Point>);

    /// The nearest others within range, each with its squared distance, the nearest first.
    fn find(&self, id: u32, at: Point, range: f32, most: usize, found: &mut Vec<(f32, u32)>);
}

/// A list for each cell. A search goes out ring by ring, and stops as soon as no farther one can matter.
#[derive(Default)]
pub struct PlainGrid {
    cells: Vec<Vec<(u32, Point)>>,
    used: Vec<usize>,
}

fn cell_of(at: Point) -> [i32; 2] {
    at.map(|axis| (((axis - ORIGIN) / CELL) as i32).clamp(8, CELLS - 9))
}

impl Index for PlainGrid {
    fn fill(&mut self, places: impl Iterator<Item = Point>) {
        self.cells.resize_with((CELLS * CELLS) as usize, Vec::new);
        for cell in self.used.drain(..) {
            self.cells[cell].clear();
        }
        for (id, at) in (0..).zip(places) {
            let [x, y] = cell_of(at);
            self.used.push((y * CELLS + x) as usize);
            self.cells[(y * CELLS + x) as usize].push((id, at));
        }
    }

    fn find(&self, id: u32, at: Point, range: f32, most: usize, found: &mut Vec<(f32, u32)>) {
        let [x, y] = cell_of(at);
        let mut reach = range * range;
        found.clear();
        for ring in 0..=(range / CELL).ceil() as i32 {
            for row in y - ring..=y + ring {
                let stride = if (row - y).abs() == ring { 1 } else { 2 * ring as usize };
                for column in (x - ring..x + ring + 1).step_by(stride) {
                    for &(other, place) in &self.cells[(row * CELLS + column) as usize] {
                        let square = (place[0] - at[0]).powi(2) + (place[1] - at[1]).powi(2);
                        if square < reach && other != id {
                            found.truncate(most - 1);
                            let rank = found.partition_point(|&(nearer, _)| nearer <= square);
                            found.insert(rank, (square, other));
                            if let Some(&(farthest, _)) = found.get(most - 1) {
                                reach = farthest;
                            }
                        }
                    }
                }
            }
            if (ring as f32 * CELL).powi(2) >= reach {
                break;
            }
        }
    }
}

impl Index for PointGrid {
    fn fill(&mut self, places: impl Iterator<Item = Point>) {
        self.refill((0..).zip(places));
    }

    fn find(&self, id: u32, at: Point, range: f32, most: usize, found: &mut Vec<(f32, u32)>) {
        found.clear();
        self.nearest(at, range, most, |near| {
            let is_other = near.id != id;
            if is_other {
                found.push((near.distance * near.distance, near.id));
            }
            is_other
        });
    }
}
