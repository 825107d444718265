//! What the nodes of a brain's trees did over many matches, and what looks wrong with that.

use hivestate_brain::{Brain, NodeOutline, Outcome, TreeNodeId};

use super::{LeafTime, Moment, Symptom};
use crate::trees::{ancestors, first_copies};

/// What became of one node.
#[derive(Clone, Default)]
pub(super) struct NodeTally {
    /// When it was first ticked, if it ever was.
    pub first_tick: Option<Moment>,
    pub first_failure: Option<Moment>,
    /// When it was first left running.
    pub first_running: Option<Moment>,
    pub starts: u64,
    pub has_succeeded: bool,
    pub was_halted: bool,
    /// At the end of how many ticks it was running, for all agents together. Only leaves count them.
    pub ticks_running: u64,
}

impl NodeTally {
    pub fn note_tick(&mut self, outcome: Outcome, is_start: bool, moment: impl Fn() -> Moment) {
        self.first_tick.get_or_insert_with(&moment);
        self.starts += u64::from(is_start);
        self.has_succeeded |= outcome == Outcome::Succeeded;
        if outcome == Outcome::Failed {
            self.first_failure.get_or_insert_with(&moment);
        }
        if outcome == Outcome::Running {
            self.first_running.get_or_insert_with(&moment);
        }
    }

    pub fn add(&mut self, other: &Self) {
        let earlier = |one: &Option<Moment>, other: &Option<Moment>| one.iter().chain(other).min().cloned();
        self.first_tick = earlier(&self.first_tick, &other.first_tick);
        self.first_failure = earlier(&self.first_failure, &other.first_failure);
        self.first_running = earlier(&self.first_running, &other.first_running);
        self.starts += other.starts;
        self.has_succeeded |= other.has_succeeded;
        self.was_halted |= other.was_halted;
        self.ticks_running += other.ticks_running;
    }
}

/// The leaves that were ever running, the longest first. `tallies` are by node.
pub(super) fn leaf_times(nodes: &[NodeOutline], tallies: &[NodeTally], ticks_alive: u64) -> Vec<LeafTime> {
    let mut times = Vec::new();
    for (node, tally) in nodes.iter().zip(tallies).filter(|(_, tally)| tally.ticks_running > 0) {
        let runs = ancestors(nodes, node).filter(|outer| outer.keyword == "run");
        times.push(LeafTime {
            line: node.line,
            text: node.text.clone(),
            run_from: runs.map(|run| run.line).collect(),
            share: tally.ticks_running as f64 / ticks_alive as f64,
            started: tally.starts,
            at: tally.first_running.clone(),
        });
    }
    times.sort_by(|one, other| other.share.total_cmp(&one.share));
    times
}

/// A leaf of a behaviour is told from its other copies by the `run` that it belongs to.
pub(super) fn name_leaf(nodes: &[NodeOutline], leaf: &NodeOutline) -> String {
    match ancestors(nodes, leaf).find(|outer| outer.keyword == "run") {
        Some(run) => format!("line {}, `{}`, run from line {}", leaf.line, leaf.text, run.line),
        None => format!("line {}, `{}`", leaf.line, leaf.text),
    }
}

/// The nodes that never ran, and then those that never succeeded.
pub(super) fn symptoms(brain: &Brain, nodes: &[NodeOutline], tallies: &[NodeTally]) -> Vec<Symptom> {
    let trees = Trees::new(brain, nodes, tallies);
    let written = || nodes.iter().filter(|node| trees.first_copies[node.id.index()] == node.id);
    let never_ran = written().filter_map(|node| trees.never_ran(node));
    never_ran.chain(written().filter_map(|node| trees.never_succeeded(node))).collect()
}

/// A behaviour may well have a part that only some of its callers need. So each of its lines is judged by all its runs.
struct Trees<'a> {
    brain: &'a Brain,
    nodes: &'a [NodeOutline],
    children: Vec<Vec<TreeNodeId>>,
    first_copies: Vec<TreeNodeId>,
    /// A first copy has the tallies of all its copies.
    totals: Vec<NodeTally>,
}

