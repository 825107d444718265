//! Who has a mind, with which brain, and when each thinks.

use std::sync::Arc;

use bevy_asset::AssetId;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;

use super::Deed;
use super::agent::Agent;
use super::post::Relays;
use super::turns::Pace;
use crate::library::{BoundBrain, Library};
use crate::{BrainAsset, Mind, OrderEnd};

/// A mind's position in the roster, once it has one.
#[derive(Component, Default)]
pub(crate) struct Seat(Option<u32>);

impl Seat {
    #[inline]
    pub fn index(&self) -> Option<usize> {
        self.0.map(|seat| seat as usize)
    }

    pub fn vacate(&mut self) -> Option<usize> {
        self.0.take().map(|seat| seat as usize)
    }
}

/// The minds that have come and gone since the last round, in order. It is apart from the roster, since an observer
/// may insert or remove one while that is in use.
#[derive(Resource, Default)]
pub(crate) struct Turnover {
    pub arrivals: Vec<Entity>,
    /// Their seats.
    pub departures: Vec<usize>,
}

/// Its rows, agents and wanted brains go by seat.
#[derive(Resource, Default)]
pub(crate) struct Roster {
    pub(super) rows: Vec<Row>,
    pub(super) agents: Vec<Agent>,
    /// The brain that each mind asks for. A free seat has none.
    wanted_brains: Vec<Option<AssetId<BrainAsset>>>,
    free_seats: Vec<usize>,
    /// How many minds there have ever been.
    arrivals: u64,
    /// The library's, when the rows last got their brains from it.
    last_serial: u64,
    pub(super) relays: Relays,
}

/// The part of a mind that is looked at in every round, whether it thinks or not.
pub(crate) struct Row {
    pub entity: Entity,
    /// The newest good version of its brain, if that has loaded.
    pub(super) bound: Option<Arc<BoundBrain>>,
    pub(super) position: Vec3,
    pub(super) pace: Pace,
}

impl Row {
    fn new(entity: Entity) -> Self {
        Self { entity, bound: None, position: Vec3::ZERO, pace: Pace::default() }
    }
}

impl Roster {
    /// A mind's seat, which it is given if it has none.
    fn seat(&mut self, entity: Entity, mind: &Mind, seat: &mut Seat) -> usize {
        let index = seat.index().unwrap_or_else(|| self.admit(entity, mind.seed));
        *seat = Seat(Some(index as u32));
        index
    }

    fn admit(&mut self, entity: Entity, seed: Option<u64>) -> usize {
        let agent = Agent::new(entity, seed.unwrap_or(self.arrivals));
        self.arrivals += 1;
        if let Some(seat) = self.free_seats.pop() {
            self.rows[seat] = Row::new(entity);
            self.agents[seat] = agent;
            return seat;
        }
        self.rows.push(Row::new(entity));
        self.agents.push(agent);
        self.wanted_brains.push(None);
        self.rows.len() - 1
    }

    fn configure(&mut self, seat: usize, mind: &Mind) {
        self.wanted_brains[seat] = Some(mind.brain.id());
        self.agents[seat].budget = mind.budget;
        self.rows[seat].pace.set_interval(mind.interval);
    }

    /// Until the brain that a mind asks for has loaded, it goes on with the one that it has.
    fn hand_out_brain(&mut self, seat: usize, library: &Library) {
        let Some(newest) = self.wanted_brains[seat].and_then(|id| library.get(id)) else { return };
        if let Some(old) = self.rows[seat].bound.replace(newest.clone()) {
            self.agents[seat].inbox.retain_mut(|message| {
                let passed = self.relays.pass(&old, newest, message);
                *message = passed.unwrap_or(*message);
                passed.is_some()
            });
        }
    }

    /// Frees a seat, and ends its orders.
    pub(super) fn dismiss(&mut self, seat: usize, world: &World, deeds: &mut Vec<Deed>) {
        let entity = self.rows[seat].entity;
        let why = if world.get_entity(entity).is_ok() { OrderEnd::MindRemoved } else { OrderEnd::Despawned };
        self.agents[seat].orders.end_all(why, deeds);
        self.rows[seat] = Row::new(Entity::PLACEHOLDER);
        self.agents[seat] = Agent::new(Entity::PLACEHOLDER, 0);
        self.wanted_brains[seat] = None;
        self.free_seats.push(seat);
    }
}

type NewOrChanged = (Changed<Mind>, Allow<Disabled>);

/// Gives new minds their seats, and all minds the newest versions of their brains.
pub(crate) fn seat_minds(
    mut minds: Query<(Entity, &Mind, &mut Seat), NewOrChanged>,
    library: Res<Library>,
    mut roster: ResMut<Roster>,
    mut turnover: ResMut<Turnover>,
) {
    // Seats go in the order of arrival. That of a query would depend on what other components the minds have.
    for entity in turnover.arrivals.drain(..) {
        if let Ok((_, mind, mut seat)) = minds.get_mut(entity) {
            roster.seat(entity, mind, &mut seat);
        }
    }
    for (entity, mind, mut seat) in &mut minds {
        let index = roster.seat(entity, mind, &mut seat);
        roster.configure(index, mind);
        roster.hand_out_brain(index, &library);
    }
    if roster.last_serial != library.last_serial {
        roster.last_serial = library.last_serial;
        roster.relays = Relays::default();
        for seat in 0..roster.rows.len() {
            roster.hand_out_brain(seat, &library);
        }
    }
}
