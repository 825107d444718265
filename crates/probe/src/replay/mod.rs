//! Plays recorded thinks again: to check them, to explain them, and to try an edited brain on them.

mod inspector;
mod senses;
mod translation;
mod verify;
mod what_if;

use hivestate_brain::{Brain, Machine, Outcome, SavedMachine, StateId, TreeNodeId, Verb};
use hivestate_sim::Step;

pub use inspector::Inspector;
use senses::Replayed;
pub use verify::{Difference, Verification, verify};
pub use what_if::{Finding, WhatIf};

use crate::format::{Call, Deed, Record, Start, Think};

/// A think that had no budget is played again with this one, so that no file can keep a reader busy for long.
const LARGEST_BUDGET: u64 = 1_000_000_000;

fn record_of(think: &Think) -> Option<Record> {
    postcard::from_bytes(&think.record).ok()
}

fn saved_machine_of(start: &Start) -> Option<SavedMachine> {
    postcard::from_bytes(&start.machine).ok()
}

/// A machine of this brain, as the recorded one was. The brain may be an edit of the recorded one.
fn load(start: &Start, brain: &Brain, senses: &Replayed) -> Option<Machine> {
    Machine::load_within(LARGEST_BUDGET, brain, &saved_machine_of(start)?, senses).ok()
}

/// Has a machine make a recorded think, and gives what it does.
fn think_again(machine: &mut Machine, record: &Record, senses: &Replayed) -> Vec<Deed> {
    let mut deeds = Vec::new();
    let budget = record.budget.unwrap_or(u64::MAX).min(LARGEST_BUDGET);
    // A think that passes its budget does so at the same point as it did in the game.
    _ = machine.think_within(budget, senses, &senses.messages, record.seconds, |effect| {
        deeds.extend(Deed::of(&effect));
    });
    deeds
}

/// A deed as breaks know it, if it is one that they can wait for.
pub fn step_of(deed: &Deed, brain: &Brain) -> Option<Step> {
    let ticked =
        |node: u16, outcome, is_start| Step::Ticked { node: TreeNodeId::new(node.into()), outcome, is_start };
    Some(match *deed {
        Deed::Entered(state) => Step::Entered(state_name(state, brain)?.into()),
        Deed::Succeeded { node, is_start } => ticked(node, Outcome::Succeeded, is_start),
        Deed::Failed { node, is_start } => ticked(node, Outcome::Failed, is_start),
        Deed::Running { node, is_start } => ticked(node, Outcome::Running, is_start),
        Deed::Halted(node) => Step::Halted(TreeNodeId::new(node.into())),
        _ => return None,
    })
}

/// The steps of a recorded think.
pub fn steps_of(think: &Think, brain: &Brain) -> Vec<Step> {
    let deeds = record_of(think).map(|record| record.deeds).unwrap_or_default();
    deeds.iter().filter_map(|deed| step_of(deed, brain)).collect()
}

/// The file itself has none.
fn state_name(state: u16, brain: &Brain) -> Option<&str> {
    let state: StateId = brain.states().nth(usize::from(state).checked_sub(1)?)?;
    Some(brain.state_name(state))
}

/// What a think chose, as in `enter chase; move_to (3.0, 4.0)`.
fn choices_in_words(deeds: &[Deed], brain: &Brain, senses: &Replayed) -> String {
    const MOST_SHOWN: usize = 8;
    let words = brain.vocabulary();
    let spell = |verbs: &[Verb], call: &Call| {
        Some(words.spell_call_for(senses, verbs.get(usize::from(call.id))?, |position| call.value(position)))
    };
    let mut choices = deeds.iter().filter_map(|deed| match deed {
        Deed::Entered(state) => Some(format!("enter {}", state_name(*state, brain)?)),
        Deed::Action(call) => spell(words.actions(), call),
        Deed::Tell(call) => Some(format!("tell {}", spell(words.messages(), call)?)),
        _ => None,
    });
    let mut shown: Vec<_> = choices.by_ref().take(MOST_SHOWN).collect();
    if choices.next().is_some() {
        shown.push("…".into());
    }
    if shown.is_empty() { "nothing".into() } else { shown.join("; ") }
}
