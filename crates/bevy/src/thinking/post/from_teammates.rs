//! Messages and team variables from teammates.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::inbox::{MOST_WAITING, enqueue, hear, too_many_messages};
use super::{Letter, Post, Relays};
use crate::Team;
use crate::library::BoundBrain;
use crate::thinking::complaints::{Cause, Complaints};
use crate::thinking::outbox::Told;
use crate::thinking::{Roster, Row};

impl Post {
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
            if let Ok((.., &team)) = self.members.get(world, roster.rows[told.seat].entity) {
                by_team.entry(team).or_default().push(told);
            }
        }
        if by_team.is_empty() {
            return;
        }
        // A team's news is translated once for each brain, and not for each mind.
        let mut digests = BTreeMap::new();
        for (entity, seat, team) in self.members.iter(world) {
            let (Some(seat), Some(news)) = (seat.index(), by_team.get(team)) else { continue };
            let Some(bound) = &roster.rows[seat].bound else {
                for told in &news[news.len().saturating_sub(MOST_WAITING)..] {
                    if let Some(from) = &roster.rows[told.seat].bound {
                        self.held.keep(entity, Letter::FromTeammate(from.clone(), told.message));
                    }
                }
                continue;
            };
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
        let Some(message) = relays.pass_or_complain(from, to, &told.message, complaints) else { continue };
        let had_room = enqueue(&mut digest, Told { message, ..*told }, |told| &told.message, to.brain());
        if !had_room {
            complaints.add(to, None, Cause::TooManyMessages, || too_many_messages(to));
        }
    }
    digest
}
