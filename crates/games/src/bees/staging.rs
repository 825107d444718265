//! Puts bees and flowers where a scenario wants them, and sets its clock and its score.

use hivestate_nav::Boid;
use hivestate_sim::Placement;

use super::{Bees, BeesEvent};
use crate::staging::{agent_named, direction, head_start, whole};

/// A meadow has no end of its own, so its clock may start at any time in a day.
const DAY_SECONDS: f32 = 86_400.0;

impl Bees {
    pub(super) fn stage(&mut self, placement: &Placement) -> Result<(), String> {
        match placement.name.as_str() {
            "clock" => self.head_start = head_start(placement, DAY_SECONDS)?,
            "score" => {
                let [pollen] = placement.read(["bees"])?;
                self.brought_home = whole("score", pollen)?.unwrap_or(0).into();
            }
            _ => self.stage_in_field(placement)?,
        }
        Ok(())
    }

    fn stage_in_field(&mut self, placement: &Placement) -> Result<(), String> {
        let at = placement.at;
        if !self.settings.is_in_field(at) {
            let field = self.settings.field();
            return Err(format!("{at:?} is outside the field, whose far corner is {field:?}"));
        }
        if placement.name == "flower" { self.stage_flower(placement) } else { self.stage_bee(placement) }
    }

    fn stage_flower(&mut self, placement: &Placement) -> Result<(), String> {
        let [pollen] = placement.read(["pollen"])?;
        let pollen = whole("pollen", pollen)?;
        let plot = self.plant(placement.at).ok_or("there is no room for another flower")?;
        if let Some(pollen) = pollen {
            plot.pollen = pollen.max(1);
            if let Some(BeesEvent::FlowerGrown { amount, .. }) = self.unreported.last_mut() {
                *amount = pollen.max(1);
            }
        }
        Ok(())
    }

    fn stage_bee(&mut self, placement: &Placement) -> Result<(), String> {
        let name = &placement.name;
        let Some(agent) = agent_named(self, name) else {
            return Err(format!(
                "there is no `{name}`: place a `flower`, or one of the `starting_bees`, as `bee 1`"
            ));
        };
        let [load, speed, facing] = placement.read(["load", "speed", "facing"])?;
        let speed = speed.unwrap_or(0.0);
        if !(0.0..=self.settings.max_speed).contains(&speed) {
            return Err(format!("`speed` must be from 0 to {}", self.settings.max_speed));
        }
        let facing = direction(facing)?;
        let bee = &mut self.bees[agent.index()];
        bee.load = whole("load", load)?.unwrap_or(0);
        bee.boid =
            Boid::new(self.settings.build(), placement.at, facing.into()).moving_at((facing * speed).into());
        self.reindex();
        Ok(())
    }
}
