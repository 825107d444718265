//! The series that matches come in.

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_sim::{GameEntry, InputError, Setup, Source};

use crate::BotOptions;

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
        for round in 0..self.levels.len().max(1) as u64 {
            let mut setup = self.round(round);
            setup.brains = vec![Source::bot("", None); 2];
            game.start(&setup)?;
        }
        Ok(())
    }
}
