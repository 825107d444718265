//! Keeps the triangles and the corners in step as obstacles come, go, open and shut.

use std::sync::Arc;

use super::{Edits, NavMesh};
use crate::Polygon;
use crate::mesh::{EditedMesh, MeshError, Recut, Shape};

impl NavMesh {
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
