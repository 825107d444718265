//! The option that lifts the budget on a brain's work.

use clap::Args;
use hivestate_brain::limits::THINK_BUDGET;

#[derive(Args, Clone, Copy, Default)]
pub struct BudgetOption {
    /// Let a brain do any amount of work in a think, where it would otherwise forfeit
    #[arg(long)]
    no_budget: bool,
}

impl BudgetOption {
    /// What a brain may take for one think.
    pub fn operations(self) -> Option<u64> {
        if self.no_budget { None } else { Some(THINK_BUDGET) }
    }

    /// As it was given, to pass on to another command.
    pub fn spelled(self) -> &'static [&'static str] {
        if self.no_budget { &["--no-budget"] } else { &[] }
    }
}
