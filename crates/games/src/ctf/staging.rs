//! Puts fighters and flags where a scenario wants them.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Placement};

use super::state::{Flag, ItemPlace};
use super::{Ctf, Kind, Team};
use crate::staging::{agent_named, on_floor, whole};

impl Ctf {
    pub(super) fn stage(&mut self, placement: &Placement) -> Result<(), String> {
        let name = &placement.name;
        let at = on_floor(&self.field.ways.floor, placement.at)?;
        if let Some(owner) = Team::BOTH.into_iter().find(|team| *name == format!("{} flag", team.name())) {
            // A flag has no details, so this refuses any that are given.
            placement.read([])?;
            self.flags[owner.index()] = Flag::Dropped { at, since: self.now };
        } else {
            let most = self.settings.team_size;
            let unknown = || {
                format!(
                    "there is no `{name}`: with a `team_size` of {most}, place `red 1` to `blue {most}`, `red flag` or `blue flag`"
                )
            };
            let agent = agent_named(self, name).ok_or_else(unknown)?;
            self.stage_fighter(agent, at, placement)?;
        }
        self.reindex();
        Ok(())
    }

    fn stage_fighter(&mut self, agent: AgentId, at: Point, placement: &Placement) -> Result<(), String> {
        let [hp, kits, power_ups, has_flag] = placement.read(["hp", "kits", "power_ups", "has_flag"])?;
        self.fighters[agent.index()].walker.place(&mut self.crowd, at, [1.0, 0.0]);
        let most = self.settings.hp;
        let hp = hp.unwrap_or(most);
        let is_possible = hp > 0.0 && hp <= most;
        if !is_possible {
            return Err(format!("`hp` must be more than 0, and at most {most}"));
        }
        self.fighter_mut(agent).hp = hp;
        let kits = whole("kits", kits)?.unwrap_or(0);
        let power_ups = whole("power_ups", power_ups)?.unwrap_or(0);
        self.hand_out(agent, Kind::Kit, kits)?;
        self.hand_out(agent, Kind::PowerUp, power_ups)?;
        if self.fighter(agent).inventory.len() > self.settings.inventory_slots as usize {
            return Err(format!("an inventory has only {} slots", self.settings.inventory_slots));
        }
        if has_flag.is_some_and(|has_flag| has_flag != 0.0) {
            self.flags[Team::of(agent).enemy().index()] = Flag::Carried(agent);
        }
        Ok(())
    }

    /// Moves items from the ground to an agent's inventory.
    fn hand_out(&mut self, agent: AgentId, kind: Kind, count: u32) -> Result<(), String> {
        for _ in 0..count {
            let spare = self.items.iter_mut().find(|item| item.kind == kind && item.position().is_some());
            let Some(item) = spare else {
                let letter = if kind == Kind::Kit { '+' } else { '*' };
                return Err(format!("each {} comes from a spawner: draw another `{letter}`", kind.name()));
            };
            item.place = ItemPlace::Held;
            self.fighters[agent.index()].inventory.push(item.id);
        }
        Ok(())
    }
}
