//! The time of one beat. The worker has a thread to itself, so there is nobody to take turns with.

use hivestate_workshop::{Budget, Work};

/// Work that nobody is waiting for leaves this many milliseconds of a beat idle.
const SPARE: f64 = 15.0;

/// A budget that lasts until a clock shows a deadline. Both count milliseconds.
pub struct ClockBudget<C> {
    clock: C,
    deadline: f64,
    /// When the work at hand must stop.
    until: f64,
}

impl<C: Fn() -> f64> ClockBudget<C> {
    /// The page's requests wait while a beat lasts, so the deadline should be no later than the next beat.
    pub fn new(clock: C, deadline: f64) -> Self {
        Self { clock, deadline, until: deadline }
    }

    fn has_time(&self) -> bool {
        (self.clock)() < self.until
    }
}

impl<C: Fn() -> f64> Budget for ClockBudget<C> {
    fn begin(&mut self, work: Work) -> bool {
        self.until = if work == Work::Forecasting { self.deadline - SPARE } else { self.deadline };
        match work {
            // A match that is too large for real time must still move, and so must the one beside it.
            Work::RealTime | Work::Comparing | Work::Showing => true,
            _ => self.has_time(),
        }
    }

    fn allows_another_tick(&mut self) -> bool {
        self.has_time()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_granted_at(now: f64, work: Work) -> bool {
        ClockBudget::new(|| now, 33.0).begin(work)
    }

    #[test]
    fn a_late_beat_has_time_for_one_tick_and_no_more() {
        let mut budget = ClockBudget::new(|| 40.0, 33.0);
        assert!(budget.begin(Work::RealTime));
        assert!(!budget.allows_another_tick());
        assert!(!budget.begin(Work::FastForward));
    }

    #[test]
    fn only_work_that_is_awaited_has_the_end_of_a_beat() {
        assert!(is_granted_at(32.0, Work::FastForward));
        assert!(is_granted_at(32.0, Work::Judging));
        assert!(!is_granted_at(32.0, Work::Forecasting));
        assert!(is_granted_at(10.0, Work::Forecasting));
    }
}
