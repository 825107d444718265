//! A mesh with obstacles on it.
//!
//! The triangles under an obstacle are replaced by a *patch*, which is cut along the obstacle's outline. The triangles
//! inside the outline are kept, and count how many shut obstacles cover them. So opening a door only changes counts.
//!
//! A patch is always cut from the bare floor. So rounding never adds up, and the same obstacles give the same triangles,
//! whatever came and went before. Only the numbers of the triangles differ.

mod cut;
mod escape;
mod recut;
mod shape;
mod snapping;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::grid::TriangleGrid;
use super::triangles::NO_REGION;
use super::{Edge, Mesh, MeshError, Patch, Triangle};
use crate::lattice::Ring;
use cut::Cut;
pub(crate) use recut::Recut;
pub(crate) use shape::Shape;

/// The count of covers of a triangle that is out of use.
const GONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct EditedMesh {
    pub mesh: Mesh,
    obstacles: BTreeMap<u32, Obstacle>,
    /// For each triangle, how many shut obstacles cover it.
    covers: Vec<u32>,
    /// For each triangle, what its twins would be if everything were open.
    joins: Vec<[Edge; 3]>,
    /// For each edge of the bare floor, the edge that takes its place. It is only kept up outside patches and on their borders.
    stand_ins: Vec<[Edge; 3]>,
    /// The numbers that dropped patches have given back.
    spare: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Obstacle {
    shape: Arc<Shape>,
    is_open: bool,
    covered: Vec<u32>,
}

impl EditedMesh {
    pub fn new(bare: &Mesh) -> Self {
        let count = bare.triangles.len();
        Self {
            mesh: Mesh { patches: vec![None; count], ..bare.clone() },
            obstacles: BTreeMap::new(),
            covers: vec![0; count],
            joins: bare.triangles.iter().map(|triangle| triangle.twins).collect(),
            stand_ins: (0..count).map(own_edges).collect(),
            spare: Vec::new(),
        }
    }

    pub fn has_obstacles(&self) -> bool {
        !self.obstacles.is_empty()
    }

    pub fn shut_outlines(&self) -> impl Iterator<Item = &Ring> {
        self.obstacles
            .values()
            .filter(|obstacle| !obstacle.is_open)
            .flat_map(|obstacle| &obstacle.shape.outline)
    }

    /// Makes an edit ready. `edited` is `None` while the floor is still bare.
    pub fn recut(
        edited: Option<&Self>,
        bare: &Mesh,
        added: Vec<(u32, Arc<Shape>)>,
        removed: Option<u32>,
    ) -> Result<Recut, MeshError> {
        let none = BTreeMap::new();
        let obstacles = edited.map_or(&none, |edited| &edited.obstacles);
        let mesh = edited.map_or(bare, |edited| &edited.mesh);
        Recut::new(bare, mesh, |number| &obstacles[&number].shape, added, removed)
    }

    /// Carries an edit out, and gives the triangles that it may have changed. New obstacles are shut.
    pub fn apply(&mut self, bare: &Mesh, recut: Recut) -> Vec<u32> {
        if let Some(number) = recut.removed {
            self.obstacles.remove(&number);
        }
        for (number, shape) in recut.added {
            self.obstacles.insert(number, Obstacle { shape, is_open: false, covered: Vec::new() });
        }
        let mut changed = Vec::new();
        let mut bare_triangles = Vec::new();
        for patch in &recut.dropped {
            self.drop_patch(patch);
            changed.extend(&patch.triangles);
            bare_triangles.extend(&patch.replaced);
        }
        for cut in recut.cuts {
            let patch = self.lay_patch(cut);
            changed.extend(&patch.triangles);
            bare_triangles.extend(&patch.replaced);
        }
        for index in bare_triangles {
            changed.push(index);
            self.stitch(bare, index, &mut changed);
        }
        self.refresh(changed)
    }

    /// Opens or shuts obstacles that are not so already, and gives the triangles that this may have changed.
    pub fn set_open(&mut self, numbers: &[u32], is_open: bool) -> Vec<u32> {
        let mut changed = Vec::new();
        for number in numbers {
            let Some(obstacle) = self.obstacles.get_mut(number) else { continue };
            obstacle.is_open = is_open;
            for &index in &obstacle.covered {
                let covers = &mut self.covers[index as usize];
                *covers = if is_open { *covers - 1 } else { *covers + 1 };
                let joins = self.joins[index as usize].into_iter().filter(|&join| join != Edge::WALL);
                changed.push(index);
                changed.extend(joins.map(|join| join.triangle() as u32));
            }
        }
        self.refresh(changed)
    }

    fn drop_patch(&mut self, patch: &Patch) {
        for &index in &patch.triangles {
            self.covers[index as usize] = GONE;
        }
        self.spare.extend(patch.triangles.iter().rev());
        for &index in &patch.replaced {
            let index = index as usize;
            self.mesh.patches[index] = None;
            self.covers[index] = 0;
            self.stand_ins[index] = own_edges(index);
        }
    }

    fn lay_patch(&mut self, cut: Cut) -> Arc<Patch> {
        let numbers: Vec<u32> =
            cut.triangles.iter().map(|triangle| self.add_triangle(triangle.clone())).collect();
        let renumbered = |edge: Edge| {
            if edge == Edge::WALL {
                edge
            } else {
                Edge::new(numbers[edge.triangle()] as usize, edge.number())
            }
        };
        for (triangle, &index) in cut.triangles.iter().zip(&numbers) {
            self.joins[index as usize] = triangle.twins.map(renumbered);
        }
        for border in &cut.borders {
            let edge = border.on_bare_floor;
            self.stand_ins[edge.triangle()][edge.number()] = renumbered(border.in_patch);
        }
        for (number, covered) in &cut.covers {
            let Some(obstacle) = self.obstacles.get_mut(number) else { continue };
            obstacle.covered = covered.iter().map(|&index| numbers[index]).collect();
            for &index in &obstacle.covered {
                self.covers[index as usize] += u32::from(!obstacle.is_open);
            }
        }
        let patch = Arc::new(Patch {
            replaced: cut.replaced,
            grid: TriangleGrid::new(&cut.triangles, &numbers),
            triangles: numbers,
            obstacles: cut.covers.iter().map(|&(number, _)| number).collect(),
        });
        for &index in &patch.replaced {
            self.mesh.patches[index as usize] = Some(patch.clone());
            self.covers[index as usize] = GONE;
        }
        patch
    }

    fn add_triangle(&mut self, triangle: Triangle) -> u32 {
        if let Some(index) = self.spare.pop() {
            self.mesh.triangles[index as usize] = triangle;
            self.covers[index as usize] = 0;
            return index;
        }
        self.mesh.triangles.push(triangle);
        self.covers.push(0);
        self.joins.push([Edge::WALL; 3]);
        self.covers.len() as u32 - 1
    }

    /// Joins what stands in for a triangle of the bare floor to what stands in for its neighbours.
    fn stitch(&mut self, bare: &Mesh, index: u32, changed: &mut Vec<u32>) {
        let patch_name = |index: u32| self.mesh.patch_over(index).map(|patch| patch.replaced[0]);
        for number in 0..3 {
            let Some(twin) = bare.triangles[index as usize].twin(number) else { continue };
            let is_inside_a_patch =
                patch_name(index).is_some() && patch_name(index) == patch_name(twin.triangle() as u32);
            if !is_inside_a_patch {
                let near = self.stand_ins[index as usize][number];
                let far = self.stand_ins[twin.triangle()][twin.number()];
                self.joins[near.triangle()][near.number()] = far;
                self.joins[far.triangle()][far.number()] = near;
                changed.push(far.triangle() as u32);
            }
        }
    }

    /// Makes a wall of each edge that no longer has floor on both sides, and the other way round.
    fn refresh(&mut self, mut changed: Vec<u32>) -> Vec<u32> {
        changed.sort_unstable();
        changed.dedup();
        for &index in &changed {
            let index = index as usize;
            let is_floor = self.covers[index] == 0;
            let leads_to_floor =
                |join: Edge| is_floor && join != Edge::WALL && self.covers[join.triangle()] == 0;
            let triangle = &mut self.mesh.triangles[index];
            triangle.twins =
                self.joins[index].map(|join| if leads_to_floor(join) { join } else { Edge::WALL });
            triangle.region = if is_floor { 0 } else { NO_REGION };
        }
        self.mesh.number_regions();
        changed
    }
}

fn own_edges(triangle: usize) -> [Edge; 3] {
    [0, 1, 2].map(|number| Edge::new(triangle, number))
}
