//! A mesh together with what the planner needs to know of it.

use crate::{Point, Polygon};
use std::sync::Arc;

use crate::floor::Floor;
use crate::lattice::{Node, Ring, cross, edges_of, is_finite};
use crate::mesh::{EditedMesh, Mesh, MeshError, Recut, Shape, Spot, outline};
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
}

impl NavMesh {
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

    /// Where on the bare floor an agent stands to be at a point. The point may be nearer to a wall than its centre can come.
    pub(crate) fn foothold(&self, point: Point) -> Option<Node> {
        // In the corner of a room, an agent's centre is 1.41 radii from the walls' meeting point.
        const RADII: f64 = 1.5;
        let mesh = &self.bare.mesh;
        // A point on a slanting wall may be rounded to just inside it.
        let rounding =
            4.0 * f64::from(f32::EPSILON * point[0].abs().max(point[1].abs())) * mesh.lattice.scale + 2.0;
        let spot =
            mesh.snap_within(point, None, RADII * f64::from(self.radius()) * mesh.lattice.scale + rounding)?;
        let offset = spot.node.vector() - mesh.lattice.scaled(point);
        if offset.length() <= rounding {
            return Some(spot.node);
        }
        let step = [Node::nearest(mesh.lattice.scaled(point) + offset.normalize() * rounding), spot.node];
        let is_behind_a_wall = self.bare.walls.iter().flat_map(edges_of).any(|wall| cross(step, wall));
        if is_behind_a_wall { None } else { Some(spot.node) }
    }

    /// The floor at a node, or else the way out of the obstacle that covers it, or else the nearest floor.
    pub(crate) fn refuge(&self, node: Node) -> Option<Spot> {
        let mesh = self.mesh();
        let way_out = || self.edits.as_ref()?.edited.escape(node);
        mesh.locate_roughly(node).or_else(way_out).or_else(|| mesh.snap(mesh.lattice.to_world(node), None))
    }

    /// Makes it ready to add these numbered obstacles, and to remove one.
    pub(crate) fn recut(&self, added: &[(u32, &Polygon)], removed: Option<u32>) -> Result<Recut, MeshError> {
        let mut shapes = Vec::new();
        for &(number, polygon) in added {
            shapes.push((number, Arc::new(Shape::new(polygon, &self.bare.mesh, self.radius())?)));
        }
        EditedMesh::recut(self.edits.as_ref().map(|edits| &edits.edited), &self.bare.mesh, shapes, removed)
    }

    pub(crate) fn apply(&mut self, recut: Recut) {
        let bare = &self.bare;
        let edits = self.edits.get_or_insert_with(|| {
            Box::new(Edits { edited: EditedMesh::new(&bare.mesh), graph: bare.graph.editable() })
        });
        let changed = edits.edited.apply(&bare.mesh, recut);
        if edits.edited.has_obstacles() {
            edits.graph.update(&edits.edited.mesh.triangles, changed);
        } else {
            self.edits = None;
        }
    }

    pub(crate) fn set_open(&mut self, obstacles: &[u32], is_open: bool) {
        if let Some(edits) = &mut self.edits {
            let changed = edits.edited.set_open(obstacles, is_open);
            edits.graph.update(&edits.edited.mesh.triangles, changed);
        }
    }
}
