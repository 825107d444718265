//! Carries messages to minds, from their teammates and from the game.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use hivestate_brain::binding::{self, Relay};
use hivestate_brain::{Brain, Message};
use hivestate_sim::InputError;

use super::complaints::{Cause, Complaints};
use super::outbox::Told;
use super::{Roster, Row, Seat};
use crate::errors::log_error;
use crate::events::Audience;
use crate::library::BoundBrain;
use crate::values::Context;
use crate::{Mind, Team, Tell};

/// The messages that wait for one mind. With no limit, a large team that all shout would take the square of its size.
const MOST_WAITING: usize = 256;

#[derive(Resource, Default)]
pub(crate) struct SentByGame(pub(super) Vec<Tell>);

pub(crate) fn keep_for_next_round(tell: On<Tell>, mut sent: ResMut<SentByGame>) {
    sent.0.push(tell.event().clone());
}

/// A relay for each pair of brains that have spoken, by their serial numbers.
#[derive(Default)]
pub(super) struct Relays(BTreeMap<(u64, u64), Relay>);

impl Relays {
    pub fn pass(&mut self, from: &BoundBrain, to: &BoundBrain, message: &Message) -> Option<Message> {
        if from.serial == to.serial { Some(*message) } else { self.between(from, to).pass(message) }
    }

    fn between(&mut self, from: &BoundBrain, to: &BoundBrain) -> &Relay {
        self.0.entry((from.serial, to.serial)).or_insert_with(|| Relay::new(from.brain(), to.brain()))
    }
}

pub(super) struct Post {
    members: QueryState<(&'static Seat, &'static Team)>,
    /// What the game has told minds whose brains have not loaded.
    held: BTreeMap<Entity, Vec<Tell>>,
}

impl FromWorld for Post {
    fn from_world(world: &mut World) -> Self {
        Self { members: world.query(), held: BTreeMap::new() }
    }
}

impl Post {
    /// Puts what the game has sent into the inboxes.
    pub fn deliver_from_game(
        &mut self,
        sent: Vec<Tell>,
        context: &Context,
        roster: &mut Roster,
        complaints: &mut Complaints,
    ) {
        let held = std::mem::take(&mut self.held).into_values().flatten();
        for tell in held.chain(sent) {
            match tell.audience {
                Audience::Entity(entity) => self.tell_entity(entity, tell, context, roster, complaints),
                Audience::Team(team) => self.tell_team(team, &tell, context, roster, complaints),
            }
        }
    }

    fn tell_entity(
        &mut self,
        entity: Entity,
        tell: Tell,
        context: &Context,
        roster: &mut Roster,
        complaints: &mut Complaints,
    ) {
        // A despawned entity may well have had a message on its way.
        let Ok(receiver) = context.world.get_entity(entity) else { return };
        if !receiver.contains::<Mind>() {
            log_error(&format_args!(
                "the message `{}` was sent to entity {entity}, which has no `Mind`",
                tell.name
            ));
            return;
        }
        let seat = receiver.get::<Seat>().and_then(Seat::index);
        if let Some(seat) = seat
            && let Some(bound) = &roster.rows[seat].bound
        {
            match binding::message(bound.brain(), &tell.name, &tell.values(context)) {
                Ok(message) => hear(&mut roster.agents[seat].inbox, message, bound, complaints),
                Err(problems) => complaints
                    .add(bound, Some(entity), Cause::Message(tell.name), || bound.error_of(&problems)),
            }
        } else {
            let held = self.held.entry(entity).or_default();
            if held.len() < MOST_WAITING {
                held.push(tell);
            }
        }
    }

