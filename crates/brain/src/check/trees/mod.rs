//! Which nodes of the trees can be ticked, and what can come of them.
//!
//! A tick visits nodes in the order in which they are written, and so does this. It carries down what must be true on a
//! tick that reaches each node (`premises`), and brings back what its success and its failure need (`outcomes`). A node
//! that was left running goes on in a later think, so then only the guards that are tested again still hold.

mod composites;
mod dead_nodes;
mod nodes;
mod outcomes;
mod premises;
mod restarts;
mod skipped_steps;

use super::Checker;
use super::logic::Formula;
use super::translate::{Moment, Standing};
use crate::program::Program;
use crate::{Outcome, StateId, TreeNodeId};
use dead_nodes::DeadNode;
use outcomes::Outcomes;
use premises::{Premises, Reason};
use restarts::Restart;

/// What has been learnt of the trees.
pub(super) struct TreeFacts {
    /// For each node whose name is asked about, that name's position in [`Program::asked_nodes`].
    asked_name: Vec<Option<usize>>,
    /// By asked name, then by outcome: whether a node of that name can have it.
    can_stand: Vec<[bool; 3]>,
    /// It is `None` for a node that no tick reaches.
    outcomes: Vec<Option<Outcomes>>,
    dead_nodes: Vec<DeadNode>,
    restarts: Vec<Restart>,
}

impl TreeFacts {
    pub fn new(program: &Program) -> Self {
        let mut asked_name = vec![None; program.tree_nodes.len()];
        for (position, name) in program.asked_nodes.iter().enumerate() {
            for node in &name.nodes {
                asked_name[node.index()] = Some(position);
            }
        }
        Self {
            asked_name,
            can_stand: vec![[false; 3]; program.asked_nodes.len()],
            outcomes: vec![None; program.tree_nodes.len()],
            dead_nodes: Vec::new(),
            restarts: Vec::new(),
        }
    }
}

impl Checker<'_> {
    /// For a state that can be entered. It says whether the state has any such nodes.
    pub(super) fn find_outcomes_of_asked_nodes(&mut self, state: StateId) -> bool {
        let program = self.program;
        let mut has_asked_nodes = false;
        for tree in &program.state(state).trees {
            let nodes = tree.root.index()..program.tree_node(tree.root).end.index();
            if self.trees.asked_name[nodes].iter().any(Option::is_some) {
                // It is not yet known what never happens.
                self.visit_tree(tree.root, &Premises::default());
                has_asked_nodes = true;
            }
        }
        has_asked_nodes
    }

    /// The questions about named nodes whose answer is never yes, in the states that are known to be reachable.
    pub(super) fn impossible_standings(&self) -> impl Iterator<Item = Standing> {
        let standings = self.translator.standings.iter().copied();
        standings.filter(|standing| !self.trees.can_stand[standing.name][standing.outcome as usize])
    }

    pub(super) fn find_mistakes_in_trees(&mut self) {
        let program = self.program;
        if program.tree_nodes.is_empty() {
            return;
        }
        self.trees.outcomes.fill(None);
        self.trees.dead_nodes.clear();
        self.trees.restarts.clear();
        let mut premises = Premises::default();
        for formula in self.what_never_happens(Moment::Now) {
            premises.add_lasting(formula, Reason::NeverHappens);
        }
        for (index, state) in program.states.iter().enumerate() {
            if self.is_reachable[index] {
                for tree in &state.trees {
                    self.visit_tree(tree.root, &premises);
                }
            }
        }
        self.report_dead_nodes();
        self.report_restarts();
        self.report_skipped_steps();
    }

    fn visit_tree(&mut self, root: TreeNodeId, premises: &Premises) {
        let mut premises = premises.clone();
        let state = self.program.tree_node(root).state;
        premises.add_lasting(self.translator.active(state, Moment::Now), Reason::State);
        self.visit(root, &premises);
        self.translator.forget_sets();
    }

    /// For a node that a tick can reach.
    fn visit(&mut self, node: TreeNodeId, premises: &Premises) -> Outcomes {
        let mut outcomes = self.outcomes_of(node, premises);
        if outcomes.success.is_possible() {
            outcomes.obstacle = None;
        }
        self.trees.outcomes[node.index()] = Some(outcomes);
        if let Some(name) = self.trees.asked_name[node.index()] {
            self.trees.can_stand[name][Outcome::Running as usize] |= outcomes.can_run;
            for outcome in [Outcome::Succeeded, Outcome::Failed] {
                self.trees.can_stand[name][outcome as usize] |= self.can_end(premises, &outcomes, outcome);
            }
        }
        outcomes
    }

    /// Whether a node that starts on these premises can ever end so.
    fn can_end(&mut self, premises: &Premises, outcomes: &Outcomes, outcome: Outcome) -> bool {
        let mut premises = premises.clone();
        if outcomes.can_run {
            premises.let_time_pass();
        }
        self.allows(&premises, outcomes.ending(outcome).needs)
    }

    /// A guard that is just `none` has no note, and is false.
    fn guard_of(&mut self, node: TreeNodeId) -> Formula {
        match &self.program.notes.nodes[node.index()].guard {
            Some(guard) => self.translator.truth(guard.node, Moment::Now),
            None => Formula::FALSE,
        }
    }

    fn line_of(&self, node: TreeNodeId) -> u32 {
        self.program.tree_node(node).line
    }
}
