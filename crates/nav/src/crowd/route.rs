//! Keeps a walker's path up to date, planning afresh only when it has to.

use glam::Vec2;

use crate::lattice::Node;
use crate::mesh::Spot;
use crate::{NavMesh, Pathfinder};

/// A goal may drift by this share of the distance to it before the path is planned again.
const DRIFT: f32 = 0.1;
/// Steps between checks that the next bend is still in sight.
const CHECK_EVERY: u8 = 8;
/// Room for this many bends is reserved at once, so that a later, longer path seldom has to allocate.
const USUAL_BENDS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    /// Backwards: the next bend is last.
    nodes: Vec<Node>,
    /// The length of the way from the next bend on.
    beyond: f64,
    planned_for: Vec2,
    steps_to_check: u8,
    /// A bend that the walker has run past without seeing around it, as at the mouth of a thin gap.
    missed: Option<Node>,
}

impl Route {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.beyond = 0.0;
        self.missed = None;
    }

    fn measure(&mut self) {
        self.beyond = self.nodes.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    }

    /// Has the next step check the way, as after bumping into a wall.
    pub fn check_on_next_step(&mut self) {
        self.steps_to_check = 0;
    }

    pub fn ahead(&self) -> impl Iterator<Item = Node> {
        self.nodes.iter().rev().copied()
    }

    /// Drops each bend within `near` that the walker can see past, and plans again if the path no longer serves.
    pub fn update(&mut self, mesh: &NavMesh, pathfinder: &mut Pathfinder, at: Spot, goal: Vec2, near: f32) {
        let distance = |node: Node| (at.node.distance(node) * mesh.mesh().lattice.pitch) as f32;
        while let [.., after, next] = self.nodes[..]
            && distance(next) < near
            && mesh.mesh().walk(at, after).is_some()
        {
            self.nodes.pop();
            self.measure();
        }
        let is_due = self.steps_to_check == 0;
        self.steps_to_check = if is_due { CHECK_EVERY } else { self.steps_to_check - 1 };
        let serves = self.nodes.first().zip(self.nodes.last()).is_some_and(|(&end, &next)| {
            let is_same_goal =
                goal == self.planned_for || goal.distance(self.planned_for) <= DRIFT * distance(end);
            is_same_goal && (!is_due || mesh.mesh().walk(at, next).is_some())
        });
        if !serves && let Some(end) = mesh.mesh().snap(goal.into(), Some(mesh.mesh().region(at))) {
            self.nodes.clear();
            self.nodes.reserve(USUAL_BENDS);
            self.nodes.extend(pathfinder.between(mesh, at, end)[1..].iter().rev());
            self.planned_for = goal;
            self.measure();
        }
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

    /// The direction of the next bend, and the length of the whole way.
    pub fn bearing(&self, mesh: &NavMesh, at: Spot) -> (Vec2, f32) {
        let next = self.ahead().next().unwrap_or(at.node);
        let offset = next.vector() - at.node.vector();
        let distance = at.node.distance(next);
        let direction = (offset / distance.max(1.0)).as_vec2();
        let length = (distance + self.beyond) * mesh.mesh().lattice.pitch;
        (direction, length as f32)
    }
}
