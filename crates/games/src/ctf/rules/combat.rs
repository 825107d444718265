//! Swings, hits and healing.

use hivestate_sim::{Report, Ticks};

use crate::ctf::{Ctf, CtfEvent};

impl Ctf {
    /// Nobody dies until all have swung, so two agents can kill each other.
    pub(super) fn deal_damage(&mut self, report: &mut Report<Self>) {
        let now = self.now;
        let recovery = Ticks::from_seconds(self.settings.swing_seconds);
        for agent in self.agent_ids() {
            let fighter = &mut self.fighters[agent.index()];
            let Some(target) = fighter.intent.attack else { continue };
            let is_recovering = fighter.swung_at.is_some_and(|last| now < last + recovery);
            if is_recovering {
                continue;
            }
            fighter.swung_at = Some(now);
            if fighter.dice.hit.chance(self.settings.hit_chance) {
                let factor = if now <= fighter.powered_until { self.settings.power_up_factor } else { 1.0 };
                let from_behind = self.settings.backstab_factor > 1.0 && self.is_behind(agent, target);
                let backstab = if from_behind { self.settings.backstab_factor } else { 1.0 };
                let damage = self.settings.damage * factor * backstab;
                let victim = self.fighter_mut(target);
                victim.hp -= damage;
                victim.struck_by = Some(agent);
                victim.struck_at = now;
                if from_behind {
                    self.notes.note_backstab(target, now);
                }
                report.event(CtfEvent::Hit { agent, target, damage, from_behind });
            }
        }
    }

    pub(super) fn heal_in_bases(&mut self) {
        for agent in self.agent_ids() {
            let fighter = self.fighter(agent);
            if fighter.is_alive() && self.is_in_base(fighter.team, self.position(agent)) {
                let healed = fighter.hp + self.settings.base_healing * Ticks::STEP;
                self.fighter_mut(agent).hp = healed.min(self.settings.hp);
            }
        }
    }
}
