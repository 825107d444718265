//! Where a think passes the inspector's probe. Without the feature `record`, it goes straight to the machine.

use hivestate_brain::{Effect, Machine, Message, OverBudget};

use super::perception::Perception;

#[derive(Default)]
pub(super) struct MindTap {
    #[cfg(feature = "record")]
    attached: Option<Box<recording::Attached>>,
}

impl MindTap {
    #[inline]
    pub fn think(
        &mut self,
        budget: Option<u64>,
        machine: &mut Machine,
        senses: &Perception,
        messages: &[Message],
        seconds: f64,
        effect: impl FnMut(Effect),
    ) -> Result<(), OverBudget> {
        #[cfg(feature = "record")]
        if let Some(attached) = &mut self.attached {
            match budget {
                Some(budget) => {
                    attached.tap.think_within(budget, machine, senses, messages, seconds, effect)?;
                }
                None => attached.tap.think(machine, senses, messages, seconds, effect),
            }
            return Ok(());
        }
        match budget {
            Some(budget) => _ = machine.think_within(budget, senses, messages, seconds, effect)?,
            None => machine.think(senses, messages, seconds, effect),
        }
        Ok(())
    }
}

#[cfg(feature = "record")]
mod recording {
    use bevy_asset::AssetId;
    use bevy_ecs::prelude::*;
    use hivestate_probe::{AgentId, Probe, Tap};

    use crate::BrainAsset;
    use crate::thinking::{Roster, Seat};

    pub(super) struct Attached {
        pub tap: Tap,
        brain: AssetId<BrainAsset>,
    }

    impl Roster {
        /// Gives a tap to each mind that has a brain. To the probe, a mind that changes to another file is a new agent.
        pub fn attach_taps(&mut self, probe: &Probe, names: &Query<&Name>) {
            for (row, agent) in self.rows.iter().zip(&mut self.agents) {
                let Some(bound) = &row.bound else { continue };
                if agent.tap.attached.as_ref().is_some_and(|attached| attached.brain == bound.id) {
                    continue;
                }
                let name = match names.get(row.entity) {
                    Ok(name) => name.to_string(),
                    Err(_) => format!("{} {}", bound.brain().name(), row.entity),
                };
                let tap = probe.agent(&name, bound.asset.name());
                agent.tap.attached = Some(Box::new(Attached { tap, brain: bound.id }));
            }
        }

        /// The probe's number for a mind.
        pub fn agent_id(&self, seat: &Seat) -> Option<AgentId> {
            self.agents.get(seat.index()?)?.tap.attached.as_ref()?.tap.agent()
        }
    }
}
