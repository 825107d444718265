//! When several agents want one thing, the nearest gets it. An exact tie is drawn from the seed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hivestate_brain::ThingId;
use hivestate_sim::{AgentId, Dice};

/// Sorts by its fields, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bid {
    /// The bits of a number that is not negative sort as the number does.
    distance: u32,
    tie_break: u64,
    pub agent: AgentId,
    pub thing: ThingId,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Contest {
    bids: BinaryHeap<Reverse<Bid>>,
}

impl Contest {
    /// The dice are the agent's own.
    pub fn bid(&mut self, agent: AgentId, thing: ThingId, distance: f32, dice: &mut Dice) {
        let bid = Bid { distance: distance.to_bits(), tie_break: dice.bits(), agent, thing };
        self.bids.push(Reverse(bid));
    }

    pub fn next_best(&mut self) -> Option<Bid> {
        self.bids.pop().map(|Reverse(bid)| bid)
    }
}
