//! Floors to test on, and plain geometry to check against.

use glam::Vec2;
use hivestate_nav::{Floor, NavMesh, Point, Polygon};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub fn rectangle(x: f32, y: f32, width: f32, height: f32) -> Polygon {
    vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}

pub fn room(size: f32, walls: Vec<Polygon>, radius: f32) -> NavMesh {
    NavMesh::new(&Floor::new(vec![rectangle(0.0, 0.0, size, size)], walls), radius).unwrap()
}

/// A floor of unit cells, with `#` for a wall.
pub fn drawn(rows: &[&str], radius: f32) -> NavMesh {
    let cells = rows.iter().enumerate().flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x, y)));
    let walls = cells.map(|(x, y)| rectangle(x as f32, y as f32, 1.0, 1.0)).collect();
    let ground = rectangle(0.0, 0.0, rows[0].len() as f32, rows.len() as f32);
    NavMesh::new(&Floor::new(vec![ground], walls), radius).unwrap()
}

pub fn pillars(a_side: usize) -> Vec<Polygon> {
    let at = |n: usize| 2.0 + 3.0 * n as f32;
    (0..a_side * a_side).map(|n| rectangle(at(n % a_side), at(n / a_side), 1.0, 1.0)).collect()
}

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    pub fn below(&mut self, most: f32) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32 * most
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + self.below(most - least)
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.below(1.0) < share
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())]
    }

    pub fn point(&mut self, size: f32) -> Point {
        [self.below(size), self.below(size)]
    }

    pub fn draws(&mut self) -> [f32; 3] {
        [self.below(1.0), self.below(1.0), self.below(1.0)]
    }

    /// Triangles of every shape, which may overlap.
    pub fn rocks(&mut self, count: usize, size: f32) -> Vec<Polygon> {
        let mut rock = |_| {
            let corner = Vec2::from(self.point(size - 8.0));
            (0..3).map(|_| (corner + Vec2::from(self.point(8.0))).into()).collect()
        };
        (0..count).map(&mut rock).collect()
    }
}

pub fn distance(a: Point, b: Point) -> f32 {
    Vec2::from(a).distance(b.into())
}

pub fn edges(polygons: &[Polygon]) -> impl Iterator<Item = (Point, Point)> {
    polygons.iter().flat_map(|polygon| polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1)))
}

pub fn distance_to_walls(point: Point, walls: &[Polygon]) -> f32 {
    let to_edge = |(from, to): (Point, Point)| {
        let offset = Vec2::from(point) - Vec2::from(from);
        let along = Vec2::from(to) - Vec2::from(from);
        offset.distance(along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0))
    };
    edges(walls).map(to_edge).fold(f32::INFINITY, f32::min)
}
