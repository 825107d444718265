//! Finds the triangle under a point, or the nearest place on the mesh.

use glam::DVec2;
use smallvec::SmallVec;

use super::grid::TriangleGrid;
use super::{Edge, Mesh, Patch, Spot};
use crate::Point;
use crate::lattice::{Node, closest_on_segment, is_finite};

/// The steps from a node to itself and to those around it.
const NUDGES: [(i32, i32); 9] =
    [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

/// The nearest wall so far.
#[derive(Clone, Copy)]
pub(super) struct WallPoint {
    edge: Edge,
    at: DVec2,
    squared_distance: f64,
}

impl WallPoint {
    /// Updates `nearest` if this edge is nearer to a node.
    #[inline]
    pub fn consider(edge: Edge, (from, to): (Node, Node), node: Node, nearest: &mut Option<Self>) {
        let at = closest_on_segment(from, to, node);
        let squared_distance = at.distance_squared(node.vector());
        if nearest.is_none_or(|wall| squared_distance < wall.squared_distance) {
            *nearest = Some(Self { edge, at, squared_distance });
        }
    }
}

/// A search for the nearest wall of some regions.
struct WallSearch<IsAllowed> {
    node: Node,
    reach: f64,
    is_allowed: IsAllowed,
    nearest: Option<WallPoint>,
}

impl Mesh {
    pub fn locate(&self, node: Node) -> Option<Spot> {
        if self.patches.is_empty() {
            self.pick(node, self.grid.near(node).iter().map(|&index| index as usize))
        } else {
            self.locate_among_patches(node)
        }
    }

    #[inline(never)]
    fn locate_among_patches(&self, node: Node) -> Option<Spot> {
        self.pick(node, self.triangles_near(node).filter(|&index| self.triangles[index].is_floor()))
    }

    /// The triangles that may contain a node, whether they are floor or covered.
    pub(super) fn triangles_near(&self, node: Node) -> impl Iterator<Item = usize> {
        let near = self.grid.near(node).iter().flat_map(move |index| match self.patch_over(*index) {
            Some(patch) => patch.grid.near(node),
            None => std::slice::from_ref(index),
        });
        near.map(|&index| index as usize)
    }

    #[inline]
    fn pick(&self, node: Node, near: impl Iterator<Item = usize>) -> Option<Spot> {
        let mut under = near.filter(|&triangle| self.triangles[triangle].contains(node));
        let first = under.next()?;
        // Where two walls touch at a point, it belongs to the floor on the side of greater x and y.
        let holds_beyond = |&triangle: &usize| self.triangles[triangle].contains(node.shifted(1, 1));
        let triangle = if holds_beyond(&first) { first } else { under.find(holds_beyond).unwrap_or(first) };
        Some(Spot { node, triangle })
    }

    /// The spot of a node that was on the floor before an edit. Cutting a patch may have moved a wall by most of a node.
    pub fn locate_roughly(&self, node: Node) -> Option<Spot> {
        NUDGES.into_iter().find_map(|(x, y)| self.locate(node.shifted(x, y)))
    }

    /// Finds a spot again after the triangles have been numbered anew. On an edge, it stays on its own side.
    pub fn locate_again(&self, node: Node, vertices: [Node; 3]) -> Option<Spot> {
        let is_same = |&index: &usize| {
            let triangle = &self.triangles[index];
            triangle.vertices == vertices && triangle.is_floor() && triangle.contains(node)
        };
        let same = self.triangles_near(node).find(is_same);
        same.map(|triangle| Spot { node, triangle }).or_else(|| self.locate(node))
    }

    /// The nearest place on the mesh, or in one region of it.
    pub fn snap(&self, point: Point, region: Option<u32>) -> Option<Spot> {
        self.snap_within(point, region, f64::INFINITY)
    }

    /// The same, unless that is more than `reach` nodes away.
    pub fn snap_within(&self, point: Point, region: Option<u32>, reach: f64) -> Option<Spot> {
        self.snap_where(point, reach, |other| region.is_none_or(|region| region == other))
    }

    /// The same, in any of the regions that `is_allowed` says yes to.
    #[inline]
    pub fn snap_where(&self, point: Point, reach: f64, is_allowed: impl Fn(u32) -> bool) -> Option<Spot> {
        if !is_finite(point) {
            return None;
        }
        let node = self.lattice.to_node(point);
        if let Some(spot) = self.locate(node).filter(|&spot| is_allowed(self.region(spot))) {
            return Some(spot);
        }
        let mut search = WallSearch { node, reach, is_allowed, nearest: None };
        if self.patches.is_empty() {
            search.spread(&self.grid, |search, index| search.consider(self, index));
        } else {
            search.search_edited(self);
        }
        search.nearest.filter(|wall| wall.squared_distance <= reach * reach).map(|wall| self.beside(wall))
    }

    /// Updates `nearest` if one of a triangle's walls is nearer to a node.
    pub(super) fn consider_walls(&self, index: usize, node: Node, nearest: &mut Option<WallPoint>) {
        let triangle = &self.triangles[index];
        for number in (0..3).filter(|&number| triangle.twin(number).is_none()) {
            WallPoint::consider(Edge::new(index, number), triangle.ends(number), node, nearest);
        }
    }

    /// A node next to a point on a wall. Rounding alone could put it inside the wall.
    pub(super) fn beside(&self, wall: WallPoint) -> Spot {
        let index = wall.edge.triangle();
        let rounded = Node::nearest(wall.at);
        let triangle = &self.triangles[index];
        let nudged = NUDGES.into_iter().map(|(x, y)| rounded.shifted(x, y));
        if let Some(node) = nudged.clone().find(|&node| triangle.contains(node)) {
            return Spot { node, triangle: index };
        }
        // The triangle is thinner than a node here.
        let nearby =
            nudged.filter_map(|node| self.locate(node)).find(|&spot| self.region(spot) == triangle.region);
        nearby.unwrap_or_else(|| {
            let (from, to) = triangle.ends(wall.edge.number());
            let node = if rounded.distance(from) <= rounded.distance(to) { from } else { to };
            Spot { node, triangle: index }
        })
    }
}

impl<IsAllowed: Fn(u32) -> bool> WallSearch<IsAllowed> {
    #[inline(never)]
    fn search_edited(&mut self, mesh: &Mesh) {
        // One who is shut into a room may have a goal far away, and the rings around that would cover most of the map.
        if let Some(regions) = mesh.few_triangles_in(&self.is_allowed) {
            for &index in regions.into_iter().flatten() {
                self.consider(mesh, index);
            }
            return;
        }
        let mut searched = SmallVec::<[&Patch; 8]>::new();
        self.spread(&mesh.grid, |search, index| match mesh.patch_over(index) {
            None => search.consider(mesh, index),
            Some(patch) if searched.iter().any(|&other| std::ptr::eq(other, patch)) => {}
            Some(patch) => {
                searched.push(patch);
                search.spread(&patch.grid, |search, index| search.consider(mesh, index));
            }
        });
    }

    /// Visits a grid's triangles in ever larger rings, for as long as they could have a nearer wall.
    #[inline(always)]
    fn spread(&mut self, grid: &TriangleGrid, mut visit: impl FnMut(&mut Self, u32)) {
        for (gap, cells) in grid.cells.rings(self.node.vector()) {
            if gap > self.reach || self.nearest.is_some_and(|wall| wall.squared_distance <= gap * gap) {
                break;
            }
            for &index in cells.flat_map(|cell| grid.in_cell(cell)) {
                visit(self, index);
            }
        }
    }

    #[inline]
    fn consider(&mut self, mesh: &Mesh, index: u32) {
        let triangle = &mesh.triangles[index as usize];
        if (self.is_allowed)(triangle.region) && triangle.is_floor() {
            mesh.consider_walls(index as usize, self.node, &mut self.nearest);
        }
    }
}
