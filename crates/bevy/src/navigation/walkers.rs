//! Tells the crowd what the game has done to its walkers.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use hivestate_nav::{Crowd, Gait, NavError, Order, WalkerId};

use super::errors::Errors;
use super::placement::{Placements, flatten};
use super::{Crossing, Destination, Level, Progress, Walker, WalkerVelocity};

/// A walker that is in the crowd.
pub(super) struct PlacedWalker {
    pub id: WalkerId,
    pub settings: Walker,
    /// Where its transform was last left. If that is elsewhere now, the game has moved it.
    pub shown: Vec2,
    /// How far from there the transforms of its ancestors may round it.
    pub rounding: f32,
    pub goal: Goal,
    pub on_link: Option<OnLink>,
    /// The build of the meshes for which it is known to have ground underfoot.
    build: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    None,
    At(Vec2),
    /// Its destination is an entity that is gone, or no point at all.
    Nowhere,
}

#[derive(Clone, Copy)]
pub(super) enum OnLink {
    /// It crosses by itself, and has come this far.
    Straight { at: Vec2, to: Vec2 },
    /// The game is about to be given the [`Crossing`].
    Offered { link: Entity, to: Vec2 },
    /// The game has it.
    WithGame,
}

/// Takes out of the crowd those who have been despawned or disabled, or are walkers no longer.
pub(super) fn forget_removed(
    walkers: Query<(), With<Walker>>,
    mut former: Query<(&mut Progress, Option<&mut WalkerVelocity>), Without<Walker>>,
    mut level: ResMut<Level>,
    mut commands: Commands,
) {
    let gone: Vec<Entity> =
        level.walkers.keys().copied().filter(|&entity| !walkers.contains(entity)).collect();
    for entity in gone {
        level.remove_walker(entity, &mut commands);
    }
    for (mut progress, velocity) in &mut former {
        progress.set_if_neq(Progress::Idle);
        if let Some(mut velocity) = velocity {
            velocity.set_if_neq(WalkerVelocity::default());
        }
    }
}

pub(super) fn update(
    walkers: Query<(Entity, &Walker, Option<&Destination>, Has<Crossing>)>,
    placements: Placements,
    mut level: ResMut<Level>,
    mut errors: Errors,
    mut commands: Commands,
) {
    errors.retain(|entity| walkers.contains(entity));
    for (entity, walker, destination, has_crossing) in &walkers {
        let goal = errors.check(entity, "Destination", goal_of(destination, &placements));
        let checked = check(entity, walker, &placements, &mut level);
        let is_in_crowd = errors.check(entity, "Walker", checked).is_some_and(|position| {
            let goal = goal.unwrap_or(Goal::Nowhere);
            level.update_walker(entity, walker, position, goal, has_crossing).is_ok()
        });
        if !is_in_crowd {
            level.remove_walker(entity, &mut commands);
        }
    }
}

/// Gives a walker's position, if it can be walked.
fn check(
    entity: Entity,
    walker: &Walker,
    placements: &Placements,
    level: &mut Level,
) -> Result<Vec2, String> {
    walker.check()?;
    let position = placements.finite_position(entity)?;
    if !placements.around(entity).matrix3.determinant().is_normal() {
        return Err("an ancestor has a scale of 0, so it cannot be moved".into());
    }
    level
        .provide_for(walker.radius)
        .map_err(|error| format!("there can be no mesh for its radius: {error}"))?;
    Ok(position)
}

fn goal_of(destination: Option<&Destination>, placements: &Placements) -> Result<Goal, String> {
    let point = match destination {
        None | Some(Destination::None) => return Ok(Goal::None),
        Some(&Destination::Point(point)) => Some(flatten(*placements.plane, point)),
        Some(&Destination::Entity(entity)) => placements.position(entity),
    };
    match point {
        None => Ok(Goal::Nowhere),
        Some(point) if point.is_finite() => Ok(Goal::At(point)),
        Some(point) => Err(format!("it is at {point}, which is not finite")),
    }
}

impl Level {
    /// It fails only for want of floor, since the numbers have been checked.
    fn update_walker(
        &mut self,
        entity: Entity,
        settings: &Walker,
        position: Vec2,
        goal: Goal,
        has_crossing: bool,
    ) -> Result<(), NavError> {
        let is_settled = self.walkers.get(&entity).is_some_and(|placed| match placed.on_link {
            Some(OnLink::WithGame) => has_crossing,
            Some(_) => !placed.was_moved_to(position),
            None => !placed.was_moved_to(position) && placed.build == self.builds,
        });
        if !is_settled {
            self.settle(entity, settings, position)?;
        }
        let placed = self.walkers.get_mut(&entity).ok_or(NavError::Stale)?;
        if placed.settings != *settings {
            placed.change_to(settings, &mut self.crowd)?;
        }
        if matches!(placed.on_link, Some(OnLink::WithGame)) {
            placed.shown = position;
        }
        placed.goal = goal;
        match goal {
            Goal::At(point) => self.crowd.move_to(placed.id, point.into(), settings.stopping_distance),
            Goal::None | Goal::Nowhere => self.crowd.stop(placed.id),
        }
        Ok(())
    }

    /// Stands a walker on the floor, when it is new, has been moved by the game, or has had its floor rebuilt.
    fn settle(&mut self, entity: Entity, settings: &Walker, position: Vec2) -> Result<(), NavError> {
        // Without this, one whose floor is spawned a frame later would jump to any other floor.
        if !self.has_ground_at(position, settings.radius) {
            return Err(NavError::NoFloor);
        }
        let Some(placed) = self.walkers.get_mut(&entity) else {
            let id =
                self.crowd.add_traveller(position.to_array(), settings.traveller(), gait(settings, 0.0))?;
            let placed = PlacedWalker {
                id,
                settings: *settings,
                shown: position,
                rounding: 0.0,
                goal: Goal::None,
                on_link: None,
                build: self.builds,
            };
            self.walkers.insert(entity, placed);
            return Ok(());
        };
        if placed.on_link.is_some() || placed.was_moved_to(position) {
            self.crowd.order(placed.id, Order::Place { at: position.to_array().into(), facing: [0.0; 2] })?;
            placed.shown = position;
            placed.on_link = None;
        }
        placed.build = self.builds;
        Ok(())
    }

    fn remove_walker(&mut self, entity: Entity, commands: &mut Commands) {
        let Some(placed) = self.walkers.remove(&entity) else { return };
        self.crowd.remove(placed.id).expect("a walker's handle is dropped with it");
        if placed.on_link.is_some()
            && let Ok(mut entity) = commands.get_entity(entity)
        {
            entity.try_remove::<Crossing>();
        }
    }
}

impl PlacedWalker {
    fn was_moved_to(&self, position: Vec2) -> bool {
        position.distance(self.shown) > self.rounding
    }

    fn change_to(&mut self, settings: &Walker, crowd: &mut Crowd) -> Result<(), NavError> {
        crowd.order(self.id, Order::SetTraveller(settings.traveller()))?;
        let present_speed = Vec2::from(crowd.velocity(self.id)).length();
        crowd.set_gait(self.id, gait(settings, present_speed));
        self.settings = *settings;
        Ok(())
    }
}

/// One that is told to go slower needs brakes for the speed that it has now.
fn gait(settings: &Walker, present_speed: f32) -> Gait {
    const SECONDS_TO_FULL_SPEED: f32 = 0.2;
    let usual = settings.speed.max(present_speed) / SECONDS_TO_FULL_SPEED;
    Gait::new(settings.speed).acceleration(settings.acceleration.unwrap_or(usual))
}
