//! Moves the crowd on, and shows the result in the walkers' components.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec2, Vec3};
use bevy_time::Time;
use bevy_transform::components::Transform;
use hivestate_nav::{Crowd, Order, Progress as CrowdProgress};

use super::level::STOREY;
use super::links::PlacedLink;
use super::placement::{around, flatten, raise};
use super::walkers::{Goal, OnLink, PlacedWalker};
use super::{Crossing, Level, Progress, Traversal, Walker, WalkerVelocity};
use crate::Plane;

/// A longer frame is cut into equal steps, so that walkers still avoid each other. A frame at 30 Hz is one step.
const LONGEST_STEP: f32 = 0.034;

pub(super) fn step(time: Res<Time>, mut level: ResMut<Level>) {
    let Level { crowd, walkers, links, .. } = &mut *level;
    let steps = (time.delta_secs() / LONGEST_STEP).ceil();
    let seconds = time.delta_secs() / steps;
    for _ in 0..steps as u64 {
        crowd.step(seconds);
        for walker in walkers.values_mut() {
            if crowd.progress(walker.id) == CrowdProgress::AtLink {
                walker.enter_link(crowd, links);
            }
            walker.cross(crowd, seconds);
        }
    }
}

type Shown<'a> = (Entity, Option<&'a mut Progress>, Option<&'a mut WalkerVelocity>);

pub(super) fn show(
    mut walkers: Query<Shown, With<Walker>>,
    mut transforms: Query<&mut Transform>,
    parents: Query<&ChildOf>,
    plane: Res<Plane>,
    mut level: ResMut<Level>,
    mut commands: Commands,
) {
    let Level { crowd, walkers: placed, .. } = &mut *level;
    for (entity, progress, velocity) in &mut walkers {
        let placed = placed.get_mut(&entity);
        if let Some(mut progress) = progress {
            progress.set_if_neq(placed.as_ref().map_or(Progress::OffFloor, |placed| placed.progress(crowd)));
        }
        if let Some(mut velocity) = velocity {
            let in_plane = placed.as_ref().map_or(Vec2::ZERO, |placed| placed.velocity(crowd));
            velocity.set_if_neq(WalkerVelocity(raise(*plane, in_plane, Vec3::ZERO)));
        }

        let Some(placed) = placed else { continue };
        let around = around(entity, &parents, &transforms.as_readonly());
        let Ok(mut transform) = transforms.get_mut(entity) else { continue };
        if let Some(position) = placed.position(crowd).filter(|&position| position != placed.shown) {
            transform.translation = moved(transform.translation, around, *plane, position);
            placed.shown = position;
        }
        let magnitude =
            around.translation.length() + around.transform_vector3(transform.translation).length();
        placed.rounding = 8.0 * f32::EPSILON * magnitude;
        if let Some(OnLink::Offered { link, to }) = placed.on_link {
            let from = around.transform_point3(transform.translation);
            commands.entity(entity).try_insert(Crossing { link, from, to: raise(*plane, to, from) });
            placed.on_link = Some(OnLink::WithGame);
        }
    }
}

/// The translation that puts an entity at a point of the plane, if its parent has the transform `around`.
fn moved(translation: Vec3, around: Affine3A, plane: Plane, point: Vec2) -> Vec3 {
    if around == Affine3A::IDENTITY {
        return raise(plane, point, translation);
    }
    // Only the step goes through the inverse, so that rounding does not creep into the third coordinate.
    let step = point - flatten(plane, around.transform_point3(translation));
    translation + around.inverse().transform_vector3(raise(plane, step, Vec3::ZERO))
}

impl PlacedWalker {
    fn enter_link(&mut self, crowd: &mut Crowd, links: &BTreeMap<Entity, PlacedLink>) {
        let Some(crossing) = crowd.crossings(self.id).next() else { return };
        let Some((&link, placed)) = links.iter().find(|(_, placed)| placed.id == crossing.link) else {
            return;
        };
        if crowd.order(self.id, Order::EnterLink).is_err() {
            return;
        }
        let to = crossing.to.point.into();
        self.on_link = Some(match placed.traversal {
            Traversal::Straight => OnLink::Straight { at: crowd.position(self.id).into(), to },
            Traversal::Instant => OnLink::Straight { at: to, to },
            Traversal::ByGame => OnLink::Offered { link, to },
        });
    }

    fn cross(&mut self, crowd: &mut Crowd, seconds: f32) {
        let Some(OnLink::Straight { at, to }) = &mut self.on_link else { return };
        *at = at.move_towards(*to, self.settings.speed * seconds);
        // With no floor left to land on, it hangs there until there is some.
        if at == to && crowd.order(self.id, Order::LeaveLink).is_ok() {
            self.on_link = None;
        }
    }

    /// Where it is, unless the game is moving it.
    pub(super) fn position(&self, crowd: &Crowd) -> Option<Vec2> {
        match self.on_link {
            Some(OnLink::Straight { at, .. }) => Some(at),
            Some(OnLink::WithGame) => None,
            Some(OnLink::Offered { .. }) | None => Some(crowd.position(self.id).into()),
        }
    }

    fn velocity(&self, crowd: &Crowd) -> Vec2 {
        match self.on_link {
            Some(OnLink::Straight { at, to }) => (to - at).normalize_or_zero() * self.settings.speed,
            _ => crowd.velocity(self.id).into(),
        }
    }

    fn progress(&self, crowd: &Crowd) -> Progress {
        match (crowd.progress(self.id), self.goal) {
            (CrowdProgress::AtLink | CrowdProgress::OnLink, _) => Progress::AtLink,
            (_, Goal::None) => Progress::Idle,
            (_, Goal::Nowhere) => Progress::NoWay,
            (CrowdProgress::Arrived, Goal::At(goal)) if self.is_at(goal, crowd) => Progress::Arrived,
            (CrowdProgress::Arrived, _) => Progress::NoWay,
            (CrowdProgress::Blocked, _) => Progress::Blocked,
            _ => Progress::Moving,
        }
    }

    /// The crowd calls a walker arrived wherever its path ends. This says whether that is at the goal.
    fn is_at(&self, goal: Vec2, crowd: &Crowd) -> bool {
        let Walker { radius, speed, stopping_distance, .. } = self.settings;
        let position = Vec2::from(crowd.position(self.id));
        // Neighbours may have nudged it by what it walks in a twentieth of a second.
        let near = stopping_distance + 0.05 * speed + 0.1 * radius;
        let mesh = crowd.world().mesh(STOREY, radius);
        let stand = mesh.and_then(|mesh| mesh.nearest_within(goal.into(), self.settings.reach()));
        stand.is_some_and(|stand| position.distance(stand.into()) <= near)
    }
}
