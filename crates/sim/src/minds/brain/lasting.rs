//! The orders of one agent that still stand, such as a move, and when each ends.

use hivestate_brain::{Machine, StateId, TreeNodeId};
use smallvec::SmallVec;

use crate::{AgentOrders, Game, Percept};

/// There is at most one for each command that ends an order, since a later order replaces an earlier one.
#[derive(Clone)]
pub(super) struct LastingOrders<G: Game> {
    standing: SmallVec<[LastingOrder<G::Command>; 2]>,
}

#[derive(Clone, Copy)]
struct LastingOrder<C> {
    command: C,
    /// The state on whose behalf it was given. Leaving that state ends the order.
    owner: StateId,
    /// The leaf that gave it, if the order also ends with that leaf.
    leaf: Option<Leaf>,
    /// Another leaf, whose order this one replaced in the last think.
    replaced: Option<Leaf>,
}

/// A `do … until` or a `keep`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaf {
    Present(TreeNodeId),
    /// It is in the brain from before an edit.
    Former,
}

impl<G: Game> LastingOrders<G> {
    pub fn new() -> Self {
        Self { standing: SmallVec::new() }
    }

    /// Forgets them all. The game ends them itself when a life ends, and so does the match when a person takes over.
    pub fn forget(&mut self) {
        self.standing.clear();
    }

    /// Notes a command, if it is one that lasts.
    pub fn note(&mut self, command: G::Command, owner: StateId, leaf: Option<TreeNodeId>) {
        let Some(ending) = G::ending(&command) else { return };
        let leaf = leaf.map(Leaf::Present);
        let mut replaced = None;
        if let Some(position) = self.standing.iter().position(|old| G::ending(&old.command) == Some(ending)) {
            let old = self.standing.remove(position);
            replaced = old.replaced.or(old.leaf).filter(|&old_leaf| Some(old_leaf) != leaf);
        }
        self.standing.push(LastingOrder { command, owner, leaf, replaced });
    }

    /// Ends the orders of a state that has been left.
    pub fn leave(&mut self, state: StateId, orders: &mut AgentOrders<G>) {
        self.end_if(orders, |order| order.owner == state);
    }

    /// Ends the orders of a leaf that has ended or been halted.
    pub fn release(&mut self, leaf: TreeNodeId, orders: &mut AgentOrders<G>) {
        self.end_if(orders, |order| order.leaf == Some(Leaf::Present(leaf)));
    }

    /// A command that the game refused has replaced nothing. So the order of the leaf before it would stand for ever,
    /// and this ends it. Call it before a think.
    pub fn end_unreplaced(&mut self, percept: &Percept<G>, machine: &Machine, orders: &mut AgentOrders<G>) {
        if self.standing.iter().all(|order| order.replaced.is_none()) {
            return;
        }
        self.end_if(orders, |order| {
            let has_leaf_ended = match order.replaced.take() {
                None => false,
                Some(Leaf::Present(leaf)) => !machine.is_running(leaf),
                Some(Leaf::Former) => true,
            };
            has_leaf_ended && percept.refused.iter().any(|(command, _)| *command == order.command)
        });
    }

    /// Hands each order to the state that its owner has become in an edited brain, and ends those that have none.
    pub fn take_up_edit(
        &mut self,
        heir_of: impl Fn(StateId) -> Option<StateId>,
        orders: &mut AgentOrders<G>,
    ) {
        self.end_if(orders, |order| heir_of(order.owner).is_none());
        for order in &mut self.standing {
            order.owner = heir_of(order.owner).unwrap_or(order.owner);
            order.leaf = order.leaf.and(Some(Leaf::Former));
        }
    }

    /// Call it after the first think of an edited brain. A leaf that is still running has given its orders again by
    /// then, so the edit does not interrupt them.
    pub fn release_former_leaves(&mut self, orders: &mut AgentOrders<G>) {
        self.end_if(orders, |order| order.leaf == Some(Leaf::Former));
    }

    fn end_if(
        &mut self,
        orders: &mut AgentOrders<G>,
        mut should_end: impl FnMut(&mut LastingOrder<G::Command>) -> bool,
    ) {
        self.standing.retain(|order| {
            let ends = should_end(order);
            if ends && let Some(ending) = G::ending(&order.command) {
                orders.command(ending);
            }
            !ends
        });
    }
}
