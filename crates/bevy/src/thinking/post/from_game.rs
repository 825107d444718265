//! Messages from the game.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use hivestate_brain::binding;

use super::inbox::hear;
use super::{Letter, Post, running_seat};
use crate::errors::log_error;
use crate::events::Audience;
use crate::library::BoundBrain;
use crate::thinking::Roster;
use crate::thinking::complaints::{Cause, Complaints};
use crate::values::Context;
use crate::{Mind, Team, Tell};

#[derive(Resource, Default)]
pub(crate) struct SentByGame(pub Vec<Tell>);

pub(crate) fn keep_for_next_round(tell: On<Tell>, mut sent: ResMut<SentByGame>) {
    sent.0.push(tell.event().clone());
}

impl Post {
    /// Puts a message of the game's into the inboxes.
    pub fn deliver_from_game(
        &mut self,
        tell: Tell,
        context: &Context,
        roster: &mut Roster,
        complaints: &mut Complaints,
    ) {
        let entity = match tell.audience {
            Audience::Entity(entity) => entity,
            Audience::Team(team) => return self.tell_team(team, &tell, context, roster, complaints),
        };
        // A despawned entity may well have had a message on its way.
        let Ok(receiver) = context.world.get_entity(entity) else { return };
        if let Some(seat) = running_seat(context.world, roster, entity) {
            tell_one(seat, &tell, context, roster, complaints);
        } else if receiver.contains::<Mind>() {
            self.held.keep(entity, Letter::FromGame(tell));
        } else {
            log_error(&format_args!(
                "error: the message `{}` was sent to entity {entity}, which has no `Mind`",
                tell.name
            ));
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
        let mut is_any_loading = false;
        for (entity, seat, _) in self.members.iter(context.world).filter(|&(.., &other)| other == team) {
            let Some(seat) = seat.index() else { continue };
            let Some(bound) = &roster.rows[seat].bound else {
                self.held.keep(entity, Letter::FromGame(tell.clone()));
                is_any_loading = true;
                continue;
            };
            let translate = || (bound, binding::message(bound.brain(), &tell.name, &values));
            if let (_, Ok(message)) = by_brain.entry(bound.serial).or_insert_with(translate) {
                hear(&mut roster.agents[seat].inbox, *message, bound, complaints);
            }
        }
        // A brain need not care for a message. But if none on the team does, its name is likely misspelt.
        let is_known = is_any_loading || by_brain.values().any(|(bound, _)| declares(bound, tell));
        for (bound, translated) in by_brain.values() {
            if let Err(problems) = translated
                && (declares(bound, tell) || !is_known)
            {
                complaints.add(bound, None, Cause::Message(tell.name.clone()), || bound.error_of(problems));
            }
        }
    }
}

pub(super) fn tell_one(
    seat: usize,
    tell: &Tell,
    context: &Context,
    roster: &mut Roster,
    complaints: &mut Complaints,
) {
    let row = &roster.rows[seat];
    let Some(bound) = &row.bound else { return };
    if matches!(tell.audience, Audience::Team(_)) && !declares(bound, tell) {
        return;
    }
    match binding::message(bound.brain(), &tell.name, &tell.values(context)) {
        Ok(message) => hear(&mut roster.agents[seat].inbox, message, bound, complaints),
        Err(problems) => {
            complaints.add(bound, Some(row.entity), Cause::Message(tell.name.clone()), || {
                bound.error_of(&problems)
            });
        }
    }
}

fn declares(bound: &BoundBrain, tell: &Tell) -> bool {
    bound.brain().vocabulary().messages().iter().any(|message| message.name == tell.name)
}
