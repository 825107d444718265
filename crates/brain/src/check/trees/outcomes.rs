//! What can come of ticking a node.

use crate::check::logic::{Formula, Logic};
use crate::{Outcome, TreeNodeId};

/// A success or a failure. Both fields err towards its being possible.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    /// What is true on any tick on which the node ends so.
    pub needs: Formula,
    /// Whether that can be the tick on which it starts.
    pub can_be_at_once: bool,
}

impl Ending {
    pub const NEVER: Self = Self { needs: Formula::FALSE, can_be_at_once: false };
    pub const ANY_TIME: Self = Self { needs: Formula::TRUE, can_be_at_once: true };
    pub const LATER: Self = Self { needs: Formula::TRUE, can_be_at_once: false };

    pub fn when(needs: Formula) -> Self {
        Self { needs, can_be_at_once: needs != Formula::FALSE }
    }

    pub fn is_possible(self) -> bool {
        self.needs != Formula::FALSE
    }

    pub fn and(self, other: Self, logic: &mut Logic) -> Self {
        Self {
            needs: logic.and(self.needs, other.needs),
            can_be_at_once: self.can_be_at_once && other.can_be_at_once,
        }
    }

    pub fn or(self, other: Self, logic: &mut Logic) -> Self {
        Self {
            needs: logic.or(self.needs, other.needs),
            can_be_at_once: self.can_be_at_once || other.can_be_at_once,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Outcomes {
    pub success: Ending,
    pub failure: Ending,
    /// Whether it can be left running.
    pub can_run: bool,
    /// A leaf that keeps it from ever succeeding, if one does.
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    Keep(TreeNodeId),
    /// A `wait` that is no shorter than a `timeout` around it.
    LongWait {
        wait: TreeNodeId,
        timeout: TreeNodeId,
    },
}

impl Outcomes {
    pub fn instant(success: Ending, failure: Ending) -> Self {
        Self { success, failure, can_run: false, obstacle: None }
    }

    pub fn lasting(success: Ending, failure: Ending) -> Self {
        Self { can_run: true, ..Self::instant(success, failure) }
    }

    pub fn ending(&self, outcome: Outcome) -> Ending {
        if outcome == Outcome::Succeeded { self.success } else { self.failure }
    }

    pub fn ending_mut(&mut self, outcome: Outcome) -> &mut Ending {
        if outcome == Outcome::Succeeded { &mut self.success } else { &mut self.failure }
    }
}

/// Failure for success, and success for failure.
pub(super) fn opposite(outcome: Outcome) -> Outcome {
    if outcome == Outcome::Succeeded { Outcome::Failed } else { Outcome::Succeeded }
}
