//! Which option of a `best` wins.

use super::machine::Think;
use super::meter::Meter;
use crate::program::{Best, BestOption};
use crate::{Effect, Senses};

/// A `best`, and the position of the option that wins it, if any counts.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    best: u32,
    winner: Option<u16>,
}

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// Each option asks in turn, before any rule of the step fires. So the answer is worked out once.
    pub(super) fn winner(&mut self, best: u32) -> Option<u16> {
        if let Some(decision) = self.decision
            && decision.best == best
        {
            return decision.winner;
        }
        let winner = self.highest_option(&self.program.bests[best as usize]);
        self.decision = Some(Decision { best, winner });
        winner
    }

    fn highest_option(&mut self, best: &Best) -> Option<u16> {
        let margin = self.margin(best);
        let mut highest: Option<(f32, u16)> = None;
        for (position, option) in (0..).zip(&best.options) {
            if !self.meter.afford_line(option.line) {
                return None;
            }
            let Some(mut score) = self.score_that_counts(option) else { continue };
            if self.gains_margin(option) {
                score += margin;
            }
            if highest.is_none_or(|(to_beat, _)| score > to_beat) {
                highest = Some((score, position));
            }
        }
        highest.map(|(_, position)| position)
    }

    pub(super) fn margin(&mut self, best: &Best) -> f32 {
        best.margin.and_then(|margin| self.word(margin).number()).unwrap_or(0.0)
    }

    pub(super) fn gains_margin(&self, option: &BestOption) -> bool {
        option.target.is_some_and(|target| self.is_active(target))
    }

    pub(super) fn score_that_counts(&mut self, option: &BestOption) -> Option<f32> {
        if option.condition.is_some_and(|condition| !self.word(condition).is_true()) {
            return None;
        }
        self.word(option.score).number().filter(|&score| score > 0.0)
    }
}
