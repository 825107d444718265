//! Brings walkers up to date with a change to their world, and leaves alone those whom it does not concern.

use glam::Vec2;

use super::Crowd;
use super::state::Progress;
use super::walker::{Presence, Task, Walker};
use crate::lattice::Node;
use crate::path::{BareWalk, Pathfinder, Way};
use crate::world::{Area, Changes, Location, NavWorld};

/// A new way must be shorter than the old one by more than rounding.
const SAVING: f64 = 1.0 - 1e-6;
/// Cutting a patch may move the nearest point of a wall by up to this many nodes.
const ROUNDING: f64 = 16.0;

impl Crowd {
    /// Changes the world: opens doors, adds obstacles, removes links and so on. It returns what `edit` does.
    ///
    /// By then, a walker that an obstacle has caught has been moved to the nearest floor on its own side of the walls, and
    /// those whose shortest way has changed have a new path. The rest are exactly as they were. Several edits in one
    /// call share that work.
    pub fn change<T>(&mut self, edit: impl FnOnce(&mut NavWorld) -> T) -> T {
        let before = self.world.before_changes();
        let underfoot: Vec<_> =
            self.walkers.iter().map(|(_, walker)| walker.underfoot(&self.world)).collect();
        let result = edit(&mut self.world);
        let changes = self.world.changes_since(&before);

        let mut review =
            Review { world: &self.world, changes, pathfinder: &mut self.pathfinders[0], way: Way::default() };
        for (walker, underfoot) in self.walkers.values_mut().zip(underfoot) {
            review.update(walker, underfoot);
        }
        result
    }
}

struct Review<'a> {
    world: &'a NavWorld,
    changes: Changes,
    pathfinder: &'a mut Pathfinder,
    /// What is left of the way of the walker in hand.
    way: Way,
}

impl Walker {
    /// The corners of the triangle that it stands on. Unlike the triangle's number, they outlast an edit and a save.
    pub(super) fn underfoot(&self, world: &NavWorld) -> Option<[Node; 3]> {
        if self.presence != Presence::OnFloor {
            return None;
        }
        Some(self.mesh(world).triangles[self.spot.triangle].vertices)
    }

    /// Puts it on the floor at a node, or as near as it can be. With no node, it goes by its position.
    pub(super) fn take_refuge(&mut self, world: &NavWorld, node: Option<Node>) {
        let refuge = world.layer(self.storey, self.traveller.radius).and_then(|layer| {
            let mesh = &world.layers[layer].mesh;
            let node = node.unwrap_or_else(|| mesh.mesh().lattice.to_node(self.position.into()));
            Some((layer, mesh.refuge(node)?))
        });
        if let Some((layer, spot)) = refuge {
            self.stand_on(world, layer, spot);
        } else {
            self.presence = Presence::Stranded;
            self.velocity = Vec2::ZERO;
            self.route.clear();
            self.progress = if self.task == Task::Stand { Progress::Idle } else { Progress::Blocked };
        }
    }
}

