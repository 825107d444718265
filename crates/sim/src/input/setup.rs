//! The choices for one match.

use hivestate_brain::{Brain, Vocabulary};
use hivestate_level::{Level, LevelError};

use super::{InputError, Source, settings};
use crate::{Game, GameInfo, Match, Ticks, World, brain_mind};

/// Everything that decides a match. What is left out takes the default of the preset, or else of the game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// The seed of all random numbers.
    pub seed: u64,
    /// The game time at which to stop, if the match has not ended before.
    pub limit: Option<Ticks>,
    /// The level.
    pub level: Option<Source>,
    /// One of the game's presets.
    pub preset: Option<Source>,
    /// A TOML file of settings, which override the preset.
    pub config: Option<Source>,
    /// Settings as `KEY=VALUE`, which override the file.
    pub settings: Vec<String>,
    /// The mind of each side: a brain, a [bot](Source::bot) or a [Rust mind](Source::rust). They are in the order of the game's sides.
    pub brains: Vec<Source>,
}

impl Setup {
    /// The match with these brains.
    pub fn start<G: Game>(&self) -> Result<Match<G>, InputError> {
        let world = self.world()?;
        let minds = self.compile::<G>()?.iter().map(brain_mind).collect();
        Ok(Match::new(world, minds))
    }

    /// The world alone, to drive from outside or to give to other minds.
    pub fn world<G: Game>(&self) -> Result<World<G>, InputError> {
        let settings = self.settings_of::<G>()?;
        let mut level = self.level_of(&G::INFO)?.unwrap_or_default();
        let in_level = |error: LevelError| match self.level_source(&G::INFO) {
            Some(source) => InputError::in_level(&source, &error),
            None => InputError::new(error.message),
        };
        crate::level_rules::prepare::<G>(&settings, &mut level).map_err(in_level)?;
        let game = G::new(settings.clone(), &level, self.seed).map_err(in_level)?;
        Ok(World::with_settings(game, &settings, self.seed, self.limit))
    }

    pub(crate) fn settings_of<G: Game>(&self) -> Result<G::Settings, InputError> {
        let settings = settings::load(self.preset.iter().chain(&self.config), &self.settings)?;
        G::check(&settings).map_err(InputError::new)?;
        Ok(settings)
    }

    pub(crate) fn level_of(&self, info: &GameInfo) -> Result<Option<Level>, InputError> {
        self.level_source(info).map(|source| source.to_level(self.seed)).transpose()
    }

    /// The level that was chosen, or else the game's default, if it has any levels.
    fn level_source(&self, info: &GameInfo) -> Option<Source> {
        self.level
            .clone()
            .or_else(|| info.default_levels(self.preset_name()).first().copied().map(Source::from))
    }

    /// The name of the preset, on which the [default levels](GameInfo::default_levels) and
    /// [minds](GameInfo::default_mind) depend.
    pub fn preset_name(&self) -> Option<&str> {
        self.preset.as_ref().map(Source::name)
    }

    /// The compiled brain of each side.
    pub fn compile<G: Game>(&self) -> Result<Vec<Brain>, InputError> {
        let lexicon = G::lexicon();
        self.minds_of(&G::INFO)?.iter().map(|source| compile(source, lexicon.vocabulary())).collect()
    }

    pub(crate) fn minds_of(&self, info: &GameInfo) -> Result<Vec<Source>, InputError> {
        let minds = self.spelled_out(info).brains;
        if minds.len() < info.sides.len() {
            return Err(InputError::new(format!(
                "`{}` has no built-in brain, so each side needs one",
                info.name
            )));
        }
        Ok(minds)
    }

    /// The same, with the game's default level and brains written in.
    pub(crate) fn spelled_out(&self, info: &GameInfo) -> Self {
        let mind_of = |side: usize| {
            self.brains.get(side).cloned().or_else(|| default_mind(info, side, self.preset_name()))
        };
        let brains = (0..info.sides.len()).map_while(mind_of).collect();
        Self { level: self.level_source(info), brains, ..self.clone() }
    }
}

/// A brain that must be for the game of this vocabulary.
pub(crate) fn compile(source: &Source, vocabulary: &Vocabulary) -> Result<Brain, InputError> {
    if !source.is_brain() {
        let kind = if source.is_bot() { "a bot" } else { "a Rust mind" };
        return Err(InputError::new(format!("{} is {kind}, and this needs a brain", source.name())));
    }
    let brain = Brain::compile_for(source.text(), &[vocabulary])
        .map_err(|problems| InputError::in_brain(source, &problems))?;
    if brain.vocabulary().game() != vocabulary.game() {
        let fix = format!("start it with `brain {} for {}`", brain.name(), vocabulary.game());
        let message = format!("{}: this brain names no game: {fix}", source.name());
        return Err(InputError::new(message).in_file(source.name()));
    }
    Ok(brain)
}

fn default_mind(info: &GameInfo, side: usize, preset: Option<&str>) -> Option<Source> {
    let name = info.default_mind(side, preset)?;
    let brain = info.brains.iter().find(|brain| brain.name == name);
    Some(brain.map_or_else(|| Source::rust(name), Source::from))
}
