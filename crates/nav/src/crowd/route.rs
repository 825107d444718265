//! Keeps a walker's path up to date, planning afresh only when it has to.

use glam::Vec2;

use super::onward::{Onward, Stage};
use crate::lattice::Node;
use crate::mesh::{Mesh, Spot};
use crate::path::Way;
use crate::world::{Crossing, Location, NavWorld};

/// A goal may drift by this share of the distance to it before the path is planned again.
const DRIFT: f32 = 0.1;
/// Steps between checks that the next bend is still in sight.
const CHECK_EVERY: u8 = 8;
/// Room for this many bends is reserved at once, so that a later, longer path seldom has to allocate.
const USUAL_BENDS: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Route {
    /// The rest of the present walk, backwards: the next bend is last.
    pub nodes: Vec<Node>,
    /// The length of that walk from the next bend on.
    beyond: f64,
    pub planned_for: Location,
    pub steps_to_check: u8,
    /// Whether it would be the shortest even if every obstacle were gone.
    pub is_direct: bool,
    /// A bend that the walker has run past without seeing around it, as at the mouth of a thin gap.
    pub missed: Option<Node>,
    /// It is boxed because most routes take no link, and a crowd of small walkers steps faster.
    onward: Option<Box<Onward>>,
}

impl Default for Route {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            beyond: 0.0,
            planned_for: [0.0; 2].into(),
            steps_to_check: 0,
            is_direct: false,
            missed: None,
            onward: None,
        }
    }
}

impl Route {
    #[inline]
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.beyond = 0.0;
        self.missed = None;
        if let Some(onward) = &mut self.onward {
            onward.clear();
        }
    }

    pub fn adopt(&mut self, way: &Way, goal: Location) {
        let mut walks = way.walks().map(|(_, nodes)| nodes[1..].iter().rev().copied());
        self.nodes.clear();
        self.nodes.reserve(USUAL_BENDS);
        self.nodes.extend(walks.next().into_iter().flatten());
        self.measure();
        self.planned_for = goal;
        self.is_direct = way.is_direct;
        let is_at_link = self.is_at_link()
            && self.crossings().next().zip(way.crossings.first()).is_some_and(|(old, new)| old.is_like(new));
        if let Some(onward) = &mut self.onward {
            onward.clear();
        }
        for (&crossing, nodes) in way.crossings.iter().zip(walks).rev() {
            self.push_stage(crossing, nodes);
        }
        self.set_at_link(is_at_link);
    }

    /// Adds a link and the walk beyond it, before any others. The nodes are given backwards.
    pub fn push_stage(&mut self, crossing: Crossing, nodes: impl IntoIterator<Item = Node>) {
        self.onward.get_or_insert_default().push(crossing, nodes);
    }

    /// Writes what is left of it as a way, for a walker of this radius that stands at `start`.
    pub fn write(&self, world: &NavWorld, radius: f32, start: (u32, Node), way: &mut Way) -> Option<()> {
        let lattice_of = |storey: u32| Some(world.mesh(storey, radius)?.mesh().lattice);
        way.clear();
        way.nodes_mut().push(start.1);
        way.nodes_mut().extend(self.ahead());
        way.finish_walk(start.0, lattice_of(start.0)?);
        for Stage { crossing, nodes } in self.stages() {
            let lattice = lattice_of(crossing.to.storey)?;
            way.crossings.push(crossing);
            way.nodes_mut().push(lattice.to_node(crossing.to.point));
            way.nodes_mut().extend(nodes.iter().rev());
            way.finish_walk(crossing.to.storey, lattice);
        }
        Some(())
    }

    /// In the order in which they come.
    pub fn stages(&self) -> impl DoubleEndedIterator<Item = Stage<'_>> {
        self.onward.iter().flat_map(|onward| onward.stages())
    }

    pub fn crossings(&self) -> impl DoubleEndedIterator<Item = Crossing> {
        self.stages().map(|stage| stage.crossing)
    }

    pub fn has_links(&self) -> bool {
        self.onward.as_ref().is_some_and(|onward| !onward.is_empty())
    }

    pub fn is_at_link(&self) -> bool {
        self.onward.as_ref().is_some_and(|onward| onward.is_at_link)
    }

    pub fn set_at_link(&mut self, is_at_link: bool) {
        if let Some(onward) = &mut self.onward {
            onward.is_at_link = is_at_link && !onward.is_empty();
        }
    }

    /// Makes the walk beyond the next link the present one.
    pub fn cross(&mut self) {
        self.nodes.clear();
        self.nodes.extend(self.onward.iter_mut().flat_map(|onward| onward.pop()));
        self.measure();
        self.missed = None;
        self.check_on_next_step();
    }

    /// Forgets all but the next link, so that the walker plans afresh at its far end.
    pub fn keep_only_next_link(&mut self) {
        let Some(crossing) = self.crossings().next() else { return };
        self.clear();
        self.push_stage(crossing, []);
        self.set_at_link(true);
    }

    pub fn measure(&mut self) {
        self.beyond = self.nodes.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    }

    /// Has the next step check the way, as after bumping into a wall.
    pub fn check_on_next_step(&mut self) {
        self.steps_to_check = 0;
    }

    pub fn ahead(&self) -> impl Iterator<Item = Node> {
        self.nodes.iter().rev().copied()
    }

    /// Drops each bend within `near` that the walker can see past, and says whether the route still serves for its goal.
    #[inline]
    pub fn keep_up(&mut self, mesh: &Mesh, at: Spot, goal: Location, near: f32) -> bool {
        let distance = |node: Node| (at.node.distance(node) * mesh.lattice.pitch) as f32;
        while let [.., after, next] = self.nodes[..]
            && distance(next) < near
            && mesh.walk(at, after).is_some()
        {
            self.nodes.pop();
            self.measure();
        }
        let is_due = self.steps_to_check == 0;
        self.steps_to_check = if is_due { CHECK_EVERY } else { self.steps_to_check - 1 };
        let (Some(&end), Some(&next)) = (self.nodes.first(), self.nodes.last()) else { return false };
        let has_drifted_little = || {
            let planned_for = Vec2::from(self.planned_for.point);
            let last_landing = self.crossings().next_back().map(|crossing| Vec2::from(crossing.to.point));
            let left = last_landing.map_or_else(|| distance(end), |landing| landing.distance(planned_for));
            goal.storey == self.planned_for.storey
                && Vec2::from(goal.point).distance(planned_for) <= DRIFT * left
        };
        let is_same_goal = goal == self.planned_for || has_drifted_little();
        is_same_goal && (!is_due || mesh.walk(at, next).is_some())
    }

    /// The next bend, if it has been missed once. The walker must then stop exactly on it.
    pub fn tight_bend(&mut self, at: Spot, velocity: Vec2, near: f64) -> Option<Node> {
        let [.., _, next] = self.nodes[..] else { return None };
        if at.node.vector().distance_squared(next.vector()) < near * near
            && velocity.as_dvec2().dot(next.vector() - at.node.vector()) < 0.0
        {
            self.missed = Some(next);
        }
        self.missed.filter(|&missed| missed == next)
    }

    /// The direction of the next bend, and the length of the present walk.
    pub fn bearing(&self, mesh: &Mesh, at: Spot) -> (Vec2, f32) {
        let next = self.ahead().next().unwrap_or(at.node);
        let offset = next.vector() - at.node.vector();
        let distance = at.node.distance(next);
        let direction = (offset / distance.max(1.0)).as_vec2();
        let length = (distance + self.beyond) * mesh.lattice.pitch;
        (direction, length as f32)
    }
}
