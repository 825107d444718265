//! One match of a tournament, with all that it takes to play it anywhere, and what comes of it.

use std::sync::Arc;

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_sim::{GameEntry, InputError, NEVER, Setup, ShouldStop, Source, Ticks};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::bots::submission::Submission;
use crate::match_result::{MatchResult, RunningMatch};

/// All that decides a match, but for its minds and its seed. The database keeps it as JSON.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Conditions {
    pub game: String,
    pub rules_version: u32,
    pub limit: Option<Ticks>,
    #[serde(default, with = "hivestate_sim::stored_level")]
    pub level: Option<Source>,
    pub preset: Option<Source>,
    pub config: Option<Source>,
    pub settings: Vec<String>,
    /// The operations that a brain may take for one think. It is missing where the first release stored them.
    pub budget: Option<u64>,
}

/// The database knows conditions by a hash of these fields, in this order.
#[derive(Serialize)]
struct Essence<'a> {
    game: &'a str,
    rules_version: u32,
    limit: Option<Ticks>,
    /// Of the level, the preset and the settings file.
    texts: [Option<&'a str>; 3],
    settings: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    unusual_budget: Option<Option<u64>>,
}

/// Which match it is, by the rows of the database.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(super) struct Key {
    pub conditions: i64,
    /// By side.
    pub entries: [i64; 2],
    pub seed: u64,
}

/// A match to play. It carries its minds and its level.
#[derive(Debug, Deserialize, Serialize)]
pub struct Task {
    pub(super) key: Key,
    pub(super) conditions: Conditions,
    pub(super) entries: [Arc<Submission>; 2],
}

/// The result of a [`Task`].
#[derive(Debug, Deserialize, Serialize)]
pub struct Played {
    pub(super) key: Key,
    #[serde(rename = "duel")]
    pub(super) result: MatchResult,
    /// What its bots said and any forfeit: a Zstandard stream of MessagePack pairs of a tick and an input.
    pub(super) answers: Option<ByteBuf>,
}

impl Conditions {
    pub fn of(game: &GameEntry, setup: Setup, budget: Option<u64>) -> Self {
        let Setup { limit, level, preset, config, settings, .. } = setup;
        let level = level.or(game.info.levels.first().map(Source::from));
        Self {
            game: game.info.name.into(),
            rules_version: game.info.rules_version,
            limit,
            level,
            preset,
            config,
            settings,
            budget,
        }
    }

    /// What tells them from other conditions. The names of files do not.
    pub fn essence(&self) -> impl Serialize {
        let texts = [&self.level, &self.preset, &self.config].map(|file| file.as_ref().map(Source::text));
        // The usual budget adds nothing, so the results from before there was one still count.
        let unusual_budget = if self.budget == Some(THINK_BUDGET) { None } else { Some(self.budget) };
        Essence {
            game: &self.game,
            rules_version: self.rules_version,
            limit: self.limit,
            texts,
            settings: &self.settings,
            unusual_budget,
        }
    }

    /// Their game, if this release has it with the same rules.
    pub fn game<'a>(&self, games: &'a [GameEntry]) -> Result<&'a GameEntry, InputError> {
        let has_these_rules =
            |game: &&GameEntry| game.info.name == self.game && game.info.rules_version == self.rules_version;
        games.iter().find(has_these_rules).ok_or_else(|| {
            InputError::new(format!(
                "the match is of `{}` under rules {}, which this release does not have",
                self.game, self.rules_version
            ))
        })
    }

    pub fn setup(&self, seed: u64, minds: [Source; 2]) -> Setup {
        let mut setup = Setup::default();
        setup.seed = seed;
        setup.limit = self.limit;
        setup.level = self.level.clone();
        setup.preset = self.preset.clone();
        setup.config = self.config.clone();
        setup.settings = self.settings.clone();
        setup.brains = minds.into();
        setup
    }
}

impl Task {
    /// Plays it here, as one of these games.
    pub fn play(&self, games: &[GameEntry]) -> Result<Played, InputError> {
        self.play_unless(games, NEVER)
    }

    #[doc(hidden)]
    pub fn play_unless(&self, games: &[GameEntry], should_stop: ShouldStop) -> Result<Played, InputError> {
        for entry in &self.entries {
            entry.check_machine()?;
        }
        let setup = self.conditions.setup(self.key.seed, self.entries.each_ref().map(|entry| entry.source()));
        let mut packer = None;
        let mut keep = |tick, input| {
            let packer =
                packer.get_or_insert_with(|| zstd::Encoder::new(Vec::new(), 3).expect("it writes to memory"));
            rmp_serde::encode::write_named(packer, &(tick, input)).expect("it writes to memory");
        };
        let running = RunningMatch::start(self.conditions.game(games)?, &setup, self.conditions.budget)?;
        let result = running.play_out(&mut keep, should_stop)?;
        let answers = packer.map(|packer| packer.finish().expect("it writes to memory").into());
        Ok(Played { key: self.key, result, answers })
    }
}
