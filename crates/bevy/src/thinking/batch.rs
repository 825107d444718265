//! A run of seats that one thread thinks through.

use super::agent::Agent;
use super::outbox::Outbox;
use super::perception::{Perception, Surroundings};
use crate::library::BoundBrain;

/// The seats in a batch. Fewer would not pay for a task.
pub(super) const SEATS: usize = 256;

/// Which of a batch's minds think.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Those that can do so beside other batches.
    Parallel,
    /// Those whose brains can meet new things. Things are numbered as they are met, and a number can sway `random`, so
    /// it must not depend on a race.
    Alone,
}

impl Pass {
    pub fn of(bound: &BoundBrain) -> Self {
        if bound.meets_things { Self::Alone } else { Self::Parallel }
    }
}

/// Lets the minds of one batch think, if it is their turn.
pub(super) fn think(
    number: usize,
    agents: &mut [Agent],
    pass: Pass,
    around: &Surroundings,
    outbox: &mut Outbox,
) {
    let first_seat = number * SEATS;
    let turns = &around.turns.by_seat[first_seat..][..agents.len()];
    let mut start = 0;
    // Neighbours often have the same brain, which is then looked up once for all of them.
    for run in turns.chunk_by(|one, next| one == next) {
        let brain = run[0] as usize;
        if let Some(bound) = around.turns.brains.get(brain)
            && Pass::of(bound) == pass
        {
            let columns = &around.sensed.columns[brain];
            let mut senses = Perception {
                around,
                table: &bound.table,
                values: &around.sensed.values,
                columns,
                seat: first_seat + start,
            };
            for agent in &mut agents[start..][..run.len()] {
                agent.think(bound, &senses, outbox);
                senses.seat += 1;
            }
        }
        start += run.len();
    }
}
