//! Holds a recording against a fresh simulation.

use super::Recording;
use crate::{GameEntry, InputError, Ticks};

/// How a fresh simulation compares with a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verification {
    /// Every recorded tick is the same.
    Same,
    /// This is the first tick that differs.
    Differs(Ticks),
    /// The frames from this tick on are damaged.
    Damaged(Ticks),
    /// It was made under another version of the rules, and cannot be simulated.
    OtherRules,
}

impl Recording {
    /// Simulates it afresh, and compares the two tick by tick.
    pub fn verify(&self, game: &GameEntry) -> Result<Verification, InputError> {
        if !self.has_rules_of(&game.info) {
            return Ok(Verification::OtherRules);
        }
        let chunks = &self.index.chunks;
        let mut playing = game.start(&self.setup)?;
        let mut inputs = (0..chunks.len()).flat_map(|chunk| self.inputs(chunk)).peekable();
        for tick in (0..=self.end().0).map(Ticks) {
            if tick > Ticks(0) {
                playing.tick();
                if playing.now() != tick || !self.agrees_with(&*playing) {
                    return Ok(Verification::Differs(tick));
                }
            }
            while let Some((_, input)) = inputs.next_if(|(due, _)| *due == tick) {
                playing.apply(&input)?;
            }
        }
        if self.ends_otherwise_than(&*playing) {
            return Ok(Verification::Differs(self.end()));
        }
        let damaged = (0..chunks.len()).find(|&chunk| self.frames(chunk).is_none());
        match damaged {
            Some(chunk) => Ok(Verification::Damaged(chunks[chunk].first)),
            None => Ok(Verification::Same),
        }
    }
}
