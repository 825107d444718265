//! One match between two minds, and the series that such matches come in.

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_sim::{
    AgentId, AnyMatch, Bots, Forfeit, GameEntry, Input, InputError, Setup, ShouldStop, Source, Ticks,
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::{BotOptions, stopped};

/// So many of a match's agents tell its course from that of any other.
const AGENTS_FOLLOWED: u32 = 64;

/// The matches that two minds play: each seed from both sides, and the levels in turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Series {
    /// The settings, the time limit and the first seed. Its minds are not used.
    pub setup: Setup,
    /// With none, it is the setup's.
    pub levels: Vec<Source>,
    /// How many matches, at most. An odd number is rounded up.
    pub matches: u64,
    /// What the bots of a tournament are held to.
    pub bots: BotOptions,
    /// A brain forfeits if one think takes more operations than this. It is [`THINK_BUDGET`] unless changed.
    pub budget: Option<u64>,
}

impl Series {
    /// On the setup's level.
    pub fn new(setup: Setup, matches: u64) -> Self {
        Self { setup, levels: Vec::new(), matches, bots: BotOptions::default(), budget: Some(THINK_BUDGET) }
    }

    pub(crate) fn rounds(&self) -> u64 {
        self.matches.div_ceil(2)
    }

    /// The setup of both matches of a round, but for their minds.
    pub(crate) fn round(&self, round: u64) -> Setup {
        let mut setup = self.setup.clone();
        setup.seed = setup.seed.wrapping_add(round);
        setup.level = self.levels.get(self.level_of(round)).cloned().or(setup.level);
        setup
    }

    pub(crate) fn level_of(&self, round: u64) -> usize {
        (round % self.levels.len().max(1) as u64) as usize
    }

    /// Finds mistakes in the settings and the levels before any match is played.
    pub(crate) fn check(&self, game: &GameEntry) -> Result<(), InputError> {
        if game.info.sides.len() != 2 {
            return Err(InputError::new(format!("`{}` is not a game of two sides", game.info.name)));
        }
        (0..self.levels.len().max(1) as u64).try_for_each(|round| {
            let mut setup = self.round(round);
            setup.brains = vec![Source::bot("", None); 2];
            game.start(&setup).map(drop)
        })
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Duel {
    /// The side that won.
    pub winner: Option<usize>,
    pub scores: [f64; 2],
    pub ticks: u32,
    pub hash: String,
    /// The same for two matches that went the same way, whatever their seeds.
    pub course: u64,
    pub forfeits: Vec<Forfeit>,
}

impl Duel {
    /// `keep` is given all that it takes to play the match again: what the bots said before each tick, and any forfeit.
    pub fn play(
        game: &GameEntry,
        setup: &Setup,
        budget: Option<u64>,
        mut keep: impl FnMut(Ticks, Input),
        should_stop: ShouldStop,
    ) -> Result<Self, InputError> {
        let (mut playing, mut bots, mut course) =
            (game.start(setup)?, Bots::new(game, setup)?, Xxh3Default::new());
        playing.limit_work(budget);
        while !playing.is_over() {
            let now = playing.now();
            let inputs = bots.tick_unless(&mut *playing, should_stop).filter(|_| !should_stop());
            inputs.ok_or_else(stopped)?.into_iter().for_each(|input| keep(now, input));
            if playing.now().0.is_multiple_of(Ticks::SECOND.0) || playing.is_over() {
                note_places(&*playing, &mut course);
            }
        }
        for forfeit in playing.overruns() {
            keep(playing.now(), Input::Forfeit(forfeit));
        }
        let (summary, scores) = (playing.summary(), [0, 1].map(|side| playing.score(side)));
        // Each forfeit is a fault of its own, however alike they are.
        course.update(&if summary.forfeits.is_empty() { 0 } else { setup.seed }.to_le_bytes());
        let has_forfeited =
            |side: usize| summary.forfeits.iter().any(|it| it.side == game.info.sides[side].name);
        let standing = |side: usize| (!has_forfeited(side)).then_some(scores[side]);
        let winner = [0, 1].into_iter().find(|&side| standing(side) > standing(1 - side));
        Ok(Self {
            winner,
            scores,
            ticks: summary.ticks.0,
            hash: summary.hash,
            course: course.digest(),
            forfeits: summary.forfeits,
        })
    }

    /// Of the 2 that a match shares out.
    pub fn points(&self, side: usize) -> usize {
        self.winner.map_or(1, |winner| 2 * usize::from(winner == side))
    }
}

fn note_places(playing: &dyn AnyMatch, course: &mut Xxh3Default) {
    let places =
        (0..AGENTS_FOLLOWED).map_while(|agent| playing.agent(AgentId(agent))).flat_map(|(_, it)| it.at);
    places.for_each(|axis| course.update(&axis.to_le_bytes()));
    [0, 1].into_iter().for_each(|side| course.update(&playing.score(side).to_le_bytes()));
}
