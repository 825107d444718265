//! Limits how often something may happen, while allowing a burst.

use std::time::Instant;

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

    pub fn allows(&mut self) -> bool {
        let waited = std::mem::replace(&mut self.checked, Instant::now()).elapsed().as_secs_f32();
        self.credit = (self.credit + waited * self.per_second).min(self.burst);
        let has_credit = self.credit >= 1.0;
        self.credit -= f32::from(has_credit);
        has_credit
    }
}
