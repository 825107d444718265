//! Translates messages between brains.

use std::collections::BTreeMap;

use hivestate_brain::Message;
use hivestate_brain::binding::Relay;

use crate::library::BoundBrain;
use crate::thinking::complaints::{Cause, Complaints};

/// A relay for each pair of brains that have spoken, by their serial numbers.
#[derive(Default)]
pub(crate) struct Relays(BTreeMap<(u64, u64), Relay>);

impl Relays {
    pub fn pass(&mut self, from: &BoundBrain, to: &BoundBrain, message: &Message) -> Option<Message> {
        if from.serial == to.serial { Some(*message) } else { self.between(from, to).pass(message) }
    }

    /// The same between teammates, for whom one name with two types is a mistake. In an edit it is only a change.
    pub(super) fn pass_or_complain(
        &mut self,
        from: &BoundBrain,
        to: &BoundBrain,
        message: &Message,
        complaints: &mut Complaints,
    ) -> Option<Message> {
        let passed = self.pass(from, to, message);
        if passed.is_none()
            && let Some(problems) = self.between(from, to).problems()
        {
            complaints.add(to, None, Cause::Teammate(from.serial), || to.error_of(problems));
        }
        passed
    }

    fn between(&mut self, from: &BoundBrain, to: &BoundBrain) -> &Relay {
        self.0.entry((from.serial, to.serial)).or_insert_with(|| Relay::new(from.brain(), to.brain()))
    }
}
