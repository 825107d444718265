//! Finds a leaf that halts another again and again, as flapping does with states.

use std::collections::{BTreeMap, VecDeque};

use hivestate_brain::{NodeOutline, Outcome, TreeNodeId};
use hivestate_sim::{Step, Ticks};

use crate::trees::ancestors;

/// Dithering is the same interruption this many times within this time.
const INTERRUPTIONS: usize = 3;
const DITHER_TIME: Ticks = Ticks(2 * Ticks::SECOND.0);

/// A running leaf is halted, because one that comes before it starts to run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Interruption {
    pub by: TreeNodeId,
    pub of: TreeNodeId,
}

/// One agent's latest interruptions.
#[derive(Clone, Default)]
pub(super) struct Dithering {
    times: BTreeMap<Interruption, VecDeque<Ticks>>,
}

impl Dithering {
    /// Takes in the steps of one think, and says if they make the agent dither.
    pub fn note_think<'a>(
        &mut self,
        nodes: &[NodeOutline],
        steps: impl Iterator<Item = &'a Step> + Clone,
        now: Ticks,
    ) -> Option<Interruption> {
        let interruption = interruption_in(nodes, steps)?;
        let times = self.times.entry(interruption).or_default();
        times.retain(|&time| now - time <= DITHER_TIME);
        times.push_back(now);
        if times.len() < INTERRUPTIONS {
            return None;
        }
        times.clear();
        Some(interruption)
    }
}

fn interruption_in<'a>(
    nodes: &[NodeOutline],
    steps: impl Iterator<Item = &'a Step> + Clone,
) -> Option<Interruption> {
    let halted =
        steps.clone().filter_map(|step| if let Step::Halted(node) = step { Some(*node) } else { None });
    let halted: Vec<_> = halted.collect();
    if halted.is_empty() {
        return None;
    }
    let started = steps.filter_map(|step| match *step {
        Step::Ticked { node, outcome: Outcome::Running, is_start: true } => Some(&nodes[node.index()]),
        _ => None,
    });
    for newcomer in started.filter(|node| node.is_leaf) {
        for old in halted.iter().map(|node| &nodes[node.index()]).filter(|node| node.is_leaf) {
            if is_interruption(nodes, newcomer, old, &halted) {
                return Some(Interruption { by: newcomer.id, of: old.id });
            }
        }
    }
    None
}

fn is_interruption(
    nodes: &[NodeOutline],
    newcomer: &NodeOutline,
    old: &NodeOutline,
    halted: &[TreeNodeId],
) -> bool {
    if newcomer.id >= old.id {
        return false;
    }
    // Nodes are numbered from the root down, so this is the innermost one around both, if they are in one tree.
    let Some(fork) = ancestors(nodes, old).find(|outer| outer.id < newcomer.id) else { return false };
    let has_priorities = matches!(fork.keyword, "selector" | "reactive sequence");
    // A pace that comes from a timer is meant.
    let mut branch = ancestors(nodes, newcomer).take_while(|outer| outer.id > fork.id);
    let is_timed = branch.any(|outer| matches!(outer.keyword, "cooldown" | "timeout"))
        || newcomer.keyword == "wait" && newcomer.text.split([' ', '(']).nth(1) != Some("until");
    has_priorities && !is_timed && !halted.contains(&fork.id)
}
