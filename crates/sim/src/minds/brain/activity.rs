//! What an agent's trees are doing: which of their leaves to show, and when that changes.

use std::sync::Arc;

use hivestate_brain::{Brain, Machine, Outcome, TreeNodeId};

use super::leaf_labels::LeafLabel;
use crate::minds::Order;
use crate::{AgentOrders, Game, Step};

/// What an agent's trees did in its last think.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Activity {
    /// No active state has a tree.
    NoTree,
    /// No leaf acted or waited.
    Idle,
    /// It is at a leaf. Under `all` or `race`, or with several trees, it may be at others too.
    At { first: TreeNodeId, second: Option<TreeNodeId>, has_more: bool },
}

/// What is gathered from the nodes that one think ticks.
#[derive(Clone, Default)]
pub(super) struct TickedNodes {
    has_any: bool,
    /// The last leaf that did something and succeeded. One that gives commands goes before any other.
    finished: Option<TreeNodeId>,
}

/// The labels of one brain's leaves.
pub(super) struct Leaves {
    by_node: Vec<Option<LeafLabel>>,
    idle: Arc<str>,
}

impl Leaves {
    pub fn of(brain: &Brain) -> Self {
        Self { by_node: LeafLabel::all_of(brain), idle: "idle".into() }
    }

    pub fn note_tick(&self, ticked: &mut TickedNodes, node: TreeNodeId, outcome: Outcome, is_start: bool) {
        ticked.has_any = true;
        let Some(label) = self.label(node) else { return };
        // A `do … until` that succeeds as it starts has done nothing.
        let has_finished = outcome == Outcome::Succeeded && (label.is_instant || !is_start);
        if has_finished && (label.gives_commands || !ticked.finished.is_some_and(|last| self.commands(last)))
        {
            ticked.finished = Some(node);
        }
    }

    /// Running leaves that give commands say most. Failing those come the other running leaves, and then one that has
    /// just finished, since a tree of plain `do` leaves never has one running.
    pub fn activity_after(&self, ticked: &TickedNodes, machine: &Machine) -> Activity {
        if !ticked.has_any {
            return Activity::NoTree;
        }
        Activity::at(machine.running_leaves().filter(|&leaf| self.commands(leaf)))
            .or_else(|| Activity::at(machine.running_leaves()))
            .or_else(|| Activity::at(ticked.finished.into_iter()))
            .unwrap_or(Activity::Idle)
    }

    /// Reports each leaf that the agent has turned to.
    pub fn report_change<G: Game>(&self, old: Activity, new: Activity, orders: &mut AgentOrders<G>) {
        orders.push(Order::Step(Step::ActivityChanged));
        if new == Activity::Idle {
            orders.push(Order::Leaf { node: None, line: None, label: self.idle.clone() });
        }
        for leaf in new.leaves() {
            if old.leaves().all(|earlier| earlier != leaf)
                && let Some(label) = self.label(leaf)
            {
                orders.push(Order::Leaf {
                    node: Some(leaf),
                    line: Some(label.line),
                    label: label.text.clone(),
                });
            }
        }
    }

    /// The innermost states and what the trees are doing, as in `attack › raid: move_to(flag)`.
    pub fn describe_machine(&self, machine: &Machine, activity: Activity) -> String {
        let names: Vec<_> = machine.innermost().map(|state| machine.brain().state_name(state)).collect();
        let states = names.join(" · ");
        match self.describe(activity) {
            None => states,
            Some(activity) if states.is_empty() => activity,
            Some(activity) => format!("{states} › {activity}"),
        }
    }

    /// As in `raid: move_to(flag) + attack`, unless there is no tree.
    fn describe(&self, activity: Activity) -> Option<String> {
        let has_more = match activity {
            Activity::NoTree => return None,
            Activity::Idle => return Some(self.idle.to_string()),
            Activity::At { has_more, .. } => has_more,
        };
        let mut texts: Vec<&str> =
            activity.leaves().filter_map(|leaf| self.label(leaf)).map(|label| &*label.text).collect();
        // The name around both is given once.
        if let [first, second] = &mut texts[..]
            && let Some((name, action)) = second.split_once(": ")
            && first.split_once(": ").is_some_and(|(first_name, _)| first_name == name)
        {
            *second = action;
        }
        if has_more {
            texts.push("…");
        }
        Some(texts.join(" + "))
    }

    fn label(&self, node: TreeNodeId) -> Option<&LeafLabel> {
        self.by_node.get(node.index())?.as_ref()
    }

    fn commands(&self, leaf: TreeNodeId) -> bool {
        self.label(leaf).is_some_and(|label| label.gives_commands)
    }
}

impl Activity {
    fn at(mut leaves: impl Iterator<Item = TreeNodeId>) -> Option<Self> {
        let first = leaves.next()?;
        let second = leaves.next();
        Some(Self::At { first, second, has_more: second.is_some() && leaves.next().is_some() })
    }

    fn leaves(self) -> impl Iterator<Item = TreeNodeId> {
        let leaves = match self {
            Self::At { first, second, .. } => [Some(first), second],
            Self::NoTree | Self::Idle => [None, None],
        };
        leaves.into_iter().flatten()
    }
}
