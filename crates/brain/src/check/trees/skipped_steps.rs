//! A `do … until` that starts just after its own guard was found true, and so never does its actions.
//!
//! That is the usual slip with a sense such as `arrived`, which still speaks of the step before.

use std::collections::BTreeSet;

use crate::check::{Checker, Finding};
use crate::program::NodeKind;
use crate::{Problem, TreeNodeId};

impl Checker<'_> {
    pub(super) fn report_skipped_steps(&mut self) {
        let program = self.program;
        // A behaviour is written out at each `run`, and its lines are reported once.
        let mut reported = BTreeSet::new();
        for parent in (0..program.tree_nodes.len()).map(TreeNodeId::new) {
            if !self.takes_steps(parent) {
                continue;
            }
            for (step, next) in program.children_of_node(parent).zip(program.children_of_node(parent).skip(1))
            {
                let head = &program.notes.nodes[next.index()].head;
                if self.trees.outcomes[next.index()].is_some()
                    && self.is_skipped(step, next)
                    && reported.insert(head.start)
                {
                    let finding = self.describe_skipped(step, next);
                    self.findings.push(finding);
                }
            }
        }
    }

    /// Whether a node ticks each child in the same think in which the one before succeeds, and at no other start.
    fn takes_steps(&self, node: TreeNodeId) -> bool {
        let kind = self.program.tree_node(node).kind;
        !matches!(kind, NodeKind::Selector | NodeKind::CommittedSelector | NodeKind::All | NodeKind::Race)
    }

    /// The leaf that a step starts or ends with, looking into sequences and behaviours.
    fn leaf_at(&self, mut node: TreeNodeId, is_end: bool) -> TreeNodeId {
        while let NodeKind::Sequence = self.program.tree_node(node).kind {
            let mut children = self.program.children_of_node(node);
            let Some(child) = (if is_end { children.last() } else { children.next() }) else { break };
            node = child;
        }
        node
    }

    /// These leaves succeed without doing anything, so nothing can change the guard between the two tests.
    fn is_skipped(&self, step: TreeNodeId, next: TreeNodeId) -> bool {
        let earlier = self.leaf_at(step, true);
        let later = self.leaf_at(next, false);
        let kind = |node| self.program.tree_node(node).kind;
        let shape = |node: TreeNodeId| {
            let guard = self.program.notes.nodes[node.index()].guard.as_ref()?;
            Some(self.translator.facts(guard.node).shape)
        };
        matches!(kind(earlier), NodeKind::DoUntil { .. } | NodeKind::WaitUntil(_) | NodeKind::Check(_))
            && matches!(kind(later), NodeKind::DoUntil { .. })
            && shape(earlier).is_some()
            && shape(earlier) == shape(later)
    }

    fn describe_skipped(&self, step: TreeNodeId, next: TreeNodeId) -> Finding {
        let notes = &self.program.notes.nodes;
        let message = format!(
            "this step's `until` is true as soon as it starts, since the step on line {} has just ended on the same guard",
            self.line_of(step)
        );
        let help = "senses stay the same throughout a think, so test for this step's own goal, as in `until distance(PLACE) < 1`";
        Finding {
            code: "skipped-step",
            problem: Problem::new(&notes[next.index()].head, message).help(help),
            related: vec![(notes[step.index()].head.clone(), "this comes first")],
        }
    }
}
