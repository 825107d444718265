//! Which corners see each other.

use std::sync::{Arc, OnceLock};

use super::corners::{CornerId, Corners};
use super::visibility::{CornerFinder, View, VisibleCorner};
use crate::mesh::{Mesh, Spot, Triangle};

#[derive(Clone, Debug)]
pub(crate) struct CornerGraph {
    pub corners: Corners,
    views: Vec<[View; 4]>,
    /// Each corner's are worked out when first needed, so that a large map answers its first query soon.
    neighbours: Vec<OnceLock<Arc<[VisibleCorner]>>>,
    /// The triangles that were read to find each corner's neighbours. Only the graph of an edited mesh keeps these.
    footprints: Vec<OnceLock<Footprint>>,
    /// A bit of a footprint stands for two to the power of this many triangles.
    coarseness: u32,
}

/// A set of triangles, or rather more. Each bit stands for a run of numbers, and such triangles lie near each other.
#[derive(Clone, Copy, Debug)]
struct Footprint([u64; Self::BITS / 64]);

impl Footprint {
    const BITS: usize = 512;

    fn of(triangles: impl Iterator<Item = usize>, coarseness: u32) -> Self {
        let mut words = [0; Self::BITS / 64];
        for triangle in triangles {
            let bit = (triangle >> coarseness) % Self::BITS;
            words[bit / 64] |= 1 << (bit % 64);
        }
        Self(words)
    }

    fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |shared, (one, other)| shared | (one & other)) != 0
    }
}

impl CornerGraph {
    pub fn new(triangles: &[Triangle]) -> Self {
        let corners = Corners::new(triangles);
        Self {
            views: (0..triangles.len()).map(|index| View::all_into(index, triangles, &corners)).collect(),
            neighbours: vec![OnceLock::new(); corners.len()],
            footprints: Vec::new(),
            coarseness: (triangles.len() / Footprint::BITS + 1).next_power_of_two().ilog2(),
            corners,
        }
    }

    /// A copy that can be [`update`](Self::update)d.
    pub fn editable(&self) -> Self {
        Self {
            corners: self.corners.clone(),
            views: self.views.clone(),
            neighbours: vec![OnceLock::new(); self.corners.len()],
            footprints: vec![OnceLock::new(); self.corners.len()],
            coarseness: self.coarseness,
        }
    }

    /// Follows an edit of these triangles. Only the corners that could see into one of them forget their neighbours.
    pub fn update(&mut self, triangles: &[Triangle], mut changed: Vec<u32>) {
        changed.extend(self.corners.update(triangles, &changed));
        let views_into = |index: usize| View::all_into(index, triangles, &self.corners);
        self.views.extend((self.views.len()..triangles.len()).map(views_into));
        let mut stale: Vec<usize> = changed.iter().map(|&index| index as usize).collect();
        for &index in &changed {
            let index = index as usize;
            self.views[index] = views_into(index);
            // A view also knows whether the triangles beyond it are dead ends.
            for twin in (0..3).filter_map(|number| triangles[index].twin(number)) {
                let views = views_into(twin.triangle());
                if views != self.views[twin.triangle()] {
                    self.views[twin.triangle()] = views;
                    stale.push(twin.triangle());
                }
            }
        }
        let stale = Footprint::of(stale.into_iter(), self.coarseness);
        self.neighbours.resize(self.corners.len(), OnceLock::new());
        self.footprints.resize(self.corners.len(), OnceLock::new());
        for (footprint, neighbours) in self.footprints.iter_mut().zip(&mut self.neighbours) {
            if footprint.get().is_some_and(|footprint| footprint.meets(&stale)) {
                footprint.take();
                neighbours.take();
            }
        }
    }

    /// Lists the corners that a path from the spot could bend around first.
    #[inline]
    pub fn look(
        &self,
        from: Spot,
        triangles: &[Triangle],
        finder: &mut CornerFinder,
        seen: &mut Vec<VisibleCorner>,
    ) {
        finder.corners_seen(triangles, &self.corners, self.views.as_flattened(), from, seen);
    }

    /// The corners that a shortest path could go to straight from this one.
    #[inline]
    pub fn neighbours(
        &self,
        id: CornerId,
        triangles: &[Triangle],
        finder: &mut CornerFinder,
    ) -> &Arc<[VisibleCorner]> {
        self.neighbours[id as usize].get_or_init(|| {
            let corners = &self.corners;
            let mut seen = Vec::new();
            self.look(corners.spot(id), triangles, finder, &mut seen);
            if let Some(footprint) = self.footprints.get(id as usize) {
                footprint.get_or_init(|| Footprint::of(finder.triangles_read(), self.coarseness));
            }
            seen.retain(|other| {
                other.corner != id && corners.approach(id, corners.node(other.corner)).can_bend
            });
            seen.into()
        })
    }

    /// Whether a corner's neighbours have been worked out.
    pub fn knows_neighbours(&self, id: CornerId) -> bool {
        self.neighbours[id as usize].get().is_some()
    }

    /// Whether a corner is in sight beyond all doubt: the line to it grazes no vertex.
    pub fn sees_plainly(&self, mesh: &Mesh, from: Spot, id: CornerId) -> bool {
        let arrival = mesh.walk_clear_of_vertices(from, self.corners.node(id));
        arrival.is_some_and(|spot| self.corners.at_vertex[spot.triangle].contains(&id))
    }

    /// Frees the lists of neighbours.
    pub fn forget_neighbours(&mut self) {
        self.neighbours.fill(OnceLock::new());
    }
}
