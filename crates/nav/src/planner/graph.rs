//! Which corners see each other.

use std::sync::{Arc, OnceLock};

use super::corners::{CornerId, Corners};
use super::visibility::{self, CornerFinder, View, VisibleCorner};
use crate::mesh::{Spot, Triangle};

#[derive(Clone, Debug)]
pub(crate) struct CornerGraph {
    pub corners: Corners,
    views: Vec<View>,
    /// Each corner's are worked out when first needed, so that a large map answers its first query soon.
    neighbours: Vec<OnceLock<Arc<[VisibleCorner]>>>,
}

impl CornerGraph {
    pub fn new(triangles: &[Triangle]) -> Self {
        let corners = Corners::new(triangles);
        let views = visibility::views(triangles, &corners);
        Self { neighbours: vec![OnceLock::new(); corners.len()], corners, views }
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
        finder.corners_seen(triangles, &self.corners, &self.views, from, seen);
    }

    /// The corners that a shortest path could go to straight from this one.
    #[inline]
    pub fn neighbours(
        &self,
        id: CornerId,
        triangles: &[Triangle],
        finder: &mut CornerFinder,
    ) -> &[VisibleCorner] {
        self.neighbours[id as usize].get_or_init(|| {
            let corners = &self.corners;
            let mut seen = Vec::new();
            self.look(corners.spot(id), triangles, finder, &mut seen);
            seen.retain(|other| {
                other.corner != id && corners.approach(id, corners.node(other.corner)).can_bend
            });
            seen.into()
        })
    }

    /// Frees the lists of neighbours.
    pub fn forget_neighbours(&mut self) {
        self.neighbours.fill(OnceLock::new());
    }
}
