//! Plays one match of a series, and notes how it came out.

use hivestate_sim::{AgentId, Forfeit, GameEntry, Input, InputError, Runner, Setup, ShouldStop, Ticks};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::fail_if_stopped;

/// Following this many of a match's agents is enough to tell its course from that of any other.
const AGENTS_FOLLOWED: u32 = 64;

/// How a match or a seed came out for one mind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Lost,
    Drawn,
    Won,
}

impl Outcome {
    /// Between two minds that played the same side on the same seed.
    pub fn by_score(own: &MatchResult, other: &MatchResult) -> Self {
        if own.merit() > other.merit() {
            Self::Won
        } else if own.merit() < other.merit() {
            Self::Lost
        } else {
            Self::Drawn
        }
    }

    /// Of the 2 that a match shares out.
    pub fn points(self) -> usize {
        match self {
            Self::Lost => 0,
            Self::Drawn => 1,
            Self::Won => 2,
        }
    }
}

/// A result has two seats. Where the minds meet, those are the game's two sides. Where one side is judged by score,
/// that side has seat 0, and seat 1 stands for all the others.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct MatchResult {
    /// The seat that won. Where one side is judged by score, only a forfeit makes a winner.
    pub winner: Option<usize>,
    /// By seat. The others that share seat 1 have a score of 0.
    pub scores: [f64; 2],
    pub ticks: u32,
    pub hash: String,
    /// The same for two matches that went the same way, whatever their seeds.
    pub course: u64,
    pub forfeits: Vec<Forfeit>,
}

impl MatchResult {
    pub fn outcome_for(&self, seat: usize) -> Outcome {
        match self.winner {
            None => Outcome::Drawn,
            Some(winner) if winner == seat => Outcome::Won,
            Some(_) => Outcome::Lost,
        }
    }

    /// The score of the judged side. Its own forfeit is worse than any score, and another side's is better.
    pub fn merit(&self) -> f64 {
        match self.outcome_for(0) {
            Outcome::Lost => f64::NEG_INFINITY,
            Outcome::Drawn => self.scores[0],
            Outcome::Won => f64::INFINITY,
        }
    }

    pub fn forfeit_of(&self, side_name: &str) -> Option<&Forfeit> {
        self.forfeits.iter().find(|forfeit| forfeit.side == side_name)
    }
}

/// A match under way.
pub(crate) struct RunningMatch {
    runner: Runner,
    /// With none, two minds meet.
    judged_side: Option<usize>,
    course: Xxh3Default,
}

impl RunningMatch {
    pub fn start(
        game: &GameEntry,
        setup: &Setup,
        judged_side: Option<usize>,
        budget: Option<u64>,
    ) -> Result<Self, InputError> {
        let mut runner = Runner::start(game, setup)?;
        runner.limit_work(budget);
        Ok(Self { runner, judged_side, course: Xxh3Default::new() })
    }

    pub fn is_over(&self) -> bool {
        self.runner.is_over()
    }

    /// Plays one tick, and gives the bots' answers and the forfeits that came before it.
    pub fn tick(&mut self, should_stop: ShouldStop) -> Result<Vec<Input>, InputError> {
        let inputs = self.runner.tick_unless(should_stop)?;
        fail_if_stopped(should_stop)?;
        if self.runner.playing().now().0.is_multiple_of(Ticks::SECOND.0) || self.is_over() {
            self.note_course();
        }
        Ok(inputs)
    }

    /// `keep` is given all that it takes to play the match again: what the bots said before each tick, and any forfeit.
    pub fn play_out(
        mut self,
        keep: &mut dyn FnMut(Ticks, Input),
        should_stop: ShouldStop,
    ) -> Result<MatchResult, InputError> {
        while !self.is_over() {
            let now = self.runner.playing().now();
            for input in self.tick(should_stop)? {
                keep(now, input);
            }
        }
        self.finish()
    }

    pub fn finish(mut self) -> Result<MatchResult, InputError> {
        let summary = self.runner.playing().summary();
        // Each forfeit is a fault of its own, however alike they are.
        let forfeited_seed = if summary.forfeits.is_empty() { 0 } else { summary.seed };
        self.course.update(&forfeited_seed.to_le_bytes());
        let ranking = self.runner.ranking();
        let mut result = MatchResult {
            winner: None,
            scores: [0.0; 2],
            ticks: summary.ticks.0,
            hash: summary.hash,
            course: self.course.digest(),
            forfeits: summary.forfeits,
        };
        let Some(side) = self.judged_side else {
            result.winner = ranking.winning_side();
            result.scores = [ranking.sides[0].score, ranking.sides[1].score];
            return Ok(result);
        };
        let judged = &ranking.sides[side];
        if !judged.score.is_finite() {
            return Err(InputError::new(format!(
                "on seed {}, `{}` gives the side `{}` a score of {}, by which no mind can be judged",
                summary.seed, summary.game, judged.side, judged.score
            )));
        }
        result.scores[0] = judged.score;
        if judged.forfeited {
            result.winner = Some(1);
        } else if !result.forfeits.is_empty() {
            result.winner = Some(0);
        }
        Ok(result)
    }

    fn note_course(&mut self) {
        let playing = self.runner.playing();
        for agent in 0..AGENTS_FOLLOWED {
            let Some((_, whereabouts)) = playing.agent(AgentId(agent)) else { break };
            for coordinate in whereabouts.at {
                self.course.update(&coordinate.to_le_bytes());
            }
        }
        for side in 0..self.runner.game().info.sides.len() {
            self.course.update(&playing.score(side).to_le_bytes());
        }
    }
}
