//! Identifiers and units.

use serde::{Deserialize, Serialize};

/// An agent. They are numbered from 0 in order of birth, and keep their number when they respawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct AgentId(pub u32);

impl AgentId {
    /// Its place in a list of all agents.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A time since the start of the match, or a length of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct Ticks(pub u32);

impl Ticks {
    /// One second.
    pub const SECOND: Self = Self(30);
    /// The seconds in one tick.
    pub const STEP: f32 = 1.0 / Self::SECOND.0 as f32;

    /// A length of time, rounded up to a tick.
    pub fn from_seconds(seconds: f32) -> Self {
        // 0.3 s is nine ticks, though the nearest f32 is a little more.
        const SLACK: f64 = 1.0 - 1e-7;
        Self((f64::from(seconds) * f64::from(Self::SECOND.0) * SLACK).ceil() as u32)
    }

    /// A time limit that a user gave, or what is wrong with it.
    pub fn limit(seconds: f32) -> Result<Self, String> {
        const LONGEST: f32 = 1e8;
        if !(0.0..=LONGEST).contains(&seconds) {
            return Err(format!("expected a number of seconds from 0 to {LONGEST}"));
        }
        Ok(Self::from_seconds(seconds))
    }

    /// This time in seconds.
    pub fn seconds(self) -> f32 {
        self.0 as f32 / Self::SECOND.0 as f32
    }

    /// This time in minutes and whole seconds, as in `1:05`.
    pub fn clock(self) -> String {
        let seconds = self.0 / Self::SECOND.0;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

impl std::ops::Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// The difference stops at 0.
impl std::ops::Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