impl Review<'_> {
    fn update(&mut self, walker: &mut Walker, underfoot: Option<[Node; 3]>) {
        match (walker.presence, underfoot) {
            (Presence::Lifted, _) => {}
            (Presence::OnLink, _) => walker.route.keep_only_next_link(),
            (Presence::OnFloor, Some(vertices)) if !self.changes.has_other_floors => {
                let stays = walker.mesh(self.world).locate_again(walker.spot.node, vertices);
                match stays {
                    Some(spot) => walker.spot = spot,
                    None => walker.take_refuge(self.world, Some(walker.spot.node)),
                }
                self.review_route(walker, stays.is_none());
            }
            (Presence::OnFloor | Presence::Stranded, _) => {
                walker.drop_route();
                walker.take_refuge(self.world, None);
            }
        }
    }

    fn review_route(&mut self, walker: &mut Walker, was_moved: bool) {
        let start = (walker.storey, walker.spot.node);
        let has_route = matches!(walker.task, Task::Reach { .. }) && !walker.route.nodes.is_empty();
        if !has_route
            || walker.route.write(self.world, walker.traveller.radius, start, &mut self.way).is_none()
        {
            return;
        }
        let goal = walker.route.planned_for;
        let is_blocked = was_moved || self.is_blocked(walker);
        if !is_blocked && !self.may_improve(walker) {
            return;
        }
        let bare_walk = if is_blocked && !was_moved { BareWalk::IsBlocked } else { BareWalk::MayBeClear };
        let Some(mut new) = self.pathfinder.plan(self.world, walker.journey(goal), bare_walk) else { return };
        let is_nearer = Shortfall::of(new, goal).is_less_than(&Shortfall::of(&self.way, goal));
        // Two points may be equally near to a goal that is out of reach. The walker keeps to the one that it had.
        if !is_blocked
            && !is_nearer
            && let Some(old_end) = end_of(&self.way).filter(|&end| Some(end) != end_of(new))
        {
            let Some(again) = self.pathfinder.plan(self.world, walker.journey(old_end), bare_walk) else {
                return;
            };
            new = again;
        }
        if is_blocked || is_nearer || is_shortened(&self.way, new, &self.changes, walker.traveller.radius) {
            walker.adopt(new, goal);
            let further = new.as_path(true).length() - self.way.as_path(true).length();
            if walker.progress == Progress::Arrived
                && further * walker.mesh(self.world).lattice.scale > ROUNDING
            {
                walker.progress = Progress::Moving;
            }
        }
        walker.route.is_direct = new.is_direct;
    }

    fn is_blocked(&self, walker: &Walker) -> bool {
        if !self.way.crossings.iter().all(|crossing| self.world.still_offers(crossing, walker.traveller)) {
            return true;
        }
        let radius = walker.traveller.radius;
        if !comes_near(&self.way, &self.changes.blocked, radius) {
            return false;
        }
        let is_clear = self.way.walks().enumerate().all(|(index, (walk, nodes))| {
            let Some(mesh) = self.world.mesh(walk.storey, radius).map(|mesh| mesh.mesh()) else {
                return false;
            };
            let start = if index == 0 { Some(walker.spot) } else { mesh.locate_roughly(nodes[0]) };
            start.is_some_and(|start| mesh.follow(start, nodes[1..].iter().copied()).is_some())
        });
        !is_clear
    }

    /// It errs towards yes, but spares most walkers a search.
    fn may_improve(&self, walker: &Walker) -> bool {
        let traveller = walker.traveller;
        if self.changes.altered_links.iter().any(|&link| self.world.can_take(link, traveller)) {
            return true;
        }
        if self.changes.freed.is_empty() {
            return false;
        }
        if !Shortfall::of(&self.way, walker.route.planned_for).is_none() {
            return true;
        }
        if walker.route.is_direct {
            return false;
        }
        // A better way would have to pass through what has been freed.
        let greatest_shortcut =
            self.world.passages(traveller).and_then(|passages| passages.by_thrift().next());
        let thrift = greatest_shortcut.map_or(1.0, |passage| passage.thrift);
        let length = self.way.as_path(true).length();
        let ends = [walker.position, walker.route.planned_for.point.into()].map(|end| end.as_dvec2());
        self.changes.freed.iter().any(|area| {
            let area = area.for_radius(traveller.radius);
            thrift * (area.distance(ends[0]) + area.distance(ends[1])) < length
        })
    }
}

fn end_of(way: &Way) -> Option<Location> {
    let (walk, nodes) = way.walks().next_back()?;
    Some(Location::new(walk.storey, walk.lattice.to_world(*nodes.last()?)))
}

fn is_shortened(old: &Way, new: &Way, changes: &Changes, radius: f32) -> bool {
    // One that has been jostled may also have a shorter way that owes nothing to the change.
    let takes_altered_link =
        new.crossings.iter().any(|crossing| changes.altered_links.binary_search(&crossing.link).is_ok());
    let is_due_to_change = takes_altered_link || comes_near(new, &changes.freed, radius);
    is_due_to_change && new.as_path(true).length() < old.as_path(true).length() * SAVING
}

/// How far from its goal a way ends.
struct Shortfall {
    is_on_another_storey: bool,
    nodes: f64,
}

impl Shortfall {
    fn of(way: &Way, goal: Location) -> Self {
        let Some((walk, [.., end])) = way.walks().next_back() else {
            return Self { is_on_another_storey: true, nodes: f64::INFINITY };
        };
        Self {
            is_on_another_storey: walk.storey != goal.storey,
            nodes: end.distance(walk.lattice.to_node(goal.point)),
        }
    }

    fn is_none(&self) -> bool {
        !self.is_on_another_storey && self.nodes == 0.0
    }

    fn is_less_than(&self, other: &Self) -> bool {
        (self.is_on_another_storey, self.nodes + ROUNDING) < (other.is_on_another_storey, other.nodes)
    }
}

fn comes_near(way: &Way, areas: &[Area], radius: f32) -> bool {
    way.walks().any(|(walk, nodes)| {
        let areas = areas.iter().filter(|area| area.storey == walk.storey);
        areas.map(|area| area.for_radius(radius)).any(|area| {
            nodes
                .windows(2)
                .any(|leg| area.is_met_by(walk.lattice.to_units(leg[0]), walk.lattice.to_units(leg[1])))
        })
    })
}
