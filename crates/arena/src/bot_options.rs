//! What bots are held to.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What bots are held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct BotOptions {
    /// With none, a bot is awaited for ever, as one in a debugger must be.
    pub limits: Option<TimeLimits>,
    /// With this, bots run in a sandbox and may use so many MiB of memory.
    pub sandbox: Option<u32>,
}

/// The time that a bot may take, by the wall clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct TimeLimits {
    /// From its launch until it is ready.
    pub start: Duration,
    /// For each think.
    pub think: Duration,
    /// For all that its thinks take beyond that, in one match.
    pub bank: Duration,
}

impl Default for BotOptions {
    fn default() -> Self {
        Self { limits: Some(TimeLimits::default()), sandbox: None }
    }
}

impl Default for TimeLimits {
    fn default() -> Self {
        Self {
            start: Duration::from_secs(10),
            think: Duration::from_millis(30),
            bank: Duration::from_secs(5),
        }
    }
}
