//! What minds have done in a round, until it is delivered.

use bevy_ecs::prelude::*;
use hivestate_brain::{Message, OverBudget, Value, limits};

use crate::OrderEnd;

/// It is kept from round to round, so that filling it allocates nothing.
#[derive(Default)]
pub(super) struct Outbox {
    pub deeds: Vec<Deed>,
    pub told: Vec<Told>,
    /// The seats of those whose states have changed.
    pub changed: Vec<usize>,
    /// Thinks that were cut short, each with its seat.
    pub overruns: Vec<(usize, OverBudget)>,
}

impl Outbox {
    pub fn clear(&mut self) {
        self.deeds.clear();
        self.told.clear();
        self.changed.clear();
        self.overruns.clear();
    }
}

pub(crate) enum Deed {
    Does(Call),
    Ends { entity: Entity, channel: usize, why: OrderEnd },
}

/// An action, in the game's numbering.
pub(crate) struct Call {
    pub entity: Entity,
    pub action: usize,
    pub arguments: [Value; limits::ARGUMENTS],
    pub height: f32,
    pub begins_order: bool,
}

/// A message to a team.
#[derive(Clone, Copy)]
pub(super) struct Told {
    /// The sender's.
    pub seat: usize,
    pub message: Message,
}
