//! Ticks and halts behaviour trees.

use super::extras::Standing;
use super::machine::Think;
use super::meter::Meter;
use crate::Outcome::{self, Failed, Running, Succeeded};
use crate::program::{Gate, NodeId, NodeKind, Owner, State, TreeNode};
use crate::{Effect, Senses, StateId, TreeNodeId, limits};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NodeMemory {
    /// What came of its last tick. It has none before its first, or after it is halted.
    pub outcome: Option<Outcome>,
    /// Whether it has been ticked in this think. This is cleared only for the nodes that are asked about.
    pub is_fresh: bool,
    /// The child that is running, unless all its children run at once.
    pub running_child: Option<TreeNodeId>,
    /// The rounds that a `repeat` or a `retry` has still to play.
    pub rounds_left: u16,
}

impl NodeMemory {
    #[inline]
    pub fn is_running(&self) -> bool {
        self.outcome == Some(Running)
    }
}

/// The memory of all nodes. It is taken out of the machine while a tree is ticked, so that each node finds it at once.
type Nodes = [NodeMemory];

/// Where a node's tick starts if one of its children is running.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    FirstChild,
    RunningChild,
}

#[inline]
fn first_child(node: TreeNodeId) -> TreeNodeId {
    TreeNodeId::new(node.index() + 1)
}

#[inline]
fn first_child_past_gate(id: TreeNodeId, node: &TreeNode) -> TreeNodeId {
    let starts_with_gate = matches!(node.gate, Gate::FirstChild { .. });
    TreeNodeId::new(first_child(id).index() + usize::from(starts_with_gate))
}

