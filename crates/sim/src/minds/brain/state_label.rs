//! The words over an agent's head, for a machine that thinks outside a match.

use std::sync::Arc;

use hivestate_brain::{Brain, Effect, Machine};

use super::activity::{Activity, Leaves, TickedNodes};

/// Follows the thinks of one machine, and says when the words for its states and its leaves change.
///
/// It is slow to make and quick to clone, so make one for each brain and clone it for each agent.
#[derive(Clone)]
#[doc(hidden)]
pub struct StateLabel {
    leaves: Arc<Leaves>,
    ticked: TickedNodes,
    /// There is none while the label is out of date.
    activity: Option<Activity>,
}

impl StateLabel {
    /// One that has seen no think of this brain yet.
    pub fn new(brain: &Brain) -> Self {
        Self { leaves: Arc::new(Leaves::of(brain)), ticked: TickedNodes::default(), activity: None }
    }

    /// Takes in one effect of a think.
    #[inline]
    pub fn note(&mut self, effect: &Effect) {
        match *effect {
            Effect::Entered(_) => self.activity = None,
            Effect::Ticked { node, outcome, is_start, .. } => {
                self.leaves.note_tick(&mut self.ticked, node, outcome, is_start);
            }
            _ => {}
        }
    }

    /// Ends a think. It gives the label, as in `attack › raid: move_to(flag)`, if that may have changed.
    pub fn after_think(&mut self, machine: &Machine) -> Option<String> {
        let activity = self.leaves.activity_after(&std::mem::take(&mut self.ticked), machine);
        if self.activity.replace(activity) == Some(activity) {
            return None;
        }
        Some(self.leaves.describe_machine(machine, activity))
    }
}
