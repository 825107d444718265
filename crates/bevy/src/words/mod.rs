//! The senses, fields, questions and actions that the game offers to brains.

mod actions;
mod app;
mod fields;
mod senses;

use bevy_ecs::prelude::*;
use hivestate_brain::Value;
use hivestate_brain::binding::{Signatures, Table};
use hivestate_sim::InputError;

use crate::BrainAsset;
use crate::values::Context;
pub(crate) use actions::Actions;
pub use app::HivestateAppExt;
use fields::Field;
pub(crate) use senses::{Reading, Sense, Wanted};

type Question = dyn Fn(&Context, Entity, &[Value]) -> Value + Send + Sync;

/// Each list is in the order of the signatures.
#[derive(Resource, Default)]
pub(crate) struct Words {
    signatures: Signatures,
    pub senses: Vec<Sense>,
    pub fields: Vec<Box<dyn Field>>,
    pub questions: Vec<Box<Question>>,
    pub actions: Actions,
}

impl Words {
    pub fn count(&self) -> usize {
        self.senses.len() + self.fields.len() + self.questions.len() + self.actions.count()
    }

    pub fn bind(&self, asset: &BrainAsset) -> Result<Table, InputError> {
        self.signatures
            .bind(&asset.brain)
            .map_err(|problems| InputError::in_brain(&asset.source(), &problems))
    }
}
