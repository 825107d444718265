//! Lower bounds on the way from a corner to one end of a walk.

use multiversion::multiversion;

use super::corners::{CornerId, Corners};
use super::tables::{Bearings, Landmarks};
use super::visibility::VisibleCorner;
use crate::lattice::Node;

#[derive(Clone, Copy)]
pub(super) struct Bounds<'a> {
    pub corners: &'a Corners,
    pub landmarks: Option<&'a Landmarks>,
    pub end: Node,
    pub bearings: &'a Bearings,
}

impl Bounds<'_> {
    /// The straight line, or what the landmarks say if that is more.
    #[inline(always)]
    pub fn from(&self, corner: CornerId) -> f32 {
        let straight = self.corners.node(corner).distance(self.end) as f32;
        let by_landmarks = match self.landmarks {
            Some(landmarks) => landmarks.bound(corner, self.bearings),
            None => 0.0,
        };
        if by_landmarks > straight { by_landmarks } else { straight }
    }
}

/// For each corner that the other end sees, a lower bound on the whole way through it.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn through_each(bounds: Bounds<'_>, seen: &[VisibleCorner], lengths: &mut Vec<f32>) {
    lengths.resize(seen.len(), 0.0);
    for (length, seen) in lengths.iter_mut().zip(seen) {
        *length = seen.distance + bounds.from(seen.corner);
    }
}
