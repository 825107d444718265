//! Long nodes that a `reactive sequence` or a `selector` starts again and again, and never lets finish.
//!
//! Both tick their earlier children afresh on every think. That is as it should be if those pass at once, as a `check`
//! does, or a `do … until` whose guard stays true. It goes wrong if one of them cannot.

use std::collections::{BTreeMap, BTreeSet};

use super::outcomes::Outcomes;
use super::premises::{Premises, Reason};
use crate::check::{Checker, Finding, facts};
use crate::program::{Binary, Comparison, Node, NodeId, NodeKind};
use crate::{Outcome, Problem, TreeNodeId, Value};

/// Thinks are taken to come at least this often, so that a longer `cooldown` is still cooling on the next.
const LONGEST_THINK_SECONDS: f32 = 0.5;

pub(super) struct Restart {
    /// The long node that is halted.
    victim: TreeNodeId,
    /// The earlier child that halts it.
    culprit: TreeNodeId,
    cause: Cause,
}

#[derive(Clone, Copy)]
enum Cause {
    /// The culprit needs more than one tick to pass, and so cannot on two thinks in a row.
    Slow(Outcome),
    /// The culprit has just succeeded, and so is cooling.
    Cooling,
    /// The victim cannot succeed while the culprit does.
    Undone,
    /// Each waits for the agent to arrive somewhere else. The two places could be close, so this is not sure.
    Elsewhere,
    /// The culprit draws this variable anew, or puts it back, while the victim waits on it. It could finish by luck.
    Reset(usize),
}

impl Cause {
    fn is_sure(self) -> bool {
        !matches!(self, Self::Elsewhere | Self::Reset(_))
    }
}

/// A plain `do` that sets a variable to a random value, or to a constant.
#[derive(Clone, Copy)]
struct Reset {
    node: TreeNodeId,
    variable: usize,
    is_random: bool,
}

/// A `do … until` or `wait until` that ends within some distance of a place that stays put.
#[derive(Clone, Copy)]
struct Arrival {
    node: TreeNodeId,
    place: NodeId,
    radius: f32,
}

/// What is known of the children that stand before the one in question.
#[derive(Default)]
pub(super) struct EarlierChildren {
    slow: Option<TreeNodeId>,
    cooling: Option<TreeNodeId>,
    last_arrival: Option<Arrival>,
    /// By the bit of their variables.
    resets: BTreeMap<u64, Reset>,
    has_long_one: bool,
    /// One report is enough, since the same change mends them all.
    has_victim: bool,
}

impl EarlierChildren {
    pub fn has_slow_one(&self) -> bool {
        self.slow.is_some()
    }
}

