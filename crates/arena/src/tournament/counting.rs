//! The score that each match counts as, where the entries do not meet.
//!
//! A forfeit ends a match early, which in some games gives a fine score. So the scores of such matches are never used.

use hivestate_sim::InputError;

use super::{FinishedMatch, Tournament};
use crate::match_result::Outcome;

/// A forfeit counts as this much less than the lowest score, so that it is worse than any way of playing.
const COST_OF_A_FORFEIT: f64 = 1.0;

/// What the matches that nobody forfeited give to those that somebody did.
#[derive(Clone, Debug, Default)]
pub(super) struct Counting {
    lowest: Option<f64>,
    highest: Option<f64>,
    highest_by_round: Vec<Option<f64>>,
    /// For each entry, whether there is a match that it did not forfeit.
    has_played: Vec<bool>,
}

impl Counting {
    pub fn of(tournament: &Tournament) -> Result<Self, InputError> {
        let mut counting = Self {
            highest_by_round: vec![None; tournament.rounds() as usize],
            has_played: vec![false; tournament.entrants.len()],
            ..Self::default()
        };
        for finished in tournament.pairs().flat_map(|pair| tournament.results(pair)) {
            counting.note(&finished?);
        }
        Ok(counting)
    }

    fn note(&mut self, FinishedMatch { fixture, result, .. }: &FinishedMatch) {
        if result.outcome_for(0) != Outcome::Lost {
            self.has_played[fixture.entries[0]] = true;
        }
        if result.forfeits.is_empty() {
            let score = result.scores[0];
            self.lowest = Some(self.lowest.unwrap_or(score).min(score));
            self.highest = Some(self.highest.unwrap_or(score).max(score));
            let highest_of_round = &mut self.highest_by_round[fixture.round as usize];
            *highest_of_round = Some(highest_of_round.unwrap_or(score).max(score));
        }
    }

    /// There is none for an entry that forfeited every match, and none for anybody if every match had a forfeit.
    pub fn score(&self, FinishedMatch { fixture, result, .. }: &FinishedMatch) -> Option<f64> {
        match result.outcome_for(0) {
            Outcome::Drawn => Some(result.scores[0]),
            Outcome::Won => self.highest_by_round[fixture.round as usize].or(self.highest),
            Outcome::Lost if self.has_played[fixture.entries[0]] => Some(self.lowest? - COST_OF_A_FORFEIT),
            Outcome::Lost => None,
        }
    }
}
