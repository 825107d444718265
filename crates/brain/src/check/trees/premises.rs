//! What must be true on a tick that reaches a node.

use crate::check::Checker;
use crate::check::logic::Formula;
use crate::{Outcome, TreeNodeId};

/// Why a premise must be true.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    /// The tree's state is active.
    State,
    /// Some state is never entered, or some named node never has an outcome.
    NeverHappens,
    /// This `if` or `timeout` lets the tick through.
    Admits(TreeNodeId),
    /// This earlier child has just ended so.
    Ends(TreeNodeId, Outcome),
}

#[derive(Clone, Copy)]
struct Premise {
    formula: Formula,
    reason: Reason,
    /// Whether it is true on each tick that reaches the node, and not only on one that starts it.
    is_lasting: bool,
}

#[derive(Clone, Default)]
pub(super) struct Premises {
    list: Vec<Premise>,
    /// The shortest `timeout` around the node, with its seconds.
    pub timeout: Option<(TreeNodeId, f32)>,
}

impl Premises {
    pub fn add_lasting(&mut self, formula: Formula, reason: Reason) {
        self.add(Premise { formula, reason, is_lasting: true });
    }

    pub fn add_for_the_start(&mut self, formula: Formula, reason: Reason) {
        self.add(Premise { formula, reason, is_lasting: false });
    }

    /// Keeps only what is still true on a later think, when the senses may be any others.
    pub fn let_time_pass(&mut self) {
        self.list.retain(|premise| premise.is_lasting);
    }

    fn add(&mut self, premise: Premise) {
        if premise.formula != Formula::TRUE {
            self.list.push(premise);
        }
    }

    fn formulas(&self) -> Vec<Formula> {
        self.list.iter().map(|premise| premise.formula).collect()
    }
}

impl Checker<'_> {
    /// Whether a formula may be true along with the premises.
    pub(super) fn allows(&mut self, premises: &Premises, formula: Formula) -> bool {
        let mut formulas = premises.formulas();
        formulas.push(formula);
        formula != Formula::FALSE
            && self.solver.conflict_in_series(&self.translator.logic, &formulas).is_none()
    }

    /// If the premises rule a formula out, this gives the reasons for those that do, with none to spare.
    pub(super) fn reasons_against(&mut self, premises: &Premises, formula: Formula) -> Option<Vec<Reason>> {
        if let Some(last) = premises.list.last().filter(|last| last.formula == Formula::FALSE) {
            return Some(vec![last.reason]);
        }
        if self.allows(premises, formula) {
            return None;
        }
        let needed = self.solver.least_conflict(&self.translator.logic, &[formula], &premises.formulas())?;
        Some(needed.into_iter().map(|index| premises.list[index].reason).collect())
    }
}
