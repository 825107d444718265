//! Carries messages to minds, from their teammates and from the game.

mod from_game;
mod from_teammates;
mod inbox;
mod relays;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use hivestate_brain::Message;

use super::complaints::Complaints;
use super::{Roster, Seat};
use crate::library::BoundBrain;
use crate::values::Context;
use crate::{Mind, Team, Tell};
pub(crate) use from_game::{SentByGame, keep_for_next_round};
use inbox::{MOST_WAITING, hear};
pub(super) use relays::Relays;

pub(super) struct Post {
    members: QueryState<(Entity, &'static Seat, &'static Team)>,
    held: Held,
}

/// The messages for minds whose brains have not loaded. Files load in no fixed order, and that should not decide who hears what.
#[derive(Default)]
struct Held(BTreeMap<Entity, VecDeque<Letter>>);

enum Letter {
    FromGame(Tell),
    FromTeammate(Arc<BoundBrain>, Message),
}

impl Held {
    /// A brain that is broken may never load, so only the newest are kept.
    fn keep(&mut self, entity: Entity, letter: Letter) {
        let letters = self.0.entry(entity).or_default();
        if letters.len() == MOST_WAITING {
            letters.pop_front();
        }
        letters.push_back(letter);
    }
}

impl FromWorld for Post {
    fn from_world(world: &mut World) -> Self {
        Self { members: world.query(), held: Held::default() }
    }
}

impl Post {
    /// Gives the minds whose brains have now loaded what was held for them.
    pub fn deliver_held(&mut self, context: &Context, roster: &mut Roster, complaints: &mut Complaints) {
        self.held.0.retain(|&entity, letters| {
            let Some(seat) = running_seat(context.world, roster, entity) else {
                return context.world.get::<Mind>(entity).is_some();
            };
            for letter in letters {
                match letter {
                    Letter::FromGame(tell) => from_game::tell_one(seat, tell, context, roster, complaints),
                    Letter::FromTeammate(from, message) => {
                        if let Some(to) = &roster.rows[seat].bound
                            && let Some(message) =
                                roster.relays.pass_or_complain(from, to, message, complaints)
                        {
                            hear(&mut roster.agents[seat].inbox, message, to, complaints);
                        }
                    }
                }
            }
            false
        });
    }
}

/// The seat of an entity, if it has a mind whose brain has loaded.
fn running_seat(world: &World, roster: &Roster, entity: Entity) -> Option<usize> {
    world.get::<Seat>(entity)?.index().filter(|&seat| roster.rows[seat].bound.is_some())
}
