//! Limits how often something may happen, while allowing a burst.

use std::time::{Duration, Instant};

/// A longer silence earns no more than this one.
const LONGEST_STALL: Duration = Duration::from_secs(120);

pub struct Throttle {
    per_second: f32,
    burst: f32,
    credit: f32,
    checked: Instant,
}

impl Throttle {
    pub fn new(per_second: f32, burst: f32) -> Self {
        Self { per_second, burst, credit: burst, checked: Instant::now() }
    }

    /// Like [`allows`](Self::allows), for messages that a stalled network may hold back and then deliver all at once.
    /// What could have come during a silence is allowed after it, on top of the burst.
    pub fn allows_late(&mut self) -> bool {
        let silence = self.checked.elapsed().min(LONGEST_STALL);
        self.credit = self.credit.max(silence.as_secs_f32() * self.per_second);
        self.allows()
    }

    pub fn allows(&mut self) -> bool {
        let now = Instant::now();
        let waited = (now - self.checked).as_secs_f32();
        self.checked = now;
        if self.credit < self.burst {
            self.credit = (self.credit + waited * self.per_second).min(self.burst);
        }
        let has_credit = self.credit >= 1.0;
        if has_credit {
            self.credit -= 1.0;
        }
        has_credit
    }
}
