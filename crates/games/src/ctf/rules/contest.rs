//! When several agents want one thing, the nearest gets it. An exact tie is drawn from the seed.

use hivestate_brain::ThingId;
use hivestate_nav::Point;
use hivestate_sim::AgentId;

use crate::ctf::Ctf;
use crate::ctf::state::distance;

#[derive(Clone, Copy, Debug)]
pub(in crate::ctf) struct Bid {
    pub agent: AgentId,
    pub thing: ThingId,
    distance: f32,
    lot: u64,
}

impl Ctf {
    pub(super) fn bid(&mut self, agent: AgentId, thing: ThingId, at: Point) {
        let (distance, lot) = (distance(self.position(agent), at), self.fighter_mut(agent).dice.tie.bits());
        self.bids.push(Bid { agent, thing, distance, lot });
    }

    /// Settles the bids, best first.
    pub(super) fn settle_bids(&mut self, mut settle: impl FnMut(&mut Self, Bid)) {
        self.bids.sort_unstable_by(|a, b| b.distance.total_cmp(&a.distance).then(b.lot.cmp(&a.lot)));
        while let Some(bid) = self.bids.pop() {
            settle(self, bid);
        }
    }
}
