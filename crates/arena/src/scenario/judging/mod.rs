//! Watches a match for what its scenario expects, and says what happened instead.

mod complaint;
mod conditions;
mod conduct_complaint;
mod events;
mod judge;
mod lives;
mod nodes;
mod order;
mod result_judge;
mod round;
mod states;
mod tick;

pub(super) use round::{FailedRound, Round};
