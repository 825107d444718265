//! What can come of ticking children in turn, or all at once. It mirrors `run/tree.rs`.
//!
//! A selector is a sequence with success and failure swapped. `passing` is the outcome on which it goes to the next child.

use super::dead_nodes::DeadNode;
use super::outcomes::{Ending, Outcomes, opposite};
use super::premises::{Premises, Reason};
use super::restarts::EarlierChildren;
use crate::check::Checker;
use crate::check::logic::{Formula, Logic};
use crate::program::NodeKind;
use crate::{Outcome, TreeNodeId};

/// What can come of the children so far, which are ticked in turn.
struct Progress {
    passing: Outcome,
    outcomes: Outcomes,
}

impl Progress {
    fn new(passing: Outcome) -> Self {
        let mut outcomes = Outcomes::instant(Ending::NEVER, Ending::NEVER);
        *outcomes.ending_mut(passing) = Ending::ANY_TIME;
        Self { passing, outcomes }
    }

    fn passed(&mut self) -> &mut Ending {
        self.outcomes.ending_mut(self.passing)
    }

    /// That the earlier children passed is left out of what stopping needs, so that the formulas stay small.
    fn add(&mut self, child: &Outcomes, logic: &mut Logic) {
        let mut stops = child.ending(opposite(self.passing));
        stops.can_be_at_once &= self.passed().can_be_at_once;
        let stopped = self.outcomes.ending_mut(opposite(self.passing));
        *stopped = stopped.or(stops, logic);
        *self.passed() = self.passed().and(child.ending(self.passing), logic);
        self.outcomes.can_run |= child.can_run;
        self.outcomes.obstacle = self.outcomes.obstacle.or(child.obstacle);
    }
}

impl Checker<'_> {
    /// For a node that goes on from the child that was running.
    pub(super) fn go_on(&mut self, node: TreeNodeId, mut premises: Premises, passing: Outcome) -> Outcomes {
        let mut progress = Progress::new(passing);
        for child in self.program.children_of_node(node) {
            let Some(outcomes) = self.visit_if_reached(child, &premises) else {
                *progress.passed() = Ending::NEVER;
                break;
            };
            if outcomes.can_run {
                premises.let_time_pass();
                progress.passed().needs = Formula::TRUE;
            }
            premises.add_for_the_start(outcomes.ending(passing).needs, Reason::Ends(child, passing));
            progress.add(&outcomes, &mut self.translator.logic);
        }
        progress.outcomes
    }

    /// For a node that starts from its first child on every tick.
    pub(super) fn start_over(
        &mut self,
        node: TreeNodeId,
        mut premises: Premises,
        passing: Outcome,
    ) -> Outcomes {
        if self.may_last(node) {
            premises.let_time_pass();
        }
        let mut progress = Progress::new(passing);
        let mut earlier = EarlierChildren::default();
        for child in self.program.children_of_node(node) {
            let Some(mut outcomes) = self.visit_if_reached(child, &premises) else {
                *progress.passed() = Ending::NEVER;
                break;
            };
            let never_gets_a_second_tick = earlier.has_slow_one();
            self.look_for_restart(child, &outcomes, passing, &premises, &mut earlier);
            if never_gets_a_second_tick && !outcomes.ending(passing).can_be_at_once {
                *outcomes.ending_mut(passing) = Ending::NEVER;
            }
            premises.add_lasting(outcomes.ending(passing).needs, Reason::Ends(child, passing));
            progress.add(&outcomes, &mut self.translator.logic);
        }
        progress.outcomes
    }

    pub(super) fn all(&mut self, node: TreeNodeId, premises: &Premises) -> Outcomes {
        let mut all = Outcomes::instant(Ending::ANY_TIME, Ending::NEVER);
        let mut can_each_succeed = true;
        for child in self.program.children_of_node(node) {
            let outcomes = self.visit(child, premises);
            can_each_succeed &= self.can_end(premises, &outcomes, Outcome::Succeeded);
            all.success = all.success.and(outcomes.success, &mut self.translator.logic);
            all.failure = all.failure.or(outcomes.failure, &mut self.translator.logic);
            all.can_run |= outcomes.can_run;
            all.obstacle = all.obstacle.or(outcomes.obstacle);
        }
        if !can_each_succeed {
            all.success = Ending::NEVER;
        } else if all.can_run {
            // The children may succeed on different ticks.
            all.success.needs = Formula::TRUE;
        }
        all
    }

    pub(super) fn race(&mut self, node: TreeNodeId, premises: &Premises) -> Outcomes {
        let mut race = Outcomes::lasting(Ending::NEVER, Ending::NEVER);
        for child in self.program.children_of_node(node) {
            let outcomes = self.visit(child, premises);
            race.success = race.success.or(outcomes.success, &mut self.translator.logic);
            race.failure = race.failure.or(outcomes.failure, &mut self.translator.logic);
            race.can_run &= outcomes.can_run;
            race.obstacle = race.obstacle.or(outcomes.obstacle);
        }
        race
    }

    fn visit_if_reached(&mut self, node: TreeNodeId, premises: &Premises) -> Option<Outcomes> {
        let Some(reasons) = self.reasons_against(premises, Formula::TRUE) else {
            return Some(self.visit(node, premises));
        };
        self.trees.dead_nodes.push(DeadNode { node, reasons });
        None
    }

    /// Whether anything inside a node is of a kind that can be left running.
    fn may_last(&self, node: TreeNodeId) -> bool {
        let inside = &self.program.tree_nodes[node.index()..self.program.tree_node(node).end.index()];
        inside.iter().any(|inner| match inner.kind {
            NodeKind::Check(_) | NodeKind::Do { .. } => false,
            NodeKind::Repeat(_) | NodeKind::Retry(_) => true,
            kind => kind.is_leaf(),
        })
    }
}
