//! Is one mind better than another?

mod evidence;
mod judge;
mod paired_scores;
mod stepwise;

use hivestate_sim::{Forfeit, GameEntry, InputError, NEVER, Source, Ticks};
use serde::Serialize;

use crate::{Scoring, Series};
pub(crate) use judge::Judge;
pub use stepwise::Comparing;

/// What is to be said of the first mind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It takes more than half of the points or, judged by score, scores more.
    Better,
    /// It takes less, or scores less.
    Worse,
    /// The matches do not tell.
    #[default]
    Inconclusive,
}

/// How the first mind did against the second.
///
/// Where the two do not meet, [`by_score`](Self::by_score) says what was measured. The wins, losses and draws then count
/// seeds, each won by the mind with the higher score, and the difference and its interval are in points of score.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Matches that it won.
    pub wins: u64,
    /// Matches that it lost.
    pub losses: u64,
    /// Matches that were drawn.
    pub draws: u64,
    /// Between equal minds, it is anything but inconclusive at most one time in twenty.
    pub verdict: Verdict,
    /// Its rating less the other's, on Elo's scale. One drawn match is added, to keep it finite.
    /// By score, it is its mean score less the other's.
    pub difference: f64,
    /// The 95% interval of that. An end may be infinite. It allows for stopping early.
    /// By score, it is exact if the differences are symmetric about their mean, and otherwise approximate.
    pub interval: [f64; 2],
    /// Matches of rounds that went just as an earlier one did, and are no new evidence.
    pub repeats: u64,
    /// How many matches each of the two forfeited.
    pub forfeits: [u64; 2],
    /// The first forfeit of each.
    pub faults: [Option<Forfeit>; 2],
    /// Its heaviest losses, the worst first.
    pub worst_losses: Vec<Loss>,
    /// Their scores, if they did not meet.
    pub by_score: Option<ScoreComparison>,
}

impl Comparison {
    /// One of its losses to the mind called `rival`, as in `1 : 3 at 2:40`.
    #[doc(hidden)]
    pub fn loss_in_words(&self, loss: &Loss, rival: &str) -> String {
        let [own, other] = loss.scores.map(to_hundredths);
        let clock = Ticks(loss.ticks).clock();
        if loss.is_forfeit {
            format!("forfeit at {clock}")
        } else if self.by_score.is_none() {
            format!("{own} : {other} at {clock}")
        } else if loss.is_walkover {
            format!("scored {own}, where {rival} won its own match by forfeit")
        } else {
            format!("scored {own}, where {rival} scored {other} in its own match")
        }
    }
}

/// A whole score stays whole.
fn to_hundredths(score: f64) -> f64 {
    (score * 100.0).round() / 100.0
}

/// The scores of two minds that played the same side on the same seeds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScoreComparison {
    /// What was measured.
    #[serde(flatten)]
    pub scoring: Scoring,
    /// How many seeds the means, their difference and its interval rest on. They leave out repeats, and any seed on
    /// which somebody forfeited. The verdict counts a forfeit as a loss by the widest margin so far.
    pub seeds: u64,
    /// The mean score of each mind. With no seeds, there are none.
    pub means: Option<[f64; 2]>,
}

/// A match that the first mind lost.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// The seed.
    pub seed: u64,
    /// The name of the level, unless it is the game's default.
    pub level: Option<String>,
    /// The side that it played.
    pub side: usize,
    /// Its score and the other's.
    pub scores: [f64; 2],
    /// How long the match lasted.
    pub ticks: u32,
    /// Whether it lost by a fault.
    pub is_forfeit: bool,
    /// By score, whether the other mind won the seed because the fixed mind forfeited against it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_walkover: bool,
}

/// Plays the series until the answer is clear, on all of rayon's threads if it has the feature `threads`.
/// `played` is called after each match. The result does not depend on the threads.
pub fn compare(
    game: &GameEntry,
    minds: &[Source; 2],
    series: &Series,
    played: &mut (dyn FnMut() + Send),
) -> Result<Comparison, InputError> {
    let mut judge = Judge::new(game, minds, series)?;
    judge.play_out(played, NEVER)?;
    Ok(judge.result())
}
