//! Finds the bends of a walk on a mesh that has hub labels.

use super::bounds::{self, Bounds};
use super::corners::CornerId;
use super::scout::{Foresight, scout};
use super::tables::{GoalKey, Labels, SightLists, Tables};
use super::visibility::{CornerFinder, VisibleCorner};
use super::{Planner, Query};
use crate::mesh::Spot;

/// A way is first assumed to be at most this many times its lower bound. Landmarks give a closer bound.
const FIRST_GUESS: f32 = 1.08;
const FIRST_GUESS_BY_LANDMARKS: f32 = 1.02;

impl Planner {
    pub(super) fn look_up(&mut self, query: Query, labels: &Labels, tables: &Tables) {
        if let Some(lists) = &labels.sight_lists {
            self.look_up_by(query, labels, tables, Some(lists));
            if self.has_only_plain_ends(query, tables) {
                return;
            }
            self.bends.clear();
        }
        self.look_up_by(query, labels, tables, None);
    }

    /// Whether the ends really see the corners that had a say. If so, it made no difference what else was listed.
    fn has_only_plain_ends(&self, query: Query, tables: &Tables) -> bool {
        let (Some(&first), Some(&last)) = (self.bends.first(), self.bends.last()) else { return false };
        let sees = |end: Spot, corner: CornerId| query.graph.sees_plainly(query.mesh, end, corner);
        if tables.is_asked_for {
            return sees(query.start, first) && sees(query.goal, last);
        }
        let had_a_say =
            |seen: &&VisibleCorner| self.scout.is_about_shortest(seen.corner, seen.distance.into());
        let mut from_goal = self.ends.from_goal.iter().filter(had_a_say);
        sees(query.start, first) && from_goal.all(|seen| sees(query.goal, seen.corner))
    }

    fn look_up_by(&mut self, query: Query, labels: &Labels, tables: &Tables, lists: Option<&SightLists>) {
        let Self { ends, goals, least_by_start, .. } = self;
        let landmarks = tables.landmarks();
        let look = |from: Spot, finder: &mut CornerFinder, seen: &mut Vec<VisibleCorner>| {
            let Query { mesh, graph, .. } = query;
            if !lists.is_some_and(|lists| lists.look(from, &mesh.triangles, &graph.corners, seen)) {
                graph.look(from, &mesh.triangles, finder, seen);
            }
            if !tables.is_asked_for {
                // A search may pass a corner on either side, so the scout needs both halves of each label.
                for seen in seen.iter_mut() {
                    seen.wall_side = 0;
                }
            }
            landmarks.map(|landmarks| landmarks.bearings(seen)).unwrap_or_default()
        };
        let start_bearings = look(query.start, &mut ends.finder, &mut ends.from_start);
        let key = GoalKey::new(&labels.hubs, query.goal, lists.is_some());
        let goal = goals.find(&labels.hubs, key, |seen| look(query.goal, &mut ends.finder, seen));

        let goal_bearings = goal.bearings;
        let to_start = Bounds {
            corners: &query.graph.corners,
            landmarks,
            end: query.start.node,
            bearings: &start_bearings,
        };
        let to_goal = Bounds { end: query.goal.node, bearings: &goal_bearings, ..to_start };
        bounds::through_each(to_goal, &ends.from_start, least_by_start);
        goal.measure(|seen, lengths| bounds::through_each(to_start, seen, lengths));
        let guess = if landmarks.is_some() { FIRST_GUESS_BY_LANDMARKS } else { FIRST_GUESS };
        let best = labels.hubs.join(&ends.from_start, least_by_start, guess, goal);
        let Some(best) = best else { return };
        if tables.is_asked_for {
            labels.hubs.write_way(best, goal, &mut self.bends);
            return;
        }

        ends.from_goal.clone_from(&goal.ends);
        let foresight = Foresight { labels: &labels.hubs, goal, length: best.length() };
        scout(&mut self.scout, query, ends, to_goal, Some(foresight));
        self.follow_scout(query);
    }
}
