//! An index of triangles by place.

use glam::DVec2;

use super::triangles::Triangle;
use crate::cells::Cells;
use crate::lattice::Node;

/// The triangles that touch each cell of a grid.
#[derive(Clone, Debug)]
pub(super) struct TriangleGrid {
    pub cells: Cells,
    starts: Vec<u32>,
    triangles: Vec<u32>,
}

impl TriangleGrid {
    /// Each triangle is listed under its entry of `numbers`. A cell lists them in the order in which they are given.
    pub fn new(triangles: &[Triangle], numbers: &[u32]) -> Self {
        let nodes = triangles.iter().flat_map(|triangle| triangle.vertices);
        let cells = Cells::covering(nodes.map(Node::vector), 2 * triangles.len());
        let mut touches = Vec::new();
        for (place, triangle) in (0_u32..).zip(triangles) {
            let [a, b, c] = triangle.vertices.map(|node| cells.of(node.vector())[1]);
            for row in a.min(b).min(c)..=a.max(b).max(c) {
                let [left, right] = span_between(triangle, cells.row_bounds(row));
                let [first, _] = cells.of(DVec2::new(left - 1.0, 0.0));
                let [last, _] = cells.of(DVec2::new(right + 1.0, 0.0));
                touches.extend((first..=last).map(|column| (cells.index([column, row]) as u32, place)));
            }
        }
        touches.sort_unstable();
        let start_of = |cell: u32| touches.partition_point(|&(touched, _)| touched < cell) as u32;
        Self {
            cells,
            starts: (0..=cells.count() as u32).map(start_of).collect(),
            triangles: touches.iter().map(|&(_, place)| numbers[place as usize]).collect(),
        }
    }

    /// The triangles that may contain a node.
    #[inline]
    pub fn near(&self, node: Node) -> &[u32] {
        self.in_cell(self.cells.index_of(node.vector()))
    }

    #[inline]
    pub fn in_cell(&self, cell: usize) -> &[u32] {
        let start = self.starts[cell] as usize;
        let end = self.starts[cell + 1] as usize;
        &self.triangles[start..end]
    }
}

/// How far left and right a triangle reaches between two heights.
fn span_between(triangle: &Triangle, [low, high]: [f64; 2]) -> [f64; 2] {
    let low = low - 1.0;
    let high = high + 1.0;
    let mut left = f64::INFINITY;
    let mut right = f64::NEG_INFINITY;
    for number in 0..3 {
        let (from, to) = triangle.ends(number);
        let from = from.vector();
        let to = to.vector();
        if from.y != to.y && from.y.max(to.y) >= low && from.y.min(to.y) <= high {
            for y in [from.y.clamp(low, high), to.y.clamp(low, high)] {
                let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                left = left.min(x);
                right = right.max(x);
            }
        }
    }
    [left, right]
}
