//! What lies before a fighter, and what behind it.

use glam::Vec2;
use hivestate_nav::Point;
use hivestate_sim::{AgentId, Eye, Ticks};

use super::Ctf;

/// For this long after a hit, a fighter knows where the striker is without looking.
const STING: Ticks = Ticks::SECOND;

/// The part of its surroundings that a fighter with a narrow view notices.
#[derive(Clone, Copy)]
struct Cone {
    tip: Vec2,
    facing: Vec2,
    /// The cosine of the angle between its middle and its edge.
    edge_cosine: f32,
    /// What is this near is noticed all round.
    reach: f32,
    striker: Option<Point>,
}

impl Cone {
    fn contains(&self, point: Point) -> bool {
        let offset = Vec2::from(point) - self.tip;
        let distance = offset.length();
        offset.dot(self.facing) >= self.edge_cosine * distance
            || distance <= self.reach
            || self.striker == Some(point)
    }
}

/// The cosine that bounds a field of view, or `None` for one that goes all round.
pub(super) fn edge_cosine(degrees: f32) -> Option<f32> {
    if degrees < 360.0 { Some(Vec2::from_angle((degrees / 2.0).to_radians()).x) } else { None }
}

impl Ctf {
    pub(super) fn eye(&self, agent: AgentId) -> Eye<impl Fn(Point) -> bool> {
        let position = self.position(agent);
        let cone = self.cone(agent);
        let is_unblocked = self.field.transparent.clear_from(position);
        Eye {
            position,
            range: self.settings.sight,
            most: self.settings.attention as usize,
            memory: self.field.memory,
            now: self.now,
            is_clear: move |point| {
                cone.as_ref().is_none_or(|cone| cone.contains(point)) && is_unblocked(point)
            },
        }
    }

    fn cone(&self, agent: AgentId) -> Option<Cone> {
        let edge_cosine = self.field.edge_cosine?;
        let fighter = self.fighter(agent);
        let striker = fighter.struck_by.filter(|_| self.now < fighter.struck_at + STING);
        Some(Cone {
            tip: self.position(agent).into(),
            facing: self.facing(agent).into(),
            edge_cosine,
            reach: self.settings.reach,
            striker: striker.map(|striker| self.position(striker)),
        })
    }

    pub(super) fn facing(&self, agent: AgentId) -> Point {
        self.fighter(agent).walker.facing(&self.crowd)
    }

    pub(super) fn is_behind(&self, agent: AgentId, other: AgentId) -> bool {
        is_behind(self.position(agent).into(), self.position(other).into(), self.facing(other).into())
    }
}

/// Whether a point is anywhere behind the line of a fighter's shoulders.
pub(super) fn is_behind(point: Vec2, fighter: Vec2, facing: Vec2) -> bool {
    (point - fighter).dot(facing) < 0.0
}
