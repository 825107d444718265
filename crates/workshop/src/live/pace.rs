//! How fast a match goes.

use std::ops::RangeInclusive;

const SPEEDS: RangeInclusive<f32> = 0.1..=32.0;
/// Those that Slower and Faster step along.
const USUAL_SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

/// Whether a match is paused, its speed, and how many ticks are due. At a speed of 1, one tick is due on each beat.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Pace {
    is_paused: bool,
    speed: f32,
    /// The ticks that are due and not yet played. At a low speed it is a fraction.
    owed: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { is_paused: false, speed: 1.0, owed: 0.0 }
    }
}

impl Pace {
    /// Whether somebody has paused it.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Real time is 1.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Pauses, or plays on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Pauses at once, and forgets the ticks that were due.
    pub fn stop(&mut self) {
        self.is_paused = true;
        self.owed = 0.0;
    }

    /// A new match plays, at the speed of the last.
    pub fn restart(&mut self) {
        self.is_paused = false;
        self.owed = 0.0;
    }

    /// Pauses after one more tick.
    pub fn step(&mut self) {
        self.is_paused = true;
        self.owed = self.owed.floor() + 1.0;
    }

    /// A speed beyond the limits is taken as the nearest within them.
    pub fn set_speed(&mut self, speed: f32) {
        if !speed.is_nan() {
            self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end());
        }
    }

    /// Steps along the usual speeds.
    pub fn change_speed(&mut self, steps: i8) {
        let present = USUAL_SPEEDS.partition_point(|&usual| usual < self.speed);
        let wanted = present.saturating_add_signed(steps.into());
        self.speed = USUAL_SPEEDS[wanted.min(USUAL_SPEEDS.len() - 1)];
    }

    /// One beat has passed while the match was running, so more ticks are due.
    pub fn add_beat(&mut self) {
        self.owed += self.speed;
    }

    /// Whether a tick is due.
    pub fn is_tick_due(&self) -> bool {
        self.owed >= 1.0
    }

    /// One of the ticks that were due is being played.
    pub fn count_tick(&mut self) {
        self.owed -= 1.0;
    }

    /// Ends a beat. Time that was lost is not made up for, or the match would race after a hitch.
    /// A step that was asked for is still owed, for as long as the match can go on.
    pub fn end_beat(&mut self, can_go_on: bool) {
        if !self.is_paused || !can_go_on {
            self.owed = self.owed.fract();
        }
    }
}
