//! A round of thinks.
//!
//! Machines are kept side by side in the [`Roster`], and not in components. So they can think in parallel while they
//! read any part of the world, and what they do comes out in the order of their seats however many threads there are.

mod agent;
mod batch;
mod complaints;
mod orders;
mod outbox;
mod perception;
mod post;
mod roster;
mod round;
mod sensed;
mod tap;
mod turns;

pub(crate) use outbox::{Call, Deed};
pub(crate) use post::{SentByGame, keep_for_next_round};
pub(crate) use roster::{Roster, Row, Seat, Turnover, seat_minds};
#[cfg(feature = "record")]
pub(crate) use round::is_paused;
pub(crate) use round::run_round;
