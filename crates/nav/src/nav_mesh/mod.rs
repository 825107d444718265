//! A mesh together with what the planner needs to know of it.

mod edits;
mod footing;

use std::sync::Arc;

use crate::Point;
use crate::floor::Floor;
use crate::lattice::{Ring, is_finite};
use crate::mesh::{EditedMesh, Mesh, MeshError, WallIndex, outline};
use crate::planner::{CornerGraph, FEW_CORNERS, Tables};

/// Where the centre of an agent of one radius can go. With a radius of 0 it also answers what can be seen.
///
/// One that comes from [`NavWorld::mesh`](crate::NavWorld::mesh) has that world's obstacles on it, and every query respects them.
///
/// It has no floor at all if the agent fits nowhere. Queries then give `None` or `false`, as they do for NaN.
#[derive(Clone, Debug)]
pub struct NavMesh {
    pub(crate) bare: Arc<BareMesh>,
    pub(crate) edits: Option<Box<Edits>>,
}

/// A mesh with nothing on it. It never changes, so all copies share it.
#[derive(Clone, Debug)]
pub(crate) struct BareMesh {
    pub mesh: Mesh,
    pub graph: Arc<CornerGraph>,
    pub tables: Tables,
    /// Only a mesh with a radius of 0 has one, since the others are for walking on.
    wall_index: Option<WallIndex>,
    /// What it was built from, which is what a save holds.
    #[cfg(feature = "serde")]
    pub floor: Floor,
    /// The outline of the floor, before the radius was taken off.
    walls: Vec<Ring>,
    radius: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Edits {
    edited: EditedMesh,
    graph: CornerGraph,
}

impl NavMesh {
    /// Builds the mesh of a floor for agents of this radius.
    pub fn new(floor: &Floor, radius: f32) -> Result<Self, MeshError> {
        if !(radius.is_finite() && radius >= 0.0) {
            return Err(MeshError::BadRadius);
        }
        let lattice = floor.lattice()?;
        let mut pieces =
            if lattice.is_too_small_for(radius) { Vec::new() } else { floor.outline(&lattice)? };
        let mut walls = Vec::new();
        if radius > 0.0 {
            walls.extend(pieces.into_iter().flatten());
            pieces = outline::inset(&walls, f64::from(radius) * lattice.scale)?;
        }
        let mesh = Mesh::new(&pieces, lattice)?;
        let graph = Arc::new(CornerGraph::new(&mesh.triangles));
        let is_small = graph.corners.len() <= FEW_CORNERS;
        let wall_index = if radius > 0.0 { None } else { WallIndex::new(&mesh) };
        let bare = BareMesh {
            mesh,
            graph,
            tables: Tables::default(),
            wall_index,
            #[cfg(feature = "serde")]
            floor: floor.clone(),
            walls,
            radius,
        };
        let built = Self { bare: Arc::new(bare), edits: None };
        Ok(if is_small { built.prepared() } else { built })
    }

    /// The same mesh, made ready now for very many paths. On a large map that takes up to a second and some tens of megabytes.
    ///
    /// There is seldom a need to call it. A small mesh is prepared already, and one of up to 20,000 corners prepares
    /// itself, a little with each query, once its queries have repaid that. Its paths stay the same to the bit when it
    /// does. After this call they are found faster still, but of two that are equally short it may pick the other.
    #[must_use]
    pub fn prepared(mut self) -> Self {
        if !self.bare.tables.is_asked_for {
            let bare = Arc::make_mut(&mut self.bare);
            bare.tables = Tables::of(&bare.graph, &bare.mesh.triangles);
            // Walks on the bare floor are looked up from now on.
            Arc::make_mut(&mut bare.graph).forget_neighbours();
        }
        self
    }

    /// The radius that it was built for.
    pub fn radius(&self) -> f32 {
        self.bare.radius
    }

    /// The area that an agent's centre can cover.
    pub fn area(&self) -> f64 {
        let mesh = self.mesh();
        mesh.area() / (mesh.lattice.scale * mesh.lattice.scale)
    }

