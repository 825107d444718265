//! The wall clock, less the time that we were stopped for, as by Ctrl-Z. That is no bot's fault.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// While a bot is awaited, the clock is read far more often than this.
const LONGEST_GAP: Duration = Duration::from_millis(500);

struct Clock {
    last_read: Option<Instant>,
    time: Duration,
}

/// The time since it was first read.
#[expect(clippy::disallowed_methods, reason = "a bot's time is real time")]
pub(super) fn now() -> Duration {
    static CLOCK: Mutex<Clock> = Mutex::new(Clock { last_read: None, time: Duration::ZERO });
    let mut clock = CLOCK.lock().unwrap_or_else(PoisonError::into_inner);
    let now = Instant::now();
    if let Some(last_read) = clock.last_read
        && now - last_read < LONGEST_GAP
    {
        clock.time += now - last_read;
    }
    clock.last_read = Some(now);
    clock.time
}
