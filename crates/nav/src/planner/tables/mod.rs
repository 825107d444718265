//! What is worked out beforehand, so that paths are found faster, and when that is done.
//!
//! A mesh is prepared at once if that is asked for. Otherwise its searches pay for it. Once they have done enough work
//! to repay a table, each also does a part of it. So no query takes long, and a mesh that is seldom asked
//! anything wastes nothing.

mod dijkstra;
mod hubs;
mod landmarks;
mod pace;
mod sight_lists;

use std::fmt;
use std::pin::Pin;
use std::sync::{Arc, Mutex, OnceLock};

use super::corners::CornerId;
use super::graph::CornerGraph;
use super::visibility::{CornerFinder, VisibleCorner};
use crate::mesh::Triangle;
pub(super) use hubs::{Goal, GoalKey, Goals, HubLabels};
pub(super) use landmarks::{Bearings, Landmarks};
use pace::{Pace, SLICE};
pub(super) use sight_lists::SightLists;

/// With up to this many corners, preparing a mesh takes milliseconds, and hub labels are all that it needs.
pub(crate) const FEW_CORNERS: usize = 600;
/// A mesh with more corners than this does not prepare itself.
const MOST_CORNERS: usize = 20_000;
/// It also gives up if its corners have more neighbours than this, or more hubs. Each takes about 16 bytes.
const MOST_ENTRIES: usize = 4_000_000;
/// The searches must have visited each corner this often, on average, before a table is begun. For the labels, that is
/// about what they cost. The landmarks come sooner, since most of their cost is neighbours that searches need anyway.
const VISITS_FOR_LANDMARKS: usize = 4;
const VISITS_FOR_LABELS: usize = 300;
/// While a table is being made, a search does this many times its own work for it.
const SHARE: usize = 4;

#[derive(Default)]
pub(crate) struct Tables {
    made: Arc<Made>,
    /// Whether they were made at once. A path is then read straight from the labels, and ties go as those have it.
    pub is_asked_for: bool,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Made {
    landmarks: OnceLock<Landmarks>,
    labels: OnceLock<Labels>,
}

pub(super) struct Labels {
    pub hubs: HubLabels,
    pub sight_lists: Option<SightLists>,
}

type Work = Pin<Box<dyn Future<Output = ()> + Send>>;

#[derive(Default)]
struct Progress {
    /// The corners that all searches have visited.
    searched: usize,
    /// The work that they have earned for the tables, and that is not yet done.
    credit: usize,
    work: Option<Work>,
    is_over: bool,
}

impl Tables {
    /// All of them, made now.
    pub fn of(graph: &CornerGraph, triangles: &[Triangle]) -> Self {
        let tables = Self { is_asked_for: true, ..Self::default() };
        pace::finish(make(graph, triangles, &tables.made, usize::MAX));
        tables
    }

    pub(super) fn landmarks(&self) -> Option<&Landmarks> {
        self.made.landmarks.get()
    }

    pub(super) fn labels(&self) -> Option<&Labels> {
        self.made.labels.get()
    }

    /// Notes that a search has visited this many corners, and does the part of the tables that it has paid for.
    pub(super) fn repay(&self, visits: usize, graph: &Arc<CornerGraph>, triangles: &[Triangle]) {
        let corners = graph.corners.len();
        if corners > MOST_CORNERS {
            return;
        }
        // If another thread is at it, this one has better things to do than to wait.
        let Ok(mut progress) = self.progress.try_lock() else { return };
        progress.searched = progress.searched.saturating_add(visits);
        if progress.is_over || !self.is_next_table_repaid(progress.searched, corners) {
            return;
        }
        progress.credit += SHARE * visits;
        while progress.credit >= SLICE && !progress.is_over {
            progress.credit -= SLICE;
            let work = progress.work.get_or_insert_with(|| {
                let graph = graph.clone();
                let triangles = triangles.to_vec();
                let made = self.made.clone();
                Box::pin(async move {
                    make(&graph, &triangles, &made, MOST_ENTRIES).await;
                })
            });
            if pace::advance(work.as_mut()).is_some() {
                progress.work = None;
                progress.is_over = true;
            }
        }
    }

    fn is_next_table_repaid(&self, searched: usize, corners: usize) -> bool {
        let visits = if self.landmarks().is_none() { VISITS_FOR_LANDMARKS } else { VISITS_FOR_LABELS };
        searched >= visits * corners
    }
}

/// Makes the tables in turn, unless they would have more than so many entries.
async fn make(graph: &CornerGraph, triangles: &[Triangle], made: &Made, most_entries: usize) -> Option<()> {
    let mut pace = Pace::default();
    let neighbours = all_neighbours(graph, triangles, most_entries, &mut pace).await?;
    let mut sight_lists = None;
    if neighbours.len() > FEW_CORNERS {
        let landmarks = Landmarks::new(&neighbours, &mut pace).await;
        made.landmarks.set(landmarks).ok()?;
        sight_lists = SightLists::new(triangles, &graph.corners, &mut pace).await;
    }
    let hubs = HubLabels::new(&graph.corners, &neighbours, most_entries, &mut pace).await?;
    made.labels.set(Labels { hubs, sight_lists }).ok()
}

async fn all_neighbours(
    graph: &CornerGraph,
    triangles: &[Triangle],
    most: usize,
    pace: &mut Pace,
) -> Option<Vec<Arc<[VisibleCorner]>>> {
    let mut finder = CornerFinder::default();
    let mut all = Vec::new();
    let mut total = 0;
    for corner in 0..graph.corners.len() as CornerId {
        let is_known = graph.knows_neighbours(corner);
        let neighbours = graph.neighbours(corner, triangles, &mut finder).clone();
        total += neighbours.len();
        if total > most {
            return None;
        }
        if !is_known {
            pace.count(neighbours.len()).await;
        }
        all.push(neighbours);
    }
    Some(all)
}

/// A copy shares what has been made, and makes no more.
impl Clone for Tables {
    fn clone(&self) -> Self {
        let progress = Progress { is_over: true, ..Progress::default() };
        Self { made: self.made.clone(), is_asked_for: self.is_asked_for, progress: Mutex::new(progress) }
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Tables")
            .field("has_landmarks", &self.landmarks().is_some())
            .field("has_labels", &self.labels().is_some())
            .finish_non_exhaustive()
    }
}
