//! One mind's memory, and its think.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use hivestate_brain::{Effect, Machine, Message, OverBudget, StateId};

use super::orders::{Giver, Leaf, Orders};
use super::outbox::{Outbox, Told};
use super::perception::Perception;
use super::tap::MindTap;
use super::{Call, Deed};
use crate::library::BoundBrain;

pub(super) struct Agent {
    pub budget: Option<u64>,
    seed: u64,
    /// There is none before its first think.
    pub running: Option<Running>,
    /// What it will hear at its next think, in the words of its row's brain.
    pub inbox: Vec<Message>,
    pub orders: Orders,
    pub tap: MindTap,
}

pub(super) struct Running {
    /// After an edit, this is older than its row's until the next think, since a switch needs senses.
    pub bound: Arc<BoundBrain>,
    pub machine: Machine,
    /// By the game's clock, in seconds.
    last_think: f64,
}

impl Agent {
    pub fn new(entity: Entity, seed: u64) -> Self {
        Self {
            budget: None,
            seed,
            running: None,
            inbox: Vec::new(),
            orders: Orders::new(entity),
            tap: MindTap::default(),
        }
    }

    /// Thinks with its row's brain, which is `bound`.
    #[inline(always)]
    pub fn think(&mut self, bound: &Arc<BoundBrain>, senses: &Perception, outbox: &mut Outbox) {
        let seat = senses.seat;
        let is_new_brain = !self.running.as_ref().is_some_and(|running| Arc::ptr_eq(&running.bound, bound));
        if is_new_brain {
            outbox.changed.push(seat);
            if let Err(overrun) = self.take_up(bound, senses, &mut outbox.deeds) {
                outbox.overruns.push((seat, overrun));
                return;
            }
        }
        let Some(Running { machine, last_think, .. }) = &mut self.running else { return };
        let now = senses.around.now;
        let seconds = now - std::mem::replace(last_think, now);
        let on_effect = |effect: Effect| carry_out(effect, senses, &mut self.orders, outbox);
        if let Err(overrun) = self.tap.think(self.budget, machine, senses, &self.inbox, seconds, on_effect) {
            outbox.overruns.push((seat, overrun));
        }
        self.inbox.clear();
        if is_new_brain {
            self.orders.release_former_leaves(&mut outbox.deeds);
        }
    }

    /// Starts with a first brain, or goes on with an edited one.
    #[cold]
    fn take_up(
        &mut self,
        bound: &Arc<BoundBrain>,
        senses: &Perception,
        deeds: &mut Vec<Deed>,
    ) -> Result<(), OverBudget> {
        let Some(running) = &mut self.running else {
            self.running = Some(Running {
                bound: bound.clone(),
                machine: Machine::new(bound.brain(), self.seed),
                last_think: senses.around.now,
            });
            return Ok(());
        };
        let old = std::mem::replace(&mut running.bound, bound.clone());
        let outcome = running.machine.switch_within(self.budget.unwrap_or(u64::MAX), bound.brain(), senses);
        // An order goes on only if the new brain has an active state with the name of its own.
        let heir_of = |state: StateId| {
            let is_file = state.index() == 0;
            let heir =
                if is_file { state } else { bound.brain().state_named(old.brain().state_name(state))? };
            Some(heir).filter(|&heir| running.machine.is_active(heir))
        };
        self.orders.take_up_edit(heir_of, deeds);
        outcome.map(drop)
    }
}

#[inline]
fn carry_out(effect: Effect, senses: &Perception, orders: &mut Orders, outbox: &mut Outbox) {
    let seat = senses.seat;
    match effect {
        Effect::Action { action, arguments, owner, leaf, .. } => {
            let link = senses.table.action(action);
            let mut call = Call {
                entity: senses.row().entity,
                action: link.index(),
                arguments: link.to_game(arguments),
                height: senses.height(),
                begins_order: false,
            };
            if let Some(channel) = senses.around.words.actions.lasting_channel(call.action) {
                let giver = Giver { state: owner, leaf: leaf.map(Leaf::Present) };
                call.begins_order = orders.give(channel, &call, giver, &mut outbox.deeds);
            }
            outbox.deeds.push(Deed::Does(call));
        }
        Effect::Entered(_) if outbox.changed.last() != Some(&seat) => outbox.changed.push(seat),
        Effect::Exited(state) => orders.leave(state, &mut outbox.deeds),
        Effect::Released { leaf, .. } => orders.release(leaf, &mut outbox.deeds),
        Effect::Tell(message) => outbox.told.push(Told { seat, message }),
        _ => {}
    }
}
