//! How a tick resolves. Each phase ends for all agents before the next starts, so no agent or team comes first.

mod cages;
mod claims;
mod combat;
mod flags;
mod items;
mod lives;
mod movement;
mod pickups;
mod tie_break;

use hivestate_brain::ThingId;
use hivestate_nav::Point;
use hivestate_sim::{AgentId, Report};

use super::Ctf;
use crate::distance;

impl Ctf {
    pub(super) fn resolve(&mut self, report: &mut Report<Self>) {
        self.move_fighters();
        self.use_items(report);
        self.deal_damage(report);
        self.bury_the_dead(report);
        self.drop_things(report);
        self.pick_things_up(report);
        self.work_plates(report);
        self.settle_claims(report);
        self.award_points(report);
        self.break_tie(report);
        self.return_forgotten_flags(report);
        self.heal_in_bases();
        self.restock_spawners();
        self.respawn_the_dead(report);
        self.replace_dead_leaders(report);
        for fighter in &mut self.fighters {
            fighter.target = std::mem::take(&mut fighter.intent).target;
        }
        self.reindex();
    }

    fn bid(&mut self, agent: AgentId, thing: ThingId, at: Point) {
        let away = distance(self.position(agent), at);
        self.contest.bid(agent, thing, away, &mut self.fighters[agent.index()].dice.tie);
    }
}
