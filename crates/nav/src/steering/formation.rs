//! Keeping a place in a formation.

use glam::Vec2;

use super::targets::arriving_velocity;
use super::{acceleration_of, towards_velocity};
use crate::{Boid, Point};

/// Flies to a slot that moves and turns with a leader, and stays on it. Keep one for each follower.
///
/// To catch up, and on the outside of a turn, a follower must be faster than its leader.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct OffsetPursuit {
    offset: Point,
    last_step: Option<LastStep>,
}

/// What shows how fast the leader is turning and speeding up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
struct LastStep {
    /// From the leader to the slot.
    arm: Point,
    slot_velocity: Point,
}

impl OffsetPursuit {
    /// The offset is that of the slot while the leader heads along the x axis. So `[-2.0, 0.0]` is right behind it.
    pub fn new(offset: Point) -> Self {
        Self { offset, last_step: None }
    }

    /// The force for one step, from the leader's position, velocity and heading. Work it out before the leader takes
    /// that step, or the follower settles one step too far ahead.
    pub fn force(
        &mut self,
        boid: &Boid,
        leader: Point,
        velocity: Point,
        heading: Point,
        seconds: f32,
    ) -> Point {
        let velocity = Vec2::from(velocity);
        let last_step = self.last_step.take();
        let arm = match Vec2::from(heading).try_normalize() {
            Some(heading) => heading.rotate(self.offset.into()),
            None => last_step.map_or(self.offset, |last| last.arm).into(),
        };
        let mut slot_velocity = velocity;
        let mut slot_acceleration = Vec2::ZERO;
        if let Some(last) = last_step.filter(|_| seconds > 0.0) {
            slot_velocity += (arm - Vec2::from(last.arm)) / seconds;
            slot_acceleration = (slot_velocity - Vec2::from(last.slot_velocity)) / seconds;
        }
        if seconds == 0.0 {
            self.last_step = last_step;
        } else if arm.is_finite() && slot_velocity.is_finite() {
            self.last_step = Some(LastStep { arm: arm.into(), slot_velocity: slot_velocity.into() });
        }

        let wanted = slot_velocity + arriving_velocity(boid, Vec2::from(leader) + arm - boid.position);
        let catching_up = towards_velocity(boid, wanted.clamp_length_max(boid.build.max_speed.max(0.0)));
        // Without this it would have to drift off its slot before it had a reason to turn.
        let keeping_up = slot_acceleration.clamp_length_max(acceleration_of(boid)) * boid.build.mass;
        (Vec2::from(catching_up) + keeping_up).into()
    }
}
