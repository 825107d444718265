//! One room's time in one beat, as turns on the cores.
//!
//! The first tick keeps a match in real time. All after it is fast-forward, which yields to that in any room.

use std::time::{Duration, Instant};

use hivestate_workshop::{Budget, Work};

use super::cores::{CoreShare, Need, Turn};
use crate::rooms::BEAT;

/// Work that nobody is waiting for leaves this much of its turn to other rooms and to the page's requests.
const SPARE: Duration = Duration::from_millis(15);

/// Dropping it ends the beat.
pub struct BeatBudget<'a> {
    cores: &'a mut CoreShare,
    deadline: Instant,
    turn: Option<Turn>,
    /// When the work at hand must stop.
    until: Instant,
    /// When the work at hand began, if it is part of the cost of real time.
    timed_since: Option<Instant>,
    /// What the first tick and the snapshot have taken. There is none in a beat with no tick.
    real_time_cost: Option<Duration>,
}

impl CoreShare {
    pub fn budget_until(&mut self, deadline: Instant) -> BeatBudget<'_> {
        BeatBudget {
            cores: self,
            deadline,
            turn: None,
            until: deadline,
            timed_since: None,
            real_time_cost: None,
        }
    }
}

impl BeatBudget<'_> {
    /// Hands on the turn that it has.
    fn end_work(&mut self) {
        self.turn = None;
        if let Some(began) = self.timed_since.take() {
            *self.real_time_cost.get_or_insert_default() += began.elapsed();
        }
    }

    fn wait_for_turn(&mut self, need: Need) -> bool {
        self.turn = self.cores.wait_for_turn(need, self.deadline);
        if let Some(turn) = &self.turn {
            self.until = turn.until;
        }
        self.turn.is_some()
    }

    fn begin_real_time(&mut self) -> bool {
        if !self.cores.is_cheap(BEAT) && !self.wait_for_turn(Need::RealTime) {
            return false;
        }
        // That is time for one tick, and no more.
        self.until = Instant::now();
        self.timed_since = Some(self.until);
        true
    }
}

impl Budget for BeatBudget<'_> {
    fn begin(&mut self, work: Work) -> bool {
        if work == Work::Forecasting {
            // It has what is left of the turn for comparing.
            self.until -= SPARE;
            return self.turn.is_some();
        }
        self.end_work();
        match work {
            Work::RealTime => self.begin_real_time(),
            Work::FastForward => Instant::now() < self.deadline && self.wait_for_turn(Need::FastForward),
            Work::Showing => {
                if self.real_time_cost.is_some() {
                    self.timed_since = Some(Instant::now());
                }
                true
            }
            _ => self.wait_for_turn(Need::FastForward),
        }
    }

    fn allows_another_tick(&mut self) -> bool {
        Instant::now() < self.until
    }
}

impl Drop for BeatBudget<'_> {
    fn drop(&mut self) {
        self.end_work();
        if let Some(cost) = self.real_time_cost {
            self.cores.note_cost(cost);
        }
    }
}
