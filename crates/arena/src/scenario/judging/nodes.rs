//! Expectations about the named nodes of a brain's trees, and about its behaviours.

use std::collections::BTreeSet;

use hivestate_brain::{Brain, Outcome, TreeNodeId, closest};
use hivestate_sim::{Step, Ticks};

use crate::scenario::expectation::NodeDeed;

const LONGEST_STORY: usize = 8;

/// The nodes that have this name, and the `run`s of the behaviour that has it.
pub(super) fn named(brain: &Brain, name: &str) -> BTreeSet<TreeNodeId> {
    brain.nodes().filter(|node| node.name.as_deref() == Some(name)).map(|node| node.id).collect()
}

/// What to say of a name that no node has. A bot or a Rust mind has no brain.
pub(super) fn complaint_about(name: &str, brain: Option<&Brain>) -> String {
    let Some(brain) = brain else { return "only a brain has trees, and this mind is none".into() };
    let names: Vec<_> = brain.nodes().filter_map(|node| node.name).collect();
    let complaint = format!("the brain has no node `{name}`, and runs no behaviour of that name");
    if brain.state_named(name).is_some() {
        return format!("{complaint}: for the state, write `enters {name}` or `ends in {name}`");
    }
    match closest(name, names.iter().map(String::as_str)) {
        Some(close) => format!("{complaint}: did you mean `{close}`?"),
        None => complaint,
    }
}

/// The node that a step is about, if it is about one.
pub(super) fn node_of(step: &Step) -> Option<TreeNodeId> {
    match *step {
        Step::Ticked { node, .. } | Step::Halted(node) => Some(node),
        _ => None,
    }
}

impl NodeDeed {
    pub(super) fn is_done_by(self, step: &Step) -> bool {
        match (self, step) {
            (Self::Starts, Step::Ticked { is_start, .. }) => *is_start,
            (Self::Succeeds, Step::Ticked { outcome, .. }) => *outcome == Outcome::Succeeded,
            (Self::Fails, Step::Ticked { outcome, .. }) => *outcome == Outcome::Failed,
            (Self::Runs, Step::Ticked { .. }) | (Self::Halts, Step::Halted(_)) => true,
            _ => false,
        }
    }
}

/// The first few things that became of a node, each with its time. A repeat is left out.
#[derive(Default)]
pub(super) struct Story {
    turns: Vec<(&'static str, Ticks)>,
}

impl Story {
    pub fn note(&mut self, step: &Step, now: Ticks) {
        let turn = match step {
            Step::Ticked { outcome: Outcome::Running, .. } => "began running",
            Step::Ticked { outcome: Outcome::Succeeded, .. } => "succeeded",
            Step::Ticked { outcome: Outcome::Failed, .. } => "failed",
            _ => "was halted",
        };
        let is_repeat = self.turns.last().is_some_and(|&(last, _)| last == turn);
        if !is_repeat && self.turns.len() < LONGEST_STORY {
            self.turns.push((turn, now));
        }
    }

    /// As in `began running at 0.03 s, failed at 2.00 s`.
    pub fn in_words(&self) -> String {
        if self.turns.is_empty() {
            return "never ran".into();
        }
        let turns: Vec<_> =
            self.turns.iter().map(|(turn, tick)| format!("{turn} at {:.2} s", tick.seconds())).collect();
        turns.join(", ")
    }
}
