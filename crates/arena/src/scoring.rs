//! What is measured where minds do not meet.

use std::fmt;

use hivestate_sim::{Forfeit, GameEntry};
use serde::Serialize;

use crate::Series;
use crate::match_result::MatchResult;

/// How minds that do not meet were judged: each played one side on the same seeds, and that side's score counted.
///
/// It displays as in "the score of the side `bees` (pollen brought home)".
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scoring {
    /// The name of that side.
    pub side: &'static str,
    /// What its score counts, if the game says.
    pub meaning: Option<&'static str>,
    /// The minds that the other sides kept throughout.
    pub against: Vec<String>,
    /// How many matches one of those forfeited. The judged mind wins such a match, whatever its score.
    pub forfeits_against: u64,
    /// The first of those forfeits.
    pub fault_against: Option<Forfeit>,
}

impl Scoring {
    pub(crate) fn of(game: &GameEntry, series: &Series, side: usize) -> Self {
        let mut against: Vec<_> = series.setup.brains.iter().map(|mind| mind.name().to_owned()).collect();
        against.remove(side);
        Self {
            side: game.info.sides[side].name,
            meaning: game.info.score_meanings.get(side).copied(),
            against,
            forfeits_against: 0,
            fault_against: None,
        }
    }

    /// Notes a forfeit by another side, if the match had one.
    pub(crate) fn note_match(&mut self, result: &MatchResult) {
        if let Some(forfeit) = result.forfeits.iter().find(|forfeit| forfeit.side != self.side) {
            self.forfeits_against += 1;
            self.fault_against.get_or_insert_with(|| forfeit.clone());
        }
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the score of the side `{}`", self.side)?;
        if let Some(meaning) = self.meaning {
            write!(out, " ({meaning})")?;
        }
        if !self.against.is_empty() {
            write!(out, " against {}", self.against.join(" and "))?;
        }
        Ok(())
    }
}