#[inline]
fn succeed_if(condition: bool, otherwise: Outcome) -> Outcome {
    if condition { Succeeded } else { otherwise }
}

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// Does a state's `do` lines, and ticks each of its trees in its place among them.
    #[inline(never)]
    pub(super) fn perform_with_trees(&mut self, id: StateId, state: &State) {
        let mut nodes = std::mem::take(&mut self.extras().nodes);
        let mut lines_done = 0;
        for tree in &state.trees {
            if lines_done < tree.lines_above {
                self.perform(&state.on_think[lines_done..tree.lines_above], id);
                lines_done = tree.lines_above;
            }
            self.tick(&mut nodes, tree.root);
        }
        if lines_done < state.on_think.len() {
            self.perform(&state.on_think[lines_done..], id);
        }
        self.extras().nodes = nodes;
    }

    #[inline(never)]
    pub(super) fn halt_trees(&mut self, state: &State) {
        let mut nodes = std::mem::take(&mut self.extras().nodes);
        for tree in &state.trees {
            self.halt(&mut nodes, tree.root);
        }
        self.extras().nodes = nodes;
    }

    /// Notes for the next think how the nodes stand that `succeeded`, `failed` and `running` ask about.
    pub(super) fn note_standings(&mut self) {
        for (position, name) in self.program.asked_nodes.iter().enumerate() {
            self.meter.spend(name.nodes.len());
            let extras = self.extras();
            let mut standing = Standing::default();
            for node in &name.nodes {
                let node = &mut extras.nodes[node.index()];
                if let Some(outcome) = node.outcome.filter(|_| node.is_fresh) {
                    standing.add(outcome);
                }
                node.is_fresh = false;
            }
            extras.standings[position] = standing;
        }
    }

    fn tick(&mut self, nodes: &mut Nodes, id: TreeNodeId) -> Outcome {
        self.tick_in_place(nodes, id, self.program.tree_node(id))
    }

    /// This is inlined in the loop over a node's children, so a child that fails at its gate costs no call.
    #[inline(always)]
    fn tick_in_place(&mut self, nodes: &mut Nodes, id: TreeNodeId, node: &TreeNode) -> Outcome {
        let is_start = !nodes[id.index()].is_running();
        let outcome = if self.turn_to(id, node.line) && self.passes_gate(nodes, id, node) {
            self.outcome_past_gate(nodes, id, node, is_start)
        } else {
            if !is_start {
                self.halt_children(nodes, id);
            }
            Failed
        };
        if !is_start && outcome != Running && node.kind.owns_its_orders() {
            self.report(Effect::Released { leaf: id });
        }
        let memory = &mut nodes[id.index()];
        memory.outcome = Some(outcome);
        memory.is_fresh = true;
        self.report_for_free(Effect::Ticked { node: id, outcome, is_start });
        outcome
    }

    /// Begins a node's tick, and says whether the budget allows it.
    #[inline(always)]
    fn turn_to(&mut self, id: TreeNodeId, line: u32) -> bool {
        if M::IS_WATCHED {
            self.show_node(id);
        }
        self.meter.afford_line(line)
    }

    #[inline(always)]
    fn passes_gate(&mut self, nodes: &Nodes, id: TreeNodeId, node: &TreeNode) -> bool {
        match node.gate {
            Gate::Open => true,
            Gate::Own(guard) => self.test(guard),
            Gate::FirstChild { guard, line } => {
                // A plain sequence that goes on from a later child has its `check` behind it.
                if matches!(node.kind, NodeKind::Sequence) && nodes[id.index()].running_child.is_some() {
                    return true;
                }
                // Nothing reads the memory of a `check` in a sequence, so it is only reported.
                let check = first_child(id);
                let passes = self.turn_to(check, line) && self.test(guard);
                let outcome = succeed_if(passes, Failed);
                self.report_for_free(Effect::Ticked { node: check, outcome, is_start: true });
                passes
            }
        }
    }

    #[inline(always)]
    fn outcome_past_gate(
        &mut self,
        nodes: &mut Nodes,
        id: TreeNodeId,
        node: &TreeNode,
        is_start: bool,
    ) -> Outcome {
        match node.kind {
            NodeKind::Sequence | NodeKind::If(_) => self.sequence(nodes, id),
            NodeKind::CommittedSelector => self.tick_in_turn(nodes, id, Start::RunningChild, Failed),
            NodeKind::ReactiveSequence => self.tick_in_turn(nodes, id, Start::FirstChild, Succeeded),
            NodeKind::Selector => self.tick_in_turn(nodes, id, Start::FirstChild, Failed),
            NodeKind::Check(_) => Succeeded,
            NodeKind::Do { actions } => self.do_leaf(id, node, actions, Succeeded),
            NodeKind::DoUntil { guard, .. } if self.test(guard) => Succeeded,
            NodeKind::DoUntil { actions, .. } | NodeKind::Keep { actions } => {
                self.do_leaf(id, node, actions, Running)
            }
            _ => self.rarer_outcome(nodes, id, is_start),
        }
    }

    /// These are kept apart, so that the loop over a node's children stays small.
    #[inline(never)]
    fn rarer_outcome(&mut self, nodes: &mut Nodes, id: TreeNodeId, is_start: bool) -> Outcome {
        match self.program.tree_node(id).kind {
            NodeKind::WaitUntil(guard) => succeed_if(self.test(guard), Running),
            NodeKind::Wait { timer } => self.wait(timer as usize, is_start),
            NodeKind::All => self.all(nodes, id, is_start),
            NodeKind::Race => self.race(nodes, id),
            NodeKind::Invert => match self.sequence(nodes, id) {
                Succeeded => Failed,
                Failed => Succeeded,
                Running => Running,
            },
            NodeKind::Try => succeed_if(self.sequence(nodes, id) != Running, Running),
            NodeKind::Repeat(count) => self.rounds(nodes, id, count, Succeeded),
            NodeKind::Retry(count) => self.rounds(nodes, id, count, Failed),
            NodeKind::Timeout { timer } => self.timeout(nodes, id, timer as usize, is_start),
            NodeKind::Cooldown { timer } => self.cooldown(nodes, id, timer as usize),
            _ => unreachable!("`outcome_past_gate` ticks the usual kinds"),
        }
    }

    /// `outcome` is what comes of it unless an argument is absent.
    fn do_leaf(&mut self, id: TreeNodeId, node: &TreeNode, actions: u32, outcome: Outcome) -> Outcome {
        let leaf = if outcome == Running { Some(id) } else { None };
        let owner = Owner { state: node.state, leaf };
        let Err(absent) = self.do_all_or_none(&self.program.leaf_actions[actions as usize], owner) else {
            return outcome;
        };
        if let Some(witness) = self.meter.witness() {
            witness.absent_arguments.insert(id, absent);
        }
        Failed
    }

    fn wait(&mut self, timer: usize, is_start: bool) -> Outcome {
        if is_start {
            self.start_timer(timer);
        }
        let has_duration = self.memory.deadlines[timer].is_finite();
        if has_duration { succeed_if(self.has_run_its_time(timer), Running) } else { Failed }
    }

    #[inline]
    fn has_run_its_time(&self, timer: usize) -> bool {
        self.memory.now >= self.memory.deadlines[timer]
    }

    #[inline]
    fn sequence(&mut self, nodes: &mut Nodes, id: TreeNodeId) -> Outcome {
        self.tick_in_turn(nodes, id, Start::RunningChild, Succeeded)
    }

    /// Ticks a node's children for as long as each has the outcome `passing`, and gives the outcome of the last.
    #[inline(never)]
    fn tick_in_turn(&mut self, nodes: &mut Nodes, id: TreeNodeId, start: Start, passing: Outcome) -> Outcome {
        let tree_nodes = &self.program.tree_nodes[..];
        let node = &tree_nodes[id.index()];
        let was_running = nodes[id.index()].running_child;
        let mut child = match was_running {
            Some(child) if start == Start::RunningChild => child,
            _ => first_child_past_gate(id, node),
        };
        let outcome = loop {
            let child_node = &tree_nodes[child.index()];
            let outcome = self.tick_in_place(nodes, child, child_node);
            if outcome != passing || child_node.end == node.end {
                break outcome;
            }
            child = child_node.end;
        };
        nodes[id.index()].running_child = if outcome == Running { Some(child) } else { None };
        // It is halted after the new child has been ticked, so that the end of its orders cannot cancel the new ones.
        if let Some(later) = was_running.filter(|&running| running > child) {
            self.halt(nodes, later);
        }
        outcome
    }

    fn all(&mut self, nodes: &mut Nodes, id: TreeNodeId, is_start: bool) -> Outcome {
        let mut has_failure = false;
        let mut is_done = true;
        for child in self.program.children_of_node(id) {
            if is_start || nodes[child.index()].outcome != Some(Succeeded) {
                let outcome = self.tick(nodes, child);
                has_failure |= outcome == Failed;
                is_done &= outcome == Succeeded;
            } else {
                self.meter.spend(1);
            }
        }
        if has_failure {
            self.halt_children(nodes, id);
            return Failed;
        }
        succeed_if(is_done, Running)
    }

    fn race(&mut self, nodes: &mut Nodes, id: TreeNodeId) -> Outcome {
        let mut result = Running;
        for child in self.program.children_of_node(id) {
            let outcome = self.tick(nodes, child);
            if outcome != Running && result != Failed {
                result = outcome;
            }
        }
        if result != Running {
            self.halt_children(nodes, id);
        }
        result
    }

    /// Plays a round a tick at most, until `count` of them have ended in `counted`. The count is read at the start.
    fn rounds(&mut self, nodes: &mut Nodes, id: TreeNodeId, count: NodeId, counted: Outcome) -> Outcome {
        if !nodes[id.index()].is_running() {
            let Some(count) = self.word(count).number() else { return Failed };
            nodes[id.index()].rounds_left = (count as u16).min(limits::ROUNDS);
        }
        if nodes[id.index()].rounds_left == 0 {
            return counted;
        }
        let outcome = self.sequence(nodes, id);
        if outcome != counted {
            return outcome;
        }
        let rounds_left = &mut nodes[id.index()].rounds_left;
        *rounds_left -= 1;
        if *rounds_left == 0 { counted } else { Running }
    }

    fn timeout(&mut self, nodes: &mut Nodes, id: TreeNodeId, timer: usize, is_start: bool) -> Outcome {
        if is_start {
            self.start_timer(timer);
        }
        if self.has_run_its_time(timer) {
            self.halt_running_child(nodes, id);
            return Failed;
        }
        self.sequence(nodes, id)
    }

    fn cooldown(&mut self, nodes: &mut Nodes, id: TreeNodeId, timer: usize) -> Outcome {
        let has_been_started = self.memory.deadlines[timer].is_finite();
        if has_been_started && !self.has_run_its_time(timer) {
            return Failed;
        }
        let outcome = self.sequence(nodes, id);
        if outcome == Succeeded {
            self.start_timer(timer);
        }
        outcome
    }

    /// It is finished even past the budget, so that no node runs inside one that does not.
    fn halt(&mut self, nodes: &mut Nodes, id: TreeNodeId) {
        self.meter.spend(1);
        if !nodes[id.index()].is_running() {
            return;
        }
        self.halt_children(nodes, id);
        nodes[id.index()].outcome = None;
        if self.program.tree_node(id).kind.owns_its_orders() {
            self.report(Effect::Released { leaf: id });
        }
        self.report_for_free(Effect::Halted { node: id });
    }

    fn halt_children(&mut self, nodes: &mut Nodes, id: TreeNodeId) {
        if let NodeKind::All | NodeKind::Race = self.program.tree_node(id).kind {
            for child in self.program.children_of_node(id) {
                self.halt(nodes, child);
            }
        } else {
            self.halt_running_child(nodes, id);
        }
    }

    #[inline]
    fn halt_running_child(&mut self, nodes: &mut Nodes, id: TreeNodeId) {
        if let Some(child) = nodes[id.index()].running_child.take() {
            self.halt(nodes, child);
        }
    }
}
