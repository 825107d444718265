//! The navigation mesh.

mod crossings;
mod locate;
pub(crate) mod outline;
mod triangles;
mod walk;

use crate::lattice::{Lattice, Node, is_finite};
use crate::path::CornerGraph;
use crate::{Floor, Point};
use locate::TriangleGrid;
pub(crate) use triangles::{Edge, Triangle};

/// Why a mesh could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A coordinate is NaN or infinite.
    #[error("a coordinate is not a finite number")]
    NotFinite,
    /// The radius is negative, NaN or infinite.
    #[error("the radius must be a finite number, 0 or more")]
    BadRadius,
    /// Rounding left two outlines crossing.
    #[error("the outlines cross too finely to be told apart")]
    Tangled,
    /// The edges of the polygons cross more than about 400,000 times.
    #[error("the edges of the polygons cross each other more than {} times", crossings::MOST_CROSSINGS)]
    TooManyCrossings,
    /// The edges of the polygons lie along each other millions of times.
    #[error("the edges of the polygons touch or overlap millions of times: merge those that overlap")]
    TooManyOverlaps,
    /// Millions of pairs of edges are within an agent's width of each other.
    #[error("the walls have too much detail that is finer than an agent: raise the scale, or simplify them")]
    TooFine,
}

/// Where the centre of an agent of one radius can go. With a radius of 0 it also answers what can be seen.
///
/// It has no floor at all if the agent fits nowhere. Queries then give `None` or `false`, as they do for NaN.
#[derive(Debug)]
pub struct NavMesh {
    pub(crate) lattice: Lattice,
    pub(crate) triangles: Vec<Triangle>,
    pub(crate) corners: CornerGraph,
    grid: TriangleGrid,
    /// The area of the triangles before each, and at the end that of all.
    area_before: Vec<f64>,
    radius: f32,
}

/// A place on the mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub node: Node,
    pub triangle: usize,
}

impl NavMesh {
    /// Builds the mesh of a floor for agents of this radius.
    pub fn new(floor: &Floor, radius: f32) -> Result<Self, MeshError> {
        if !(radius.is_finite() && radius >= 0.0) {
            return Err(MeshError::BadRadius);
        }
        let lattice = Lattice::around(floor)?;
        let mut pieces =
            if lattice.is_too_small_for(radius) { Vec::new() } else { outline::of_floor(floor, &lattice)? };
        if radius > 0.0 {
            pieces = outline::inset(pieces, f64::from(radius) * lattice.scale)?;
        }
        let triangles = triangles::triangulate(&pieces)?;
        let mut area = 0.0;
        let mut area_before = vec![area];
        for triangle in &triangles {
            area += triangle.area();
            area_before.push(area);
        }
        let grid = TriangleGrid::new(&triangles);
        let corners = CornerGraph::new(&triangles);
        Ok(Self { lattice, triangles, corners, grid, area_before, radius })
    }

    /// The same mesh, made ready for very many paths. They are as short as before, and on a large map tens of times
    /// quicker to find, for some seconds and megabytes now. A small mesh is prepared already.
    #[must_use]
    pub fn prepared(mut self) -> Self {
        self.corners.prepare(&self.triangles);
        self
    }

    /// The radius that it was built for.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The area that an agent's centre can cover.
    pub fn area(&self) -> f64 {
        self.area_before[self.triangles.len()] / (self.lattice.scale * self.lattice.scale)
    }

    /// The parts that cannot be walked between. Each is its area, and a point in it.
    pub fn regions(&self) -> impl Iterator<Item = (f64, Point)> {
        self.triangles.chunk_by(|one, other| one.region == other.region).filter_map(|region| {
            let largest = region.iter().max_by(|one, other| one.area().total_cmp(&other.area()))?;
            let middle = largest.vertices.iter().map(|vertex| vertex.vector()).sum::<glam::DVec2>() / 3.0;
            let area =
                region.iter().map(Triangle::area).sum::<f64>() / (self.lattice.scale * self.lattice.scale);
            Some((area, self.lattice.to_world(Node::nearest(middle))))
        })
    }

    /// Its triangles, to draw.
    pub fn triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        self.triangles.iter().map(|triangle| triangle.vertices.map(|node| self.lattice.to_world(node)))
    }

    /// Whether a point is on the mesh. Its edge counts.
    pub fn contains(&self, point: Point) -> bool {
        is_finite(point) && self.locate(self.lattice.to_node(point)).is_some()
    }

    /// The point of the mesh that is nearest to this one.
    pub fn nearest(&self, point: Point) -> Option<Point> {
        self.snap(point, None).map(|spot| self.lattice.to_world(spot.node))
    }

    /// The point of the mesh that is nearest to this one, unless it is further than `reach`. Far from the mesh, this is
    /// much quicker than [`nearest`](Self::nearest).
    pub fn nearest_within(&self, point: Point, reach: f32) -> Option<Point> {
        let spot = self.snap_within(point, None, f64::from(reach.max(0.0)) * self.lattice.scale)?;
        Some(self.lattice.to_world(spot.node))
    }

    /// The point nearest to `goal` that can be walked to from `from`.
    pub fn nearest_reachable(&self, from: Point, goal: Point) -> Option<Point> {
        let region = self.region(self.snap(from, None)?);
        self.snap(goal, Some(region)).map(|spot| self.lattice.to_world(spot.node))
    }

    /// Whether the straight line between two points stays on the mesh. It may graze walls.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.clear_from(from)(to)
    }

    /// [`is_clear`](Self::is_clear) for many lines from one point, which is then looked up only once.
    pub fn clear_from(&self, from: Point) -> impl Fn(Point) -> bool {
        let start = if is_finite(from) { self.locate(self.lattice.to_node(from)) } else { None };
        move |to| {
            is_finite(to) && start.is_some_and(|start| self.walk(start, self.lattice.to_node(to)).is_some())
        }
    }

    /// A point that can be walked to from `from`. Three uniform draws from 0 to 1 give a uniform point.
    pub fn random_reachable(&self, from: Point, draws: [f32; 3]) -> Option<Point> {
        let region = self.region(self.snap(from, None)?);
        let [pick, mut u, mut v] = draws.map(|draw| if draw > 0.0 { f64::from(draw.min(1.0)) } else { 0.0 });
        let first = self.triangles.partition_point(|triangle| triangle.region < region);
        let end = self.triangles.partition_point(|triangle| triangle.region <= region);
        let area = self.area_before[first] + (self.area_before[end] - self.area_before[first]) * pick;
        let picked = first + self.area_before[first + 1..end].partition_point(|&before| before <= area);
        if u + v > 1.0 {
            // The point lies in the other half of the parallelogram, so it is mirrored into the triangle.
            u = 1.0 - u;
            v = 1.0 - v;
        }
        let [a, b, c] = self.triangles[picked].vertices.map(Node::vector);
        Some(self.lattice.to_world(Node::nearest(a + (b - a) * u + (c - a) * v)))
    }

    pub(crate) fn region(&self, spot: Spot) -> u32 {
        self.triangles[spot.triangle].region
    }
}
