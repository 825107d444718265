//! Who thinks in this round, and with which brain.

use std::sync::Arc;
use std::time::Duration;

use bevy_platform::collections::HashMap;

use crate::library::BoundBrain;

/// When one mind thinks. Its times are in nanoseconds of the game's clock.
#[derive(Default)]
pub(super) struct Pace {
    interval: u64,
    /// There is none until its first turn is set.
    next_turn: Option<u64>,
}

impl Pace {
    pub fn set_interval(&mut self, interval: Duration) {
        let interval = nanoseconds(interval);
        if self.interval != interval {
            *self = Self { interval, next_turn: None };
        }
    }

    /// Says whether its turn has come, and if so sets the next.
    #[inline]
    pub fn take_turn(&mut self, seat: usize, now: u64) -> bool {
        self.interval == 0 || self.take_timed_turn(seat, now)
    }

    #[inline(never)]
    fn take_timed_turn(&mut self, seat: usize, now: u64) -> bool {
        let interval = self.interval;
        let turn = *self.next_turn.get_or_insert_with(|| now.saturating_add(first_wait(seat, interval)));
        if now < turn {
            return false;
        }
        // Turns that were missed are skipped whole, so that minds stay spread out after a long frame.
        self.next_turn = Some((now - (now - turn) % interval).saturating_add(interval));
        true
    }
}

/// Multiples of the golden ratio spread any run of seats evenly over the interval.
fn first_wait(seat: usize, interval: u64) -> u64 {
    let share = (seat as f64 * 0.618_033_988_749_895).fract();
    (interval as f64 * share) as u64
}

pub(super) fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

/// It takes four bytes for a seat, since the pass for each sense reads it again.
#[derive(Default)]
pub(super) struct Turns {
    /// For each seat, a position in `brains`. For a mind that does not think, it is past the end.
    pub by_seat: Vec<u32>,
    /// Whether there is a mind whose turn has not come, or whose brain has not loaded.
    pub is_any_waiting: bool,
    /// The brains that think in this round.
    pub brains: Vec<Arc<BoundBrain>>,
    /// Their positions, by serial number.
    positions: HashMap<u64, u32>,
    /// Neighbours often have the same brain.
    last_position: u32,
}

impl Turns {
    /// Begins a round in which nobody thinks yet.
    pub fn reset(&mut self, seats: usize) {
        self.by_seat.clear();
        self.by_seat.resize(seats, u32::MAX);
        self.is_any_waiting = false;
        self.brains.clear();
        self.positions.clear();
    }

    #[inline]
    pub fn give(&mut self, seat: usize, bound: &Arc<BoundBrain>) {
        if !self.brains.get(self.last_position as usize).is_some_and(|last| Arc::ptr_eq(last, bound)) {
            self.last_position = self.position_of(bound);
        }
        self.by_seat[seat] = self.last_position;
    }

    #[inline(never)]
    fn position_of(&mut self, bound: &Arc<BoundBrain>) -> u32 {
        *self.positions.entry(bound.serial).or_insert_with(|| {
            self.brains.push(bound.clone());
            self.brains.len() as u32 - 1
        })
    }

    /// The brain of a mind, if it thinks in this round.
    #[inline]
    pub fn brain_at(&self, seat: usize) -> Option<&Arc<BoundBrain>> {
        self.brains.get(self.by_seat[seat] as usize)
    }
}
