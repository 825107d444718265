//! The errors of one round. They wait, since the world is only borrowed for reading while they are found.

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use hivestate_brain::OverBudget;
use hivestate_sim::InputError;

use crate::library::BoundBrain;
use crate::{BrainAsset, errors};

#[derive(Default)]
pub(super) struct Complaints(Vec<Complaint>);

struct Complaint {
    brain: AssetId<BrainAsset>,
    cause: Cause,
    entity: Option<Entity>,
    error: InputError,
}

/// Thousands of minds may have the same trouble in a round. It is put into words once for each brain and cause.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Cause {
    /// The game's sense at this position could not be read.
    Sense(usize),
    /// The game's message of this name does not fit.
    Message(String),
    /// A message from the brain with this serial number does not fit.
    Teammate(u64),
    TooManyMessages,
    OverBudget(OverBudget),
}

impl Complaints {
    pub fn add(
        &mut self,
        bound: &BoundBrain,
        entity: Option<Entity>,
        cause: Cause,
        describe: impl FnOnce() -> InputError,
    ) {
        if !self.0.iter().any(|known| known.brain == bound.id && known.cause == cause) {
            self.0.push(Complaint { brain: bound.id, cause, entity, error: describe() });
        }
    }

    pub fn report(self, world: &mut World) {
        for complaint in self.0 {
            errors::report(world, complaint.brain, complaint.entity, &complaint.error);
        }
    }
}
