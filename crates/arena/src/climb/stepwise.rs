//! A climb that its caller advances.

use hivestate_sim::InputError;

use super::Climb;
use crate::Comparing;

/// A [`Climb`] that is played a few ticks at a time, on the caller's thread. It ends with the same rungs.
pub struct Climbing {
    climb: Climb,
    /// The comparison with the rung under way. There is none once the climb is over.
    comparing: Option<Comparing>,
}

impl Climbing {
    /// Goes on from the lowest rung that the climb has not played.
    pub fn new(mut climb: Climb) -> Self {
        let comparing = climb.begin_rung().map(Comparing::with_judge);
        Self { climb, comparing }
    }

    /// Plays at most this many ticks of one rung, and says how many it played. An error ends the climb.
    pub fn advance(&mut self, ticks: u32) -> Result<u32, InputError> {
        let Some(comparing) = &mut self.comparing else { return Ok(0) };
        let played = comparing.advance(ticks);
        if played.is_err() {
            self.comparing = None;
        } else if comparing.is_done() {
            self.climb.finish_rung(comparing.judge());
            self.comparing = self.climb.begin_rung().map(Comparing::with_judge);
        }
        played
    }

    /// The comparison with the lowest rung that is not played yet. There is none once the climb is over.
    pub fn under_way(&self) -> Option<&Comparing> {
        self.comparing.as_ref()
    }

    /// The climb, with the rungs that have been played so far.
    pub fn climb(&self) -> &Climb {
        &self.climb
    }
}
