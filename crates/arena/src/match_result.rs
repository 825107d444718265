//! Plays one match of a series, and notes how it came out.

use hivestate_sim::{
    AgentId, AnyMatch, Bots, Forfeit, GameEntry, Input, InputError, Setup, ShouldStop, Ticks,
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::stopped;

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
    /// Of the 2 that a match shares out.
    pub fn points(self) -> usize {
        match self {
            Self::Lost => 0,
            Self::Drawn => 1,
            Self::Won => 2,
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct MatchResult {
    /// The side that won.
    pub winner: Option<usize>,
    pub scores: [f64; 2],
    pub ticks: u32,
    pub hash: String,
    /// The same for two matches that went the same way, whatever their seeds.
    pub course: u64,
    pub forfeits: Vec<Forfeit>,
}

impl MatchResult {
    pub fn outcome_for(&self, side: usize) -> Outcome {
        match self.winner {
            None => Outcome::Drawn,
            Some(winner) if winner == side => Outcome::Won,
            Some(_) => Outcome::Lost,
        }
    }
}

/// A match under way.
pub(crate) struct RunningMatch {
    game: GameEntry,
    playing: Box<dyn AnyMatch>,
    bots: Bots,
    course: Xxh3Default,
}

impl RunningMatch {
    pub fn start(game: &GameEntry, setup: &Setup, budget: Option<u64>) -> Result<Self, InputError> {
        let mut playing = game.start(setup)?;
        playing.limit_work(budget);
        Ok(Self { game: *game, playing, bots: Bots::new(game, setup)?, course: Xxh3Default::new() })
    }

    pub fn is_over(&self) -> bool {
        self.playing.is_over()
    }

    /// Plays one tick, and gives what the bots said before it.
    pub fn tick(&mut self, should_stop: ShouldStop) -> Result<Vec<Input>, InputError> {
        let inputs = self.bots.tick_unless(&mut *self.playing, should_stop).ok_or_else(stopped)?;
        if should_stop() {
            return Err(stopped());
        }
        if self.playing.now().0.is_multiple_of(Ticks::SECOND.0) || self.is_over() {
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
            let now = self.playing.now();
            for input in self.tick(should_stop)? {
                keep(now, input);
            }
        }
        for forfeit in self.playing.overruns() {
            keep(self.playing.now(), Input::Forfeit(forfeit));
        }
        Ok(self.finish())
    }

    pub fn finish(mut self) -> MatchResult {
        let summary = self.playing.summary();
        let scores = [self.playing.score(0), self.playing.score(1)];
        // Each forfeit is a fault of its own, however alike they are.
        let forfeited_seed = if summary.forfeits.is_empty() { 0 } else { summary.seed };
        self.course.update(&forfeited_seed.to_le_bytes());
        // `None` is less than any score.
        let standing = |side: usize| {
            let name = self.game.info.sides[side].name;
            let has_forfeited = summary.forfeits.iter().any(|forfeit| forfeit.side == name);
            if has_forfeited { None } else { Some(scores[side]) }
        };
        MatchResult {
            winner: (0..2).find(|&side| standing(side) > standing(1 - side)),
            scores,
            ticks: summary.ticks.0,
            hash: summary.hash,
            course: self.course.digest(),
            forfeits: summary.forfeits,
        }
    }

    fn note_course(&mut self) {
        for agent in 0..AGENTS_FOLLOWED {
            let Some((_, whereabouts)) = self.playing.agent(AgentId(agent)) else { break };
            for coordinate in whereabouts.at {
                self.course.update(&coordinate.to_le_bytes());
            }
        }
        for side in 0..2 {
            self.course.update(&self.playing.score(side).to_le_bytes());
        }
    }
}
