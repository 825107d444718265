//! The wall clock, less the time that we were stopped for, as by Ctrl-Z. That is no bot's fault.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// While a bot is awaited, the clock is read far more often than this.
const LONGEST_GAP: Duration = Duration::from_millis(500);

/// The time since it was first read.
#[expect(clippy::disallowed_methods, reason = "a bot's time is real time")]
pub(super) fn now() -> Duration {
    static CLOCK: Mutex<(Option<Instant>, Duration)> = Mutex::new((None, Duration::ZERO));
    let (last_read, time) = &mut *CLOCK.lock().unwrap_or_else(PoisonError::into_inner);
    let now = Instant::now();
    *time +=
        last_read.replace(now).map(|last| now - last).filter(|&gap| gap < LONGEST_GAP).unwrap_or_default();
    *time
}
