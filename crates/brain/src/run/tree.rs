//! Ticks and halts behaviour trees.

use super::extras::Standing;
use super::machine::Think;
use super::meter::Meter;
use crate::Outcome::{self, Failed, Running, Succeeded};
use crate::program::{NodeId, NodeKind, Owner, State, TreeNode};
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

#[inline]
fn first_child(node: TreeNodeId) -> TreeNodeId {
    TreeNodeId::new(node.index() + 1)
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
        let node = self.program.tree_node(id);
        let is_start = !nodes[id.index()].is_running();
        if M::IS_WATCHED {
            self.show_node(id);
        }
        let outcome = if self.meter.afford_line(node.line) {
            self.outcome_of(nodes, id, node, is_start)
        } else {
            self.halt_children(nodes, id);
            Failed
        };
        let memory = &mut nodes[id.index()];
        memory.outcome = Some(outcome);
        memory.is_fresh = true;
        if !is_start && outcome != Running && node.kind.owns_its_orders() {
            self.report(Effect::Released { leaf: id });
        }
        self.report_for_free(Effect::Ticked { node: id, outcome, is_start });
        outcome
    }

    #[inline(always)]
    fn outcome_of(&mut self, nodes: &mut Nodes, id: TreeNodeId, node: &TreeNode, is_start: bool) -> Outcome {
        match node.kind {
            NodeKind::Check(guard) => succeed_if(self.test(guard), Failed),
            NodeKind::WaitUntil(guard) => succeed_if(self.test(guard), Running),
            NodeKind::Do { actions } => self.do_leaf(id, actions, Succeeded),
            NodeKind::DoUntil { guard, .. } if self.test(guard) => Succeeded,
            NodeKind::DoUntil { actions, .. } | NodeKind::Keep { actions } => {
                self.do_leaf(id, actions, Running)
            }
            NodeKind::Wait { timer } => self.wait(timer as usize, is_start),
            NodeKind::Sequence => self.sequence(nodes, id),
            NodeKind::CommittedSelector => self.go_on(nodes, id, Failed),
            NodeKind::ReactiveSequence => self.start_over(nodes, id, Succeeded),
            NodeKind::Selector => self.start_over(nodes, id, Failed),
            NodeKind::All => self.all(nodes, id, is_start),
            NodeKind::Race => self.race(nodes, id),
            NodeKind::If(guard) if self.test(guard) => self.sequence(nodes, id),
            NodeKind::If(_) => {
                self.halt_running_child(nodes, id);
                Failed
            }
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
        }
    }

    /// `outcome` is what comes of it unless an argument is absent.
    fn do_leaf(&mut self, id: TreeNodeId, actions: u32, outcome: Outcome) -> Outcome {
        let leaf = if outcome == Running { Some(id) } else { None };
        let owner = Owner { state: self.program.tree_node(id).state, leaf };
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
        self.go_on(nodes, id, Succeeded)
    }

    /// Goes on from the child that was running, for as long as each child has the outcome `passing`.
    fn go_on(&mut self, nodes: &mut Nodes, id: TreeNodeId, passing: Outcome) -> Outcome {
        let from = nodes[id.index()].running_child.unwrap_or(first_child(id));
        let (outcome, _) = self.tick_in_turn(nodes, id, from, passing);
        outcome
    }

    /// The same from the first child. A later child that was running is halted after the new one has been ticked, so
    /// that the end of its orders cannot cancel the new ones.
    fn start_over(&mut self, nodes: &mut Nodes, id: TreeNodeId, passing: Outcome) -> Outcome {
        let was_running = nodes[id.index()].running_child;
        let (outcome, last_ticked) = self.tick_in_turn(nodes, id, first_child(id), passing);
        if let Some(later) = was_running.filter(|&child| child > last_ticked) {
            self.halt(nodes, later);
        }
        outcome
    }

    /// Gives the outcome of the last child that it ticked, and that child.
    #[inline(always)]
    fn tick_in_turn(
        &mut self,
        nodes: &mut Nodes,
        id: TreeNodeId,
        from: TreeNodeId,
        passing: Outcome,
    ) -> (Outcome, TreeNodeId) {
        let end = self.program.tree_node(id).end;
        let mut child = from;
        loop {
            let outcome = self.tick(nodes, child);
            let next = self.program.tree_node(child).end;
            if outcome != passing || next == end {
                nodes[id.index()].running_child = if outcome == Running { Some(child) } else { None };
                return (outcome, child);
            }
            child = next;
        }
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
