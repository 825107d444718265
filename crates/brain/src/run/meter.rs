//! Counts the work of a think, and stops it at a budget. The count is the same on every machine.

use std::fmt;

use super::explain::Witness;

/// What one [`Effect`](crate::Effect) counts for, since the game has to do something about each.
pub(super) const EFFECT_COST: usize = 10;

/// A think was cut short, because it would have taken more operations than it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OverBudget {
    /// How many operations it was allowed.
    pub budget: u64,
    /// The line of the last rule or action that it began, if it got as far as one.
    pub line: Option<u32>,
}

impl fmt::Display for OverBudget {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "it passed the budget of {} operations for one think", self.budget)?;
        match self.line {
            Some(line) => write!(out, ", at line {line}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for OverBudget {}

/// Once it has run out, every expression is absent, every guard is false, and no action is taken.
pub(super) trait Meter {
    /// Whether the think is being explained. If not, all that serves an explanation is compiled out.
    const IS_WATCHED: bool = false;

    /// Who takes notes for the explanation, if there is one.
    #[inline(always)]
    fn witness(&mut self) -> Option<&mut Witness> {
        None
    }

    fn spend(&mut self, operations: usize);

    fn has_run_out(&self) -> bool;

    fn note_line(&mut self, line: u32);

    /// Counts work that is about to be done, and says whether to do it.
    #[inline(always)]
    fn afford(&mut self, operations: usize) -> bool {
        self.spend(operations);
        !self.has_run_out()
    }

    /// Counts the turn of a rule or of a line of actions, and says whether to take it.
    #[inline(always)]
    fn afford_line(&mut self, line: u32) -> bool {
        let is_affordable = self.afford(1);
        if is_affordable {
            self.note_line(line);
        }
        is_affordable
    }
}

/// Counts nothing, so a think with no budget compiles to code with no counting in it.
pub(super) struct Unmetered;

impl Meter for Unmetered {
    #[inline(always)]
    fn spend(&mut self, _: usize) {}

    #[inline(always)]
    fn has_run_out(&self) -> bool {
        false
    }

    #[inline(always)]
    fn note_line(&mut self, _: u32) {}
}

pub(super) struct Budget {
    allowed: u64,
    spent: u64,
    line: Option<u32>,
}

impl Budget {
    #[inline]
    pub fn new(allowed: u64) -> Self {
        Self { allowed, spent: 0, line: None }
    }

    /// How many operations were spent, unless that is too many.
    #[inline]
    pub fn result(&self) -> Result<u64, OverBudget> {
        if self.has_run_out() {
            Err(OverBudget { budget: self.allowed, line: self.line })
        } else {
            Ok(self.spent)
        }
    }
}

impl Meter for Budget {
    #[inline(always)]
    fn spend(&mut self, operations: usize) {
        self.spent += operations as u64;
    }

    #[inline(always)]
    fn has_run_out(&self) -> bool {
        self.spent > self.allowed
    }

    #[inline(always)]
    fn note_line(&mut self, line: u32) {
        self.line = Some(line);
    }
}
