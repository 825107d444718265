//! Judges what is expected of a match's result: `wins`, `loses`, `scores` and the fields of its outcome.

use hivestate_sim::{AnyMatch, GameInfo, Ranking, Ticks};

use super::complaint::{Complaint, values_in_words};
use super::lives::Moment;
use crate::scenario::expectation::{Operator, ResultClaim};

/// A score is shown from this long before, while it could still be stopped.
const LEAD_UP: Ticks = Ticks(2 * Ticks::SECOND.0);

/// It follows the scores, so that a failure can point at the one that decided the match.
pub(super) struct ResultJudge {
    game: GameInfo,
    /// The side under test.
    side: usize,
    /// For each side, every tick on which its score changed, with the new score. The first is its score at the start.
    scores: Vec<Vec<(Ticks, f64)>>,
}

impl ResultJudge {
    pub fn new(game: GameInfo, side: usize, playing: &dyn AnyMatch) -> Self {
        let scores = (0..game.sides.len()).map(|side| vec![(playing.now(), playing.score(side))]).collect();
        Self { game, side, scores }
    }

    pub fn watch(&mut self, playing: &dyn AnyMatch) {
        for (side, changes) in self.scores.iter_mut().enumerate() {
            let score = playing.score(side);
            if changes.last().is_none_or(|&(_, earlier)| earlier != score) {
                changes.push((playing.now(), score));
            }
        }
    }

    /// What is wrong, once the match is over.
    pub fn complaint(&self, claim: &ResultClaim, playing: &dyn AnyMatch) -> Option<Complaint> {
        let ranking = Ranking::of(&self.game, playing);
        let has_won = ranking.winning_side() == Some(self.side);
        let has_lost = ranking.winner.is_some() && !has_won;
        let score = playing.score(self.side);
        let (words, tick) = match *claim {
            ResultClaim::Wins { is_wanted } if has_won == is_wanted => return None,
            ResultClaim::Loses { is_wanted } if has_lost == is_wanted => return None,
            ResultClaim::Outcome(ref comparisons) => {
                let outcome = playing.summary().outcome;
                if comparisons.shortfall(&outcome, playing) == 0.0 {
                    return None;
                }
                (format!("at the end, {}", values_in_words(&comparisons.values(&outcome, playing))), None)
            }
            ResultClaim::Scores(operator, bound) if operator.allows(score, bound) => return None,
            ResultClaim::Scores(operator, bound) => (
                format!("the score was {}", score_in_words(score)),
                self.when_it_became_too_high(operator, bound),
            ),
            _ => {
                let verdict = if has_won {
                    "it won"
                } else if has_lost {
                    "it lost"
                } else {
                    "it was a draw"
                };
                (format!("{verdict}, with {}", scores_in_words(&ranking)), self.last_score(has_won))
            }
        };
        let tick = tick.map_or(playing.now(), |tick| tick - LEAD_UP);
        Some(Complaint::new(words, Moment { tick, agent: None }))
    }

    fn when_it_became_too_high(&self, operator: Operator, bound: f64) -> Option<Ticks> {
        let is_too_high = |score| score >= bound && !operator.allows(score, bound);
        let too_high = self.scores[self.side].iter().rev().take_while(|&&(_, score)| is_too_high(score));
        too_high.last().map(|&(tick, _)| tick)
    }

    /// The last tick on which the side under test gained, or else on which a rival did.
    fn last_score(&self, is_ours: bool) -> Option<Ticks> {
        let sides = self.scores.iter().enumerate().filter(|&(side, _)| (side == self.side) == is_ours);
        let gains = sides.flat_map(|(_, changes)| changes.windows(2)).filter(|pair| pair[1].1 > pair[0].1);
        gains.map(|pair| pair[1].0).max()
    }
}

/// As in `red 1, blue 3`.
fn scores_in_words(ranking: &Ranking) -> String {
    let sides =
        ranking.sides.iter().map(|result| format!("{} {}", result.side, score_in_words(result.score)));
    sides.collect::<Vec<_>>().join(", ")
}

fn score_in_words(score: f64) -> String {
    // Adding 0 turns -0 into 0.
    ((score * 100.0).round() / 100.0 + 0.0).to_string()
}
