//! Picking up items and flags, and touching one's own flag to send it home.

use hivestate_brain::ThingId;
use hivestate_sim::{AgentId, Refusal, Report};

use crate::contest::Bid;
use crate::ctf::commands::CAGED;
use crate::ctf::state::{Flag, ItemPlace};
use crate::ctf::things::index_of;
use crate::ctf::{Command, Ctf, CtfEvent, Kind, Scoring, Team};
use crate::distance;

const TAKEN: Refusal = Refusal("somebody else got there first");

impl Ctf {
    pub(super) fn pick_things_up(&mut self, report: &mut Report<Self>) {
        for agent in self.agent_ids() {
            if let Some(thing) = self.fighter(agent).intent.collect {
                self.bid(agent, thing, self.place_of(thing).unwrap_or_default());
            }
            if self.touches_own_dropped_flag(agent) {
                let team = Team::of(agent);
                self.bid(agent, Kind::Flag.thing(team.index()), self.flag_position(team));
            }
        }
        let mut is_flag_settled = [false; 2];
        while let Some(Bid { agent, thing, .. }) = self.contest.next_best() {
            let result = match Kind::of(thing) {
                Some(Kind::Flag) => {
                    self.reach_for_flag(agent, Team::BOTH[index_of(thing)], &mut is_flag_settled, report)
                }
                _ => self.take_item(agent, thing, report),
            };
            if let Err(why) = result
                && self.fighter(agent).intent.collect == Some(thing)
            {
                report.refuse(agent, Command::Collect(thing), why);
            }
        }
    }

    fn touches_own_dropped_flag(&self, agent: AgentId) -> bool {
        let Flag::Dropped { at, .. } = self.flags[Team::of(agent).index()] else { return false };
        self.settings.scoring == Scoring::Capture
            && self.fighter(agent).is_alive()
            && distance(self.position(agent), at) <= self.settings.reach
            && self.field.transparent.is_clear(self.position(agent), at)
    }

    fn reach_for_flag(
        &mut self,
        agent: AgentId,
        flag: Team,
        is_settled: &mut [bool; 2],
        report: &mut Report<Self>,
    ) -> Result<(), Refusal> {
        if is_settled[flag.index()] || matches!(self.flags[flag.index()], Flag::Carried(_)) {
            return Err(TAKEN);
        }
        if flag == Team::of(agent) && self.settings.scoring == Scoring::Capture {
            self.send_home(flag);
            report.event(CtfEvent::FlagReturned { agent: Some(agent), flag });
        } else if self.is_caged(flag) {
            return Err(CAGED);
        } else if self.flag_carried_by(agent).is_some() {
            return Err(Refusal("you can carry only one flag"));
        } else {
            self.flags[flag.index()] = Flag::Carried(agent);
            report.event(CtfEvent::FlagTaken { agent, flag });
        }
        is_settled[flag.index()] = true;
        Ok(())
    }

    fn take_item(&mut self, agent: AgentId, item: ThingId, report: &mut Report<Self>) -> Result<(), Refusal> {
        if self.item(item).position().is_none() {
            return Err(TAKEN);
        }
        if self.fighter(agent).inventory.len() >= self.settings.inventory_slots as usize {
            return Err(Refusal("your inventory is full"));
        }
        self.item_mut(item).place = ItemPlace::Held;
        self.fighter_mut(agent).inventory.push(item);
        for claimant in self.item(item).claimed_by.into_iter().flatten() {
            self.release_claim(claimant);
        }
        report.event(CtfEvent::ItemTaken { agent, item: self.item(item).kind });
        Ok(())
    }
}
