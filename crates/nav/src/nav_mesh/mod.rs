//! A mesh together with what the planner needs to know of it.

use crate::Point;
mod edits;
mod footing;

use std::sync::Arc;

use crate::floor::Floor;
use crate::lattice::{Ring, is_finite};
use crate::mesh::{EditedMesh, Mesh, MeshError, outline};
use crate::planner::{CornerGraph, HubLabels};

/// With up to this many corners, preparing a mesh takes milliseconds, so it is always done.
const FEW_CORNERS: usize = 600;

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
    pub graph: CornerGraph,
    pub hubs: Option<HubLabels>,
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
        let graph = CornerGraph::new(&mesh.triangles);
        let is_small = graph.corners.len() <= FEW_CORNERS;
        let bare = BareMesh {
            mesh,
            graph,
            hubs: None,
            #[cfg(feature = "serde")]
            floor: floor.clone(),
            walls,
            radius,
        };
        let built = Self { bare: Arc::new(bare), edits: None };
        Ok(if is_small { built.prepared() } else { built })
    }

    /// The same mesh, made ready for very many paths. They are as short as before, and on a large map tens of times
    /// quicker to find, for some seconds and megabytes now. A small mesh is prepared already.
    #[must_use]
    pub fn prepared(mut self) -> Self {
        if self.bare.hubs.is_none() {
            let bare = Arc::make_mut(&mut self.bare);
            bare.hubs = Some(HubLabels::new(&bare.graph, &bare.mesh.triangles));
            // Walks on the bare floor are looked up from now on.
            bare.graph.forget_neighbours();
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
        move |to| {
            is_finite(to) && start.is_some_and(|start| mesh.walk(start, mesh.lattice.to_node(to)).is_some())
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
        self.edits.as_ref().map_or(&self.bare.graph, |edits| &edits.graph)
    }
}
