//! The series that matches come in.

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_sim::{GameEntry, InputError, Setup, Source, Ticks};

use crate::BotOptions;

/// The matches by which minds are compared or ranked, on one seed after another and the levels in turn.
///
/// Either the minds meet, and play each seed from both sides. Or each plays the same [`side`](Self::side) on the same
/// seeds, and they are judged by score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Series {
    /// The settings, the time limit and the first seed. If the minds take one side in turn, the other sides keep the
    /// minds that they have here, or else the game's defaults. Otherwise its minds are not used.
    pub setup: Setup,
    /// With none, it is the setup's.
    pub levels: Vec<Source>,
    /// How many matches, at most. Where a seed takes two, an odd number is rounded up.
    pub matches: u64,
    /// What the bots of a tournament are held to.
    pub bots: BotOptions,
    /// A brain forfeits if one think takes more operations than this. It is [`THINK_BUDGET`] unless changed.
    pub budget: Option<u64>,
    /// The side that the minds take in turn, by its place among the game's sides. With none, they meet if the game
    /// has two sides, and otherwise take its first.
    pub side: Option<usize>,
    /// Minds that a tournament enters beside those in its folder, such as built-in brains and minds in Rust.
    pub extra_entries: Vec<Source>,
}

impl Series {
    /// On the setup's level.
    pub fn new(setup: Setup, matches: u64) -> Self {
        Self {
            setup,
            levels: Vec::new(),
            matches,
            bots: BotOptions::default(),
            budget: Some(THINK_BUDGET),
            side: None,
            extra_entries: Vec::new(),
        }
    }

    /// Gives a series that has no level all of those that go with its preset.
    pub(crate) fn fill_in_levels(&mut self, game: &GameEntry) {
        if self.levels.is_empty() && self.setup.level.is_none() {
            let levels = game.info.default_levels(self.setup.preset_name());
            self.levels = levels.into_iter().map(Source::from).collect();
        }
    }

    /// Fills in what was left to the game, and finds the mistakes in the settings, the levels and the other sides'
    /// minds before any match is played. From here on, `side` is `None` only if the minds meet.
    pub(crate) fn prepared_for(mut self, game: &GameEntry) -> Result<Self, InputError> {
        let sides = game.info.sides.len();
        if self.side.is_none() && sides != 2 {
            self.side = Some(0);
        }
        if let Some(side) = self.side
            && side >= sides
        {
            return Err(InputError::new(format!(
                "`{}` has no side {side}: they count from 0",
                game.info.name
            )));
        }
        self.setup.limit = self.setup.limit.or(game.info.default_seconds.map(Ticks::from_seconds));
        self.setup.brains = (0..sides).map(|side| self.fixed_mind(game, side)).collect::<Result<_, _>>()?;
        for round in 0..self.levels.len().max(1) as u64 {
            game.start(&self.round(round))?;
        }
        Ok(self)
    }

    /// A side that the judged minds play gets a stand-in, which does nothing.
    fn fixed_mind(&self, game: &GameEntry, side: usize) -> Result<Source, InputError> {
        if self.side.is_none_or(|judged| judged == side) {
            return Ok(Source::bot("", None));
        }
        if let Some(given) = self.setup.brains.get(side) {
            return Ok(given.clone());
        }
        let default = game.info.default_mind(side, self.setup.preset_name());
        let side = &game.info.sides[side];
        default.and_then(|name| game.named_mind(name)).ok_or_else(|| {
            InputError::new(format!("`{}` has no built-in mind for the side `{}`", game.info.name, side.name))
        })
    }

    /// How many seeds there are, if each takes two matches.
    pub(crate) fn rounds(&self) -> u64 {
        self.matches.div_ceil(2)
    }

    /// The setup of the matches on one seed, but for the minds that are judged.
    pub(crate) fn round(&self, round: u64) -> Setup {
        let mut setup = self.setup.clone();
        setup.seed = setup.seed.wrapping_add(round);
        setup.level = self.levels.get(self.level_of(round)).cloned().or(setup.level);
        setup
    }

    pub(crate) fn level_of(&self, round: u64) -> usize {
        (round % self.levels.len().max(1) as u64) as usize
    }
}
