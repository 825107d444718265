//! Puts bees and flowers where a scenario wants them.

use hivestate_nav::Boid;
use hivestate_sim::Placement;

use super::{Bees, BeesEvent};
use crate::staging::{agent_named, whole};

impl Bees {
    pub(super) fn stage(&mut self, placement: &Placement) -> Result<(), String> {
        let (name, at, field) = (&placement.name, placement.at, self.settings.field());
        if (0..2).any(|axis| !(0.0..=field[axis]).contains(&at[axis])) {
            return Err(format!("{at:?} is outside the field, whose far corner is {field:?}"));
        }
        if name == "flower" {
            let wanted = whole("pollen", placement.read(["pollen"])?[0])?.map(|pollen| pollen.max(1));
            let plot = self.plant(at).ok_or("there is no room for another flower")?;
            plot.pollen = wanted.unwrap_or(plot.pollen);
            if let (Some(BeesEvent::FlowerGrown { amount, .. }), Some(wanted)) =
                (self.unreported.last_mut(), wanted)
            {
                *amount = wanted;
            }
        } else {
            let unknown = || {
                format!("there is no `{name}`: place a `flower`, or one of the `starting_bees`, as `bee 1`")
            };
            let agent = agent_named(self, name).ok_or_else(unknown)?;
            let bee = &mut self.bees[agent.index()];
            bee.load = whole("load", placement.read(["load"])?[0])?.unwrap_or(0);
            bee.boid = Boid::new(self.settings.build(), at, [1.0, 0.0]);
            self.reindex();
        }
        Ok(())
    }
}
