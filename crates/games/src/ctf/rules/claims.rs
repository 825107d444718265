//! Claims keep teammates from all going for one item. They bind nobody.

use hivestate_sim::{AgentId, Refusal, Report};

use crate::contest::Bid;
use crate::ctf::{Command, Ctf, Team};

impl Ctf {
    pub(super) fn settle_claims(&mut self, report: &mut Report<Self>) {
        for agent in self.agent_ids() {
            match self.fighter(agent).intent.claim {
                Some(Command::Claim(item)) if self.fighter(agent).claim == Some(item) => {}
                Some(Command::Claim(item)) => {
                    self.release_claim(agent);
                    if let Some(at) = self.item(item).position() {
                        self.bid(agent, item, at);
                    }
                }
                Some(_) => self.release_claim(agent),
                None => {}
            }
        }
        while let Some(Bid { agent, thing, .. }) = self.contest.next_best() {
            let claimant = &mut self.item_mut(thing).claimed_by[Team::of(agent).index()];
            if claimant.is_none_or(|claimant| claimant == agent) {
                *claimant = Some(agent);
                self.fighter_mut(agent).claim = Some(thing);
            } else {
                report.refuse(agent, Command::Claim(thing), Refusal("a teammate has claimed it"));
            }
        }
    }

    pub(super) fn release_claim(&mut self, agent: AgentId) {
        if let Some(item) = self.fighter_mut(agent).claim.take() {
            self.item_mut(item).claimed_by[Team::of(agent).index()] = None;
        }
    }
}
