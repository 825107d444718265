//! Using, dropping and restocking items.

use hivestate_brain::ThingId;
use hivestate_sim::{AgentId, Report, Ticks};

use crate::ctf::state::ItemPlace;
use crate::ctf::{Ctf, CtfEvent, Kind};

impl Ctf {
    /// Comes before the damage, so that a kit can save a life on the tick that it is used.
    pub(super) fn use_items(&mut self, report: &mut Report<Self>) {
        for agent in self.agent_ids() {
            let intent = self.fighter(agent).intent;
            if intent.use_kit && self.use_up(agent, Kind::Kit, report) {
                let healed = self.fighter(agent).hp + self.settings.kit_healing;
                self.fighter_mut(agent).hp = healed.min(self.settings.hp);
            }
            if intent.use_power_up && self.use_up(agent, Kind::PowerUp, report) {
                // This tick is the first of its time.
                let until = self.now + Ticks::from_seconds(self.settings.power_up_seconds) - Ticks(1);
                self.fighter_mut(agent).powered_until = until;
            }
        }
    }

    fn use_up(&mut self, agent: AgentId, kind: Kind, report: &mut Report<Self>) -> bool {
        let Some(item) = self.take_out(agent, kind) else { return false };
        let back_at = self.now + Ticks::from_seconds(self.settings.item_respawn_seconds);
        self.item_mut(item).place = ItemPlace::UsedUp { back_at };
        report.event(CtfEvent::ItemUsed { agent, item: kind });
        true
    }

    pub(super) fn drop_things(&mut self, report: &mut Report<Self>) {
        for agent in self.agent_ids() {
            match self.fighter(agent).intent.drop {
                Some(Kind::Flag) => self.drop_flag(agent, report),
                Some(kind) => {
                    if let Some(item) = self.take_out(agent, kind) {
                        self.item_mut(item).place = ItemPlace::Lying(self.dropping_place(agent));
                    }
                }
                None => {}
            }
        }
    }

    fn take_out(&mut self, agent: AgentId, kind: Kind) -> Option<ThingId> {
        let inventory = &mut self.fighter_mut(agent).inventory;
        let slot = inventory.iter().position(|&item| Kind::of(item) == Some(kind))?;
        Some(inventory.remove(slot))
    }

    pub(super) fn restock_spawners(&mut self) {
        for item in &mut self.items {
            if matches!(item.place, ItemPlace::UsedUp { back_at } if self.now >= back_at) {
                item.place = ItemPlace::Lying(item.spawner);
            }
        }
    }
}