    /// The parts that cannot be walked between. Each is its area, and a point in it.
    pub fn regions(&self) -> impl Iterator<Item = (f64, Point)> {
        let lattice = self.mesh().lattice;
        let regions = self.mesh().regions();
        regions.map(move |(area, inside)| (area / (lattice.scale * lattice.scale), lattice.to_world(inside)))
    }

    /// Its triangles, to draw.
    pub fn triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        let mesh = self.mesh();
        mesh.floor_triangles().map(|triangle| triangle.vertices.map(|node| mesh.lattice.to_world(node)))
    }

    /// Whether a point is on the mesh. Its edge counts.
    ///
    /// A point that the mesh gave, such as a bend of a path, may have been rounded to just beyond the edge. To allow for
    /// that, ask for [`nearest_within`](Self::nearest_within) a hair's breadth.
    pub fn contains(&self, point: Point) -> bool {
        let mesh = self.mesh();
        is_finite(point) && mesh.locate(mesh.lattice.to_node(point)).is_some()
    }

    /// The point of the mesh that is nearest to this one.
    pub fn nearest(&self, point: Point) -> Option<Point> {
        let mesh = self.mesh();
        mesh.snap(point, None).map(|spot| mesh.lattice.to_world(spot.node))
    }

    /// The point of the mesh that is nearest to this one, unless it is further than `reach`. Far from the mesh, this is
    /// much quicker than [`nearest`](Self::nearest).
    pub fn nearest_within(&self, point: Point, reach: f32) -> Option<Point> {
        let mesh = self.mesh();
        let spot = mesh.snap_within(point, None, f64::from(reach.max(0.0)) * mesh.lattice.scale)?;
        Some(mesh.lattice.to_world(spot.node))
    }

    /// The point nearest to `goal` that can be walked to from `from`.
    pub fn nearest_reachable(&self, from: Point, goal: Point) -> Option<Point> {
        let mesh = self.mesh();
        let region = mesh.region(mesh.snap(from, None)?);
        mesh.snap(goal, Some(region)).map(|spot| mesh.lattice.to_world(spot.node))
    }

    /// Whether the straight line between two points stays on the mesh. It may graze walls.
    ///
    /// It is exact, so it is false for an end that rounding has put just off the mesh, as it may a walker beside a wall.
    /// Ask about sight on a mesh with a radius of 0, from whose walls walkers keep well away.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.clear_from(from)(to)
    }

    /// [`is_clear`](Self::is_clear) for many lines from one point, which is then looked up only once.
    pub fn clear_from(&self, from: Point) -> impl Fn(Point) -> bool {
        let mesh = self.mesh();
        let start = if is_finite(from) { mesh.locate(mesh.lattice.to_node(from)) } else { None };
        let wall_index = self.bare.wall_index.as_ref().filter(|_| self.edits.is_none());
        let indexed = wall_index.map(|walls| (walls, walls.place(from)));
        move |to| {
            let Some(start) = start else { return false };
            match indexed.and_then(|(walls, from)| walls.is_blocked(from, walls.place(to))) {
                Some(is_blocked) => !is_blocked,
                None => is_finite(to) && mesh.walk(start, mesh.lattice.to_node(to)).is_some(),
            }
        }
    }

    /// A point that can be walked to from `from`. Three uniform draws from 0 to 1 give a uniform point.
    pub fn random_reachable(&self, from: Point, draws: [f32; 3]) -> Option<Point> {
        let mesh = self.mesh();
        let region = mesh.region(mesh.snap(from, None)?);
        let draws = draws.map(|draw| if draw > 0.0 { f64::from(draw.min(1.0)) } else { 0.0 });
        Some(mesh.lattice.to_world(mesh.random_node(region, draws)))
    }

    /// The triangles as they are now.
    #[inline]
    pub(crate) fn mesh(&self) -> &Mesh {
        self.edits.as_ref().map_or(&self.bare.mesh, |edits| &edits.edited.mesh)
    }

    /// The corners as they are now.
    #[inline]
    pub(crate) fn graph(&self) -> &CornerGraph {
        self.edits.as_ref().map_or(&*self.bare.graph, |edits| &edits.graph)
    }
}
