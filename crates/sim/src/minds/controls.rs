//! A person's input.

use hivestate_nav::Point;
use serde::{Deserialize, Serialize};

/// What a person is pressing. The game's [`pilot`](crate::Game::pilot) gives it a meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct Controls {
    /// The direction to go in, on the ground.
    pub heading: Point,
    /// One bit for each button that is down.
    pub held: u32,
    /// One bit for each button that went down since the last think.
    pub pressed: u32,
}

impl Controls {
    /// Whether a button is down, or was tapped too quickly to be seen down.
    pub fn is_held(&self, button: u32) -> bool {
        (self.held | self.pressed) >> button & 1 == 1
    }

    /// Whether a button went down since the last think.
    pub fn was_pressed(&self, button: u32) -> bool {
        self.pressed >> button & 1 == 1
    }

    /// Takes in newer input without losing a tap that no think has seen yet.
    pub fn update(&mut self, newer: Self) {
        *self = Self { pressed: self.pressed | newer.pressed, ..newer };
    }

    /// The input for one think. Taps count once.
    pub(crate) fn take(&mut self) -> Self {
        let taken = *self;
        self.pressed = 0;
        taken
    }
}
