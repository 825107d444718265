//! A* from the start, which goes on until it has every corner on a way that is about as short as the shortest.

use multiversion::multiversion;

use super::bounds::Bounds;
use super::search::Search;
use super::tables::{Goal, HubLabels};
use super::{Ends, Query};

/// A way is about as short as another if it is longer by no more than this share. That is far more than rounding adds.
const ABOUT: f64 = 5e-5;
/// The same, in errors of a landmark's bound.
const ABOUT_IN_ERRORS: f64 = 10.0;

/// What hub labels know of a walk.
#[derive(Clone, Copy)]
pub(super) struct Foresight<'a> {
    pub labels: &'a HubLabels,
    pub goal: &'a Goal,
    /// The length of the shortest way.
    pub length: f32,
}

#[multiversion(targets("x86_64+avx2"))]
pub(super) fn scout(
    search: &mut Search<()>,
    query: Query<'_>,
    ends: &mut Ends,
    to_goal: Bounds<'_>,
    foresight: Option<Foresight<'_>>,
) {
    let Query { mesh, graph, .. } = query;
    let error = to_goal.landmarks.filter(|_| foresight.is_none()).map_or(0.0, |landmarks| landmarks.error);
    let longest = foresight.map_or(f64::INFINITY, |known| f64::from(known.length) * (1.0 + 2.0 * ABOUT));
    // The search is written from the goal's side, so here the two ends change roles.
    search.begin(graph.corners.len(), f64::INFINITY);
    search.go_beyond(ABOUT, ABOUT_IN_ERRORS * f64::from(error));
    for seen in &ends.from_goal {
        search.start_sees(seen.corner, seen.distance.into());
    }
    let mut so_far = 0.0;
    let mut onward = &ends.from_start[..];
    loop {
        for seen in onward {
            let corner = seen.corner;
            let from_start = so_far + f64::from(seen.distance);
            if !search.would_improve(corner, from_start) {
                continue;
            }
            let mut estimate = to_goal.from(corner);
            // Reading a label takes long, so that is done only for a corner that the bounds do not rule out.
            if let Some(known) = foresight
                && from_start + f64::from(estimate) <= longest
            {
                estimate = known.labels.distance(corner, known.goal);
            }
            if from_start + f64::from(estimate) <= longest {
                search.offer(corner, from_start, None, || (estimate.into(), ()));
            }
        }
        let Some((corner, from_start)) = search.settle() else { return };
        so_far = from_start;
        onward = graph.neighbours(corner, &mesh.triangles, &mut ends.finder);
    }
}