    fn tell_team(
        &mut self,
        team: Team,
        tell: &Tell,
        context: &Context,
        roster: &mut Roster,
        complaints: &mut Complaints,
    ) {
        let values = tell.values(context);
        let mut by_brain = BTreeMap::new();
        for (seat, _) in self.members.iter(context.world).filter(|&(_, &other)| other == team) {
            let Some(seat) = seat.index() else { continue };
            let Some(bound) = &roster.rows[seat].bound else { continue };
            let translate = || (bound, binding::message(bound.brain(), &tell.name, &values));
            if let (_, Ok(message)) = by_brain.entry(bound.serial).or_insert_with(translate) {
                hear(&mut roster.agents[seat].inbox, *message, bound, complaints);
            }
        }
        // A brain need not care for a message. But if none on the team does, its name is likely misspelt.
        let declares = |bound: &BoundBrain| {
            bound.brain().vocabulary().messages().iter().any(|verb| verb.name == tell.name)
        };
        let is_known = by_brain.values().any(|(bound, _)| declares(bound));
        for (bound, translated) in by_brain.values() {
            if let Err(problems) = translated
                && (declares(bound) || !is_known)
            {
                complaints.add(bound, None, Cause::Message(tell.name.clone()), || bound.error_of(problems));
            }
        }
    }

    /// Puts what minds have told into the inboxes of their teammates.
    pub fn deliver_to_teams<'a>(
        &mut self,
        told: impl Iterator<Item = &'a Told>,
        world: &World,
        roster: &mut Roster,
        complaints: &mut Complaints,
    ) {
        let mut by_team: BTreeMap<Team, Vec<Told>> = BTreeMap::new();
        for &told in told {
            if let Ok((_, &team)) = self.members.get(world, roster.rows[told.seat].entity) {
                by_team.entry(team).or_default().push(told);
            }
        }
        if by_team.is_empty() {
            return;
        }
        // A team's news is translated once for each brain, and not for each mind.
        let mut digests = BTreeMap::new();
        for (seat, team) in self.members.iter(world) {
            let (Some(seat), Some(news)) = (seat.index(), by_team.get(team)) else { continue };
            let Some(bound) = &roster.rows[seat].bound else { continue };
            let translate = || digest(news, bound, &roster.rows, &mut roster.relays, complaints);
            for told in digests.entry((*team, bound.serial)).or_insert_with(translate) {
                if told.seat != seat {
                    hear(&mut roster.agents[seat].inbox, told.message, bound, complaints);
                }
            }
        }
    }
}

/// A team's news in the words of one brain.
fn digest(
    news: &[Told],
    to: &BoundBrain,
    rows: &[Row],
    relays: &mut Relays,
    complaints: &mut Complaints,
) -> Vec<Told> {
    let mut digest = Vec::new();
    for told in news {
        let Some(from) = &rows[told.seat].bound else { continue };
        if let Some(message) = relays.pass(from, to, &told.message) {
            if !enqueue(&mut digest, Told { message, ..*told }, |told| &told.message, to.brain()) {
                complaints.add(to, None, Cause::TooManyMessages, || too_many_messages(to));
            }
        } else if let Some(problems) = relays.between(from, to).problems() {
            complaints.add(to, None, Cause::Teammate(from.serial), || to.error_of(problems));
        }
    }
    digest
}

fn hear(inbox: &mut Vec<Message>, message: Message, bound: &BoundBrain, complaints: &mut Complaints) {
    if !enqueue(inbox, message, |message| message, bound.brain()) {
        complaints.add(bound, None, Cause::TooManyMessages, || too_many_messages(bound));
    }
}

/// It says whether there was room. There always is for a team variable, of which only the value that counts is kept.
fn enqueue<T>(queue: &mut Vec<T>, entry: T, message_of: fn(&T) -> &Message, brain: &Brain) -> bool {
    let id = message_of(&entry).id();
    let rank_of = |entry: &T| binding::team_rank(brain, message_of(entry));
    if rank_of(&entry).is_none() {
        if queue.len() >= MOST_WAITING {
            return false;
        }
    } else if let Some(old) = queue.iter_mut().find(|old| message_of(old).id() == id) {
        if rank_of(&entry) >= rank_of(old) {
            *old = entry;
        }
        return true;
    }
    queue.push(entry);
    true
}

fn too_many_messages(bound: &BoundBrain) -> InputError {
    let name = bound.asset.name();
    InputError::new(format!("a mind with {name} was sent over {MOST_WAITING} messages between two thinks, and the rest were dropped"))
        .note("tell less often, as in an `enter` line, or make the teams smaller")
}
