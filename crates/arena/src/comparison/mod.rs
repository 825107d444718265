//! Is one mind better than another?

mod evidence;
mod judge;

use hivestate_sim::{Forfeit, GameEntry, InputError, NEVER, Setup, Source};
use serde::Serialize;

use crate::match_result::RunningMatch;
use crate::{Series, batch};
use judge::Judge;

/// What is to be said of the first mind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It scores more than half.
    Better,
    /// It scores less.
    Worse,
    /// The matches do not tell.
    #[default]
    Inconclusive,
}

/// How the first mind did against the second.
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
    pub difference: f64,
    /// The 95% interval of that. An end may be infinite.
    pub interval: [f64; 2],
    /// Matches of rounds that went just as an earlier one did, and are no new evidence.
    pub repeats: u64,
    /// How many matches each of the two forfeited.
    pub forfeits: [u64; 2],
    /// The first forfeit of each.
    pub faults: [Option<Forfeit>; 2],
    /// Its heaviest losses, the worst first.
    pub worst_losses: Vec<Loss>,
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
}

/// Plays the series on all of rayon's threads, until the answer is clear. `played` is called after each match.
pub fn compare(
    game: &GameEntry,
    minds: &[Source; 2],
    series: &Series,
    played: &mut (dyn FnMut() + Send),
) -> Result<Comparison, InputError> {
    let mut judge = Judge::new(game, minds, series)?;
    let play = |(number, setup): (u64, Setup)| {
        let result = RunningMatch::start(game, &setup, series.budget)?.play_out(&mut |_, _| {}, NEVER)?;
        Ok((number, result))
    };
    batch::run(&mut judge, play, played)?;
    Ok(judge.result())
}