impl<'a> Trees<'a> {
    fn new(brain: &'a Brain, nodes: &'a [NodeOutline], tallies: &[NodeTally]) -> Self {
        let first_copies = first_copies(brain);
        let mut totals = vec![NodeTally::default(); nodes.len()];
        for (first, tally) in first_copies.iter().zip(tallies) {
            totals[first.index()].add(tally);
        }
        let mut children = vec![Vec::new(); nodes.len()];
        for node in nodes {
            if let Some(parent) = node.parent {
                children[parent.index()].push(node.id);
            }
        }
        Self { brain, nodes, children, first_copies, totals }
    }

    fn total(&self, node: TreeNodeId) -> &NodeTally {
        &self.totals[self.first_copies[node.index()].index()]
    }

    /// It tells only of a node at which ticks stopped short, and not of all that lies beyond.
    fn never_ran(&self, node: &NodeOutline) -> Option<Symptom> {
        if self.total(node.id).first_tick.is_some() {
            return None;
        }
        let symptom = |cause: String, lines, at| Symptom {
            code: "never-ran",
            message: format!("line {} never ran: `{}`; {cause}", node.line, node.text),
            lines,
            count: 0,
            at,
        };
        let Some(parent) = node.parent else {
            let cause = format!("its state, `{}`, was never active", self.brain.state_name(node.state));
            return Some(symptom(cause, vec![node.line], None));
        };
        let siblings = &self.children[parent.index()];
        let place = siblings.binary_search(&node.id).ok()?;
        let parent = &self.nodes[parent.index()];
        let obstacle = if place == 0 { parent } else { &self.nodes[siblings[place - 1].index()] };
        let tally = self.total(obstacle.id);
        let first_tick = tally.first_tick.as_ref()?;
        let mut cause = match (place, parent.keyword) {
            (0, "if") => format!("the guard on line {} was never true", obstacle.line),
            (0, _) => format!("line {} never let it start", obstacle.line),
            (_, "selector" | "committed selector") => {
                format!("line {} comes first, and never failed", obstacle.line)
            }
            _ => format!("line {} comes first, and never succeeded", obstacle.line),
        };
        let mut lines: Vec<_> =
            siblings[place..].iter().map(|later| self.nodes[later.index()].line).collect();
        lines.dedup();
        match &lines[1..] {
            [] => {}
            [line] => cause += &format!(", so line {line} never ran either"),
            [first, .., last] => cause += &format!(", so lines {first} to {last} never ran either"),
        }
        Some(symptom(cause, lines, Some(tally.first_failure.as_ref().unwrap_or(first_tick).clone())))
    }

    /// It tells of leaves and of `timeout`s, since any other node only passes on what its children do.
    fn never_succeeded(&self, node: &NodeOutline) -> Option<Symptom> {
        let tally = self.total(node.id);
        let first_tick = tally.first_tick.as_ref().filter(|_| !tally.has_succeeded)?;
        let has_failed = tally.first_failure.is_some();
        let is_inverted = ancestors(self.nodes, node).any(|outer| outer.keyword == "invert");
        let cause = match node.keyword {
            "check" if !is_inverted => "its guard was never true",
            "do" | "keep" if has_failed && tally.ticks_running == 0 => "an argument was always absent",
            // It is usual for a leaf to be halted by a guard above it, which sees the goal reached first.
            "do" if !tally.was_halted => "its `until` was never true",
            "wait" if !tally.was_halted => "it never stopped waiting",
            "timeout" if has_failed && self.always_runs_out(node) => "its time always ran out",
            _ => return None,
        };
        Some(Symptom {
            code: "never-succeeded",
            message: format!("line {} never succeeded: `{}`; {cause}", node.line, node.text),
            lines: vec![node.line],
            count: 0,
            at: Some(tally.first_failure.as_ref().unwrap_or(first_tick).clone()),
        })
    }

    /// Around a `keep`, running out is just what a `timeout` is for.
    fn always_runs_out(&self, timeout: &NodeOutline) -> bool {
        let children = &self.children[timeout.id.index()];
        children.iter().all(|&child| self.total(child).first_failure.is_none() && !self.has_keep(child))
    }

    fn has_keep(&self, node: TreeNodeId) -> bool {
        self.nodes[node.index()].keyword == "keep"
            || self.children[node.index()].iter().any(|&child| self.has_keep(child))
    }
}
