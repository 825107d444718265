//! Works out which patches an obstacle that comes or goes changes, and cuts them. Nothing is altered yet.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cut::{Cut, cut};
use super::shape::Shape;
use crate::mesh::{Mesh, MeshError, Patch};

/// An edit that is ready, and can no longer fail.
#[derive(Debug)]
pub(crate) struct Recut {
    pub(super) added: Vec<(u32, Arc<Shape>)>,
    pub(super) removed: Option<u32>,
    pub(super) dropped: Vec<Arc<Patch>>,
    pub(super) cuts: Vec<Cut>,
}

/// Obstacles by their numbers.
type Shapes<'a> = BTreeMap<u32, &'a Shape>;

impl Recut {
    /// `mesh` is the bare floor as it has been edited so far, and `shape_of` gives each obstacle that is on it.
    pub(super) fn new<'a>(
        bare: &Mesh,
        mesh: &Mesh,
        shape_of: impl Fn(u32) -> &'a Shape,
        added: Vec<(u32, Arc<Shape>)>,
        removed: Option<u32>,
    ) -> Result<Self, MeshError> {
        let shapes_after = |dropped: &[Arc<Patch>]| {
            let mut shapes: Shapes = added.iter().map(|(number, shape)| (*number, &**shape)).collect();
            for &number in dropped.iter().flat_map(|patch| &patch.obstacles) {
                if Some(number) != removed {
                    shapes.insert(number, shape_of(number));
                }
            }
            shapes
        };
        let changing = added.iter().map(|(_, shape)| &**shape).chain(removed.map(&shape_of));
        let mut dropped = patches_over(mesh, changing.flat_map(|shape| shape.under.iter().copied()));
        let cuts = match cut_in_groups(bare, &shapes_after(&dropped)) {
            Err(MeshError::Tangled) => {
                // Rounding has bent a wall across the border of a patch. A patch of the whole floor has no border.
                let all: Vec<u32> = (0..bare.triangles.len() as u32).collect();
                dropped = patches_over(mesh, all.iter().copied());
                vec![cut(bare, all, &Vec::from_iter(shapes_after(&dropped)))?]
            }
            cuts => cuts?,
        };
        Ok(Self { added, removed, dropped, cuts })
    }
}

fn patches_over(mesh: &Mesh, bare_triangles: impl Iterator<Item = u32>) -> Vec<Arc<Patch>> {
    let names: BTreeSet<u32> =
        bare_triangles.filter_map(|index| Some(mesh.patch_over(index)?.replaced[0])).collect();
    names.into_iter().filter_map(|first| mesh.patches[first as usize].clone()).collect()
}

/// Obstacles that reach into the same triangle share a patch.
fn cut_in_groups(bare: &Mesh, shapes: &Shapes) -> Result<Vec<Cut>, MeshError> {
    let mut standing_on = BTreeMap::<u32, Vec<u32>>::new();
    for (&number, shape) in shapes {
        for &triangle in &shape.under {
            standing_on.entry(triangle).or_default().push(number);
        }
    }
    let mut cuts = Vec::new();
    while let Some((&first, _)) = standing_on.first_key_value() {
        let mut replaced = Vec::new();
        let mut group = Shapes::new();
        let mut waiting = vec![first];
        while let Some(triangle) = waiting.pop() {
            let Some(numbers) = standing_on.remove(&triangle) else { continue };
            replaced.push(triangle);
            for number in numbers {
                if group.insert(number, shapes[&number]).is_none() {
                    waiting.extend(&shapes[&number].under);
                }
            }
        }
        replaced.sort_unstable();
        cuts.push(cut(bare, replaced, &Vec::from_iter(group))?);
    }
    Ok(cuts)
}