impl Checker<'_> {
    /// It is shown each child that a tick can reach, in order, with the premises on which that happens.
    pub(super) fn look_for_restart(
        &mut self,
        child: TreeNodeId,
        outcomes: &Outcomes,
        passing: Outcome,
        premises: &Premises,
        earlier: &mut EarlierChildren,
    ) {
        let is_sequence = passing == Outcome::Succeeded;
        if outcomes.can_run && !earlier.has_victim {
            let slow = earlier.slow.map(|culprit| (culprit, Cause::Slow(passing)));
            let mut found = slow.or(earlier.cooling.map(|culprit| (culprit, Cause::Cooling)));
            if found.is_none() && is_sequence && earlier.has_long_one {
                found = self.undone(child, outcomes, premises).or_else(|| self.elsewhere(child, earlier));
            }
            if let Some((culprit, cause)) = found.or_else(|| self.reset(child, earlier)) {
                self.trees.restarts.push(Restart { victim: child, culprit, cause });
                earlier.has_victim = cause.is_sure();
            }
        }

        if outcomes.can_run && !outcomes.ending(passing).can_be_at_once {
            earlier.slow = earlier.slow.or(Some(child));
        }
        if is_sequence && self.ends_in_cooldown(child) {
            earlier.cooling = earlier.cooling.or(Some(child));
        }
        if is_sequence {
            self.note_resets(child, earlier);
        }
        earlier.last_arrival = self.arrival(child).or(earlier.last_arrival);
        earlier.has_long_one |= outcomes.can_run;
    }

    /// A `check` that turns false ends the sequence, as it is meant to. Only a long child starts it over.
    fn undone(
        &mut self,
        child: TreeNodeId,
        outcomes: &Outcomes,
        premises: &Premises,
    ) -> Option<(TreeNodeId, Cause)> {
        let notes = &self.program.notes.nodes;
        for reason in self.reasons_against(premises, outcomes.success.needs)? {
            if let Reason::Ends(earlier, _) = reason
                && notes[earlier.index()].parent == notes[child.index()].parent
                && self.trees.outcomes[earlier.index()].is_some_and(|earlier| earlier.can_run)
            {
                return Some((earlier, Cause::Undone));
            }
        }
        None
    }

    fn elsewhere(&self, child: TreeNodeId, earlier: &EarlierChildren) -> Option<(TreeNodeId, Cause)> {
        let first = earlier.last_arrival?;
        let second = self.arrival(child)?;
        let translator = &self.translator;
        if let Node::Constant(Value::Point([x, y])) = translator.node(first.place)
            && let Node::Constant(Value::Point([other_x, other_y])) = translator.node(second.place)
        {
            let squared_distance = (x - other_x) * (x - other_x) + (y - other_y) * (y - other_y);
            // The extra hundredth is far more than rounding could make up.
            let reach = 1.01 * (first.radius + second.radius);
            return (squared_distance > reach * reach).then_some((first.node, Cause::Undone));
        }
        let are_alike = translator.facts(first.place).shape == translator.facts(second.place).shape;
        if are_alike { None } else { Some((first.node, Cause::Elsewhere)) }
    }

    /// For a leaf that ends on `distance(PLACE) < NUMBER`, or a behaviour that is just such a leaf.
    fn arrival(&self, node: TreeNodeId) -> Option<Arrival> {
        let translator = &self.translator;
        let inner = TreeNodeId::new(self.program.tree_node(node).end.index() - 1);
        let is_wrapper = matches!(self.program.tree_node(node).kind, NodeKind::Sequence)
            && inner.index() == node.index() + 1;
        let leaf = if is_wrapper { inner } else { node };
        if !matches!(self.program.tree_node(leaf).kind, NodeKind::DoUntil { .. } | NodeKind::WaitUntil(_)) {
            return None;
        }
        let guard = self.program.notes.nodes[leaf.index()].guard.as_ref()?;
        let Node::Compare(Comparison::Less | Comparison::LessOrEqual, distance, radius) =
            translator.node(guard.node)
        else {
            return None;
        };
        let Node::Binary(Binary::Distance, from, place) = translator.node(distance) else { return None };
        let stays_put = matches!(
            translator.node(place),
            Node::Constant(_) | Node::Sense(_) | Node::Variable(_) | Node::At(..)
        );
        if !stays_put || !matches!(translator.node(from), Node::Here) {
            return None;
        }
        Some(Arrival { node, place, radius: translator.constant(radius)? })
    }

    fn note_resets(&self, node: TreeNodeId, earlier: &mut EarlierChildren) {
        let NodeKind::Do { actions } = self.program.tree_node(node).kind else { return };
        for (variable, value) in facts::assignments([&self.program.leaf_actions[actions as usize]]) {
            let is_random = self.translator.facts(value).is_random;
            // A value that reads its own variable, as in `first(goal, around(here, 5))`, may well stay.
            let is_afresh = self.translator.facts(value).variables & facts::bit(variable) == 0;
            if is_afresh && (is_random || matches!(self.translator.node(value), Node::Constant(_))) {
                earlier.resets.insert(facts::bit(variable), Reset { node, variable, is_random });
            }
        }
    }

    /// A constant is in the way only if the leaf that waits on the variable also works on it.
    fn reset(&self, child: TreeNodeId, earlier: &EarlierChildren) -> Option<(TreeNodeId, Cause)> {
        let program = self.program;
        for inner in child.index()..program.tree_node(child).end.index() {
            let NodeKind::DoUntil { actions, .. } = program.tree_nodes[inner].kind else { continue };
            let Some(guard) = &program.notes.nodes[inner].guard else { continue };
            let read = self.translator.facts(guard.node).variables;
            let set = facts::variables_set([&program.leaf_actions[actions as usize]]);
            for (bit, reset) in &earlier.resets {
                if read & bit != 0 && (reset.is_random || set & bit != 0) {
                    return Some((reset.node, Cause::Reset(reset.variable)));
                }
            }
        }
        None
    }

    /// Whether a node succeeds only on a tick on which a long `cooldown` does.
    fn ends_in_cooldown(&self, node: TreeNodeId) -> bool {
        match self.program.tree_node(node).kind {
            NodeKind::Cooldown { timer } => {
                self.seconds_of(timer).is_some_and(|seconds| seconds > LONGEST_THINK_SECONDS)
            }
            NodeKind::Sequence | NodeKind::ReactiveSequence | NodeKind::If(_) | NodeKind::Timeout { .. } => {
                self.program.children_of_node(node).last().is_some_and(|last| self.ends_in_cooldown(last))
            }
            _ => false,
        }
    }

    /// A line of a behaviour is reported once, if any of its runs has the fault.
    pub(super) fn report_restarts(&mut self) {
        let mut restarts = std::mem::take(&mut self.trees.restarts);
        restarts.sort_by_key(|restart| !restart.cause.is_sure());
        let mut reported = BTreeSet::new();
        for restart in restarts {
            if reported.insert(self.head_of(restart.victim).start) {
                let finding = self.describe_restart(&restart);
                if restart.cause.is_sure() {
                    self.findings.push(finding);
                } else {
                    self.advice.push(finding);
                }
            }
        }
    }

    fn describe_restart(&self, &Restart { victim, culprit, cause }: &Restart) -> Finding {
        let line = self.line_of(culprit);
        let halted = "this node is halted on the think after it starts, every time";
        let message = match cause {
            Cause::Slow(_) => {
                format!("{halted}: line {line} then starts afresh, and takes more than one think")
            }
            Cause::Cooling => format!("{halted}: line {line} is then tried again, and fails while it cools"),
            Cause::Undone => format!(
                "this node can never finish: it cannot succeed while line {line} does, \
                 so that line starts afresh and halts it"
            ),
            Cause::Elsewhere => format!(
                "this node cannot finish unless the two places are close: once the agent leaves \
                 the place of line {line}, that line starts afresh and halts it"
            ),
            Cause::Reset(variable) => format!(
                "this node may never finish: it waits on `{}`, which line {line} sets afresh on every think",
                self.program.notes.variables[variable].name
            ),
        };
        let help = match cause {
            Cause::Slow(Outcome::Failed) => {
                "write `committed selector`, which goes on from the child that was running"
            }
            _ => "write `sequence` in place of `reactive sequence`, to go on from the child that was running",
        };
        Finding {
            code: if cause.is_sure() { "endless-restart" } else { "possible-restart" },
            problem: Problem::new(&self.head_of(victim), message).help(help),
            related: vec![(self.head_of(culprit), "this is ticked again on every think")],
        }
    }
}
