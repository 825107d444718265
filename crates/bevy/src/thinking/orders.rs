//! The orders of one mind that still stand, such as a move, and when each ends.

use bevy_ecs::prelude::*;
use hivestate_brain::{StateId, TreeNodeId, Value, limits};

use super::{Call, Deed};
use crate::OrderEnd;

/// There is at most one for each channel.
pub(super) struct Orders {
    entity: Entity,
    standing: Vec<StandingOrder>,
}

struct StandingOrder {
    channel: usize,
    action: usize,
    arguments: [Value; limits::ARGUMENTS],
    giver: Giver,
}

/// The part of a brain with which an order ends.
#[derive(Clone, Copy)]
pub(super) struct Giver {
    pub state: StateId,
    pub leaf: Option<Leaf>,
}

/// A `do … until` or a `keep`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leaf {
    Present(TreeNodeId),
    /// It is in the brain from before an edit.
    Former,
}

impl Orders {
    pub fn new(entity: Entity) -> Self {
        Self { entity, standing: Vec::new() }
    }

    /// Notes a lasting action, and says whether it begins an order. One that is only repeated passes to its new giver.
    pub fn give(&mut self, channel: usize, call: &Call, giver: Giver, deeds: &mut Vec<Deed>) -> bool {
        let is_same = |old: &StandingOrder| old.action == call.action && old.arguments == call.arguments;
        if let Some(old) = self.standing.iter_mut().find(|old| is_same(old)) {
            old.giver = giver;
            return false;
        }
        self.end_if(OrderEnd::Replaced, deeds, |order| order.channel == channel);
        self.standing.push(StandingOrder { channel, action: call.action, arguments: call.arguments, giver });
        true
    }

    pub fn leave(&mut self, state: StateId, deeds: &mut Vec<Deed>) {
        self.end_if(OrderEnd::StateLeft, deeds, |order| order.giver.state == state);
    }

    pub fn release(&mut self, leaf: TreeNodeId, deeds: &mut Vec<Deed>) {
        self.end_if(OrderEnd::LeafReleased, deeds, |order| order.giver.leaf == Some(Leaf::Present(leaf)));
    }

    /// Hands each order to the state that its own has become in an edited brain, and ends those that have none.
    pub fn take_up_edit(&mut self, heir_of: impl Fn(StateId) -> Option<StateId>, deeds: &mut Vec<Deed>) {
        self.end_if(OrderEnd::BrainEdited, deeds, |order| heir_of(order.giver.state).is_none());
        for StandingOrder { giver, .. } in &mut self.standing {
            giver.state = heir_of(giver.state).unwrap_or(giver.state);
            giver.leaf = giver.leaf.and(Some(Leaf::Former));
        }
    }

    /// Call it after the first think of an edited brain. A leaf that is still running has given its orders again by then.
    pub fn release_former_leaves(&mut self, deeds: &mut Vec<Deed>) {
        self.end_if(OrderEnd::BrainEdited, deeds, |order| order.giver.leaf == Some(Leaf::Former));
    }

    pub fn end_all(&mut self, why: OrderEnd, deeds: &mut Vec<Deed>) {
        self.end_if(why, deeds, |_| true);
    }

    fn end_if(&mut self, why: OrderEnd, deeds: &mut Vec<Deed>, should_end: impl Fn(&StandingOrder) -> bool) {
        for order in self.standing.extract_if(.., |order| should_end(order)) {
            deeds.push(Deed::Ends { entity: self.entity, channel: order.channel, why });
        }
    }
}
