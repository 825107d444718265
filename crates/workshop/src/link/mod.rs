//! One tick of one match, small enough to be the end of an address.
//!
//! It holds what the match was started with and all that has reached it since, so whoever opens it simulates the same
//! match. Links are stored by users, so the names of these fields are part of a format.

mod fragment;

use hivestate_sim::{
    AgentId, BuiltIn, GameEntry, Input, InputError, Setup, Source, Take, Ticks, stored_level,
};
use serde::{Deserialize, Serialize};

/// Whoever opens a link must simulate up to its tick.
const LATEST_TICK: Ticks = Ticks(3600 * Ticks::SECOND.0);
const USE_A_RECORDING: &str = "Save a recording instead.";

#[derive(Deserialize, Serialize)]
pub(crate) struct SharedMoment {
    pub game: String,
    seed: u64,
    limit: Option<Ticks>,
    /// Here and below, a text that is built into the game is left empty.
    #[serde(default, with = "stored_level")]
    level: Option<Source>,
    preset: Option<Source>,
    config: Option<Source>,
    settings: Vec<String>,
    brains: Vec<Source>,
    /// Each came right after its tick.
    pub inputs: Vec<(Ticks, Input)>,
    pub tick: Ticks,
    pub watched: Option<AgentId>,
    /// That of the match at the tick, which tells whether it has played in the same way again.
    pub hash: String,
}

impl SharedMoment {
    /// The tick that a match is at, or why that cannot be shared.
    pub fn of(take: &Take, watched: Option<AgentId>) -> Result<Self, String> {
        let info = &take.game().info;
        let setup = take.setup();
        let tick = take.shown().now();
        if take.is_film() {
            return Err("This recording cannot be simulated again, so a link cannot hold it.".into());
        }
        if setup.brains.iter().any(Source::is_bot) {
            return Err(format!("A link cannot hold a bot. {USE_A_RECORDING}"));
        }
        if tick > LATEST_TICK {
            return Err(format!("A link reaches only the first hour of a match. {USE_A_RECORDING}"));
        }
        let mut inputs = take.inputs_so_far();
        for (_, input) in &mut inputs {
            if let Input::Brain(_, brain) = input {
                *brain = shortened(brain, &[]);
            }
        }
        Ok(Self {
            game: info.name.into(),
            seed: setup.seed,
            limit: setup.limit,
            level: setup.level.as_ref().map(|level| shortened(level, info.levels)),
            preset: setup.preset.as_ref().map(|preset| shortened(preset, info.presets)),
            config: setup.config.as_ref().map(|config| shortened(config, &[])),
            settings: setup.settings.clone(),
            brains: setup.brains.iter().map(|brain| shortened(brain, info.brains)).collect(),
            inputs,
            tick,
            watched,
            hash: take.shown().summary().hash,
        })
    }

    pub fn to_fragment(&self) -> Result<String, String> {
        fragment::write(self).map_err(|cause| format!("{cause} {USE_A_RECORDING}"))
    }

    pub fn from_fragment(text: &str) -> Result<Self, InputError> {
        let moment: Self = fragment::read(text).map_err(InputError::new)?;
        let ticks = moment.inputs.iter().map(|(tick, _)| *tick).chain([moment.tick, LATEST_TICK]);
        if !ticks.is_sorted() || moment.brains.iter().any(Source::is_bot) {
            return Err(InputError::new(fragment::DAMAGED));
        }
        Ok(moment)
    }

    pub fn setup(&self, game: &GameEntry) -> Result<Setup, InputError> {
        let info = &game.info;
        let mut setup = Setup::default();
        setup.seed = self.seed;
        setup.limit = self.limit;
        setup.level = self.level.as_ref().map(|level| restored("level", level, info.levels)).transpose()?;
        setup.preset =
            self.preset.as_ref().map(|preset| restored("preset", preset, info.presets)).transpose()?;
        setup.config.clone_from(&self.config);
        setup.settings.clone_from(&self.settings);
        for brain in &self.brains {
            setup.brains.push(restored("brain", brain, info.brains)?);
        }
        Ok(setup)
    }
}

/// Leaves out a text that is built in, and the folders of a file, which may tell who its owner is.
fn shortened(source: &Source, built_in: &[BuiltIn]) -> Source {
    if !source.is_brain() {
        return source.clone();
    }
    let is_built_in = built_in.iter().any(|known| Source::from(known) == *source);
    let name = source.name().rsplit(['/', '\\']).next().unwrap_or_default();
    let mut short = Source::new(name, if is_built_in { "" } else { source.text() });
    stored_level::read_like(&mut short, source);
    short
}

fn restored(what: &str, short: &Source, built_in: &[BuiltIn]) -> Result<Source, InputError> {
    if !short.is_brain() || !short.text().is_empty() {
        return Ok(short.clone());
    }
    let Some(known) = built_in.iter().find(|known| known.name == short.name()) else {
        let unknown = InputError::unknown(what, short.name(), built_in.iter().map(|known| known.name));
        return Err(unknown.note("the link may have been made by a newer release"));
    };
    let mut source = Source::from(known);
    stored_level::read_like(&mut source, short);
    Ok(source)
}
