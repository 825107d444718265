//! One match of a tournament, with all that it takes to play it anywhere, and what comes of it.

use std::sync::Arc;

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_sim::{GameEntry, InputError, NEVER, Setup, ShouldStop, Source, Ticks};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::bots::submission::Submission;
use crate::match_result::{MatchResult, RunningMatch};

/// All that decides a match, but for its entries and its seed. The database keeps it as JSON.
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
    /// There is none if the entries meet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lineup: Option<Lineup>,
}

/// Who plays where, if the entries take one side in turn.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Lineup {
    pub side: usize,
    /// The minds of the other sides, in order.
    pub others: Vec<Source>,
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
    /// The side that the entries take, and the rows of the other sides' minds.
    #[serde(skip_serializing_if = "Option::is_none")]
    lineup: Option<(usize, &'a [i64])>,
}

/// Which match it is, by the rows of the database.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(super) struct Key {
    pub conditions: i64,
    /// By side. Where the entries do not meet, both are the one that plays.
    pub entries: [i64; 2],
    pub seed: u64,
}

/// A match to play. It carries its minds and its level.
#[derive(Debug, Deserialize, Serialize)]
pub struct Task {
    pub(super) key: Key,
    pub(super) conditions: Conditions,
    /// The mind of each side.
    pub(super) entries: Vec<Arc<Submission>>,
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
        let default_level = game.info.default_levels(setup.preset_name()).first().copied();
        let Setup { limit, level, preset, config, settings, .. } = setup;
        let level = level.or(default_level.map(Source::from));
        Self {
            game: game.info.name.into(),
            rules_version: game.info.rules_version,
            limit,
            level,
            preset,
            config,
            settings,
            budget,
            lineup: None,
        }
    }

    /// What tells them from other conditions. The names of files do not. `fixed_rows` are those of the lineup's minds.
    pub fn essence<'a>(&'a self, fixed_rows: &'a [i64]) -> impl Serialize {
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
            lineup: self.lineup.as_ref().map(|lineup| (lineup.side, fixed_rows)),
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

    /// The mind of each side, given the two entries of a stored match.
    pub fn minds_with(&self, [first, second]: [Source; 2]) -> Vec<Source> {
        let Some(lineup) = &self.lineup else { return vec![first, second] };
        let mut minds = lineup.others.clone();
        minds.insert(lineup.side.min(minds.len()), first);
        minds
    }

    pub fn setup(&self, seed: u64, minds: Vec<Source>) -> Setup {
        let mut setup = Setup::default();
        setup.seed = seed;
        setup.limit = self.limit;
        setup.level = self.level.clone();
        setup.preset = self.preset.clone();
        setup.config = self.config.clone();
        setup.settings = self.settings.clone();
        setup.brains = minds;
        setup
    }
}

impl Task {
    /// Plays it here, as one of these games.
    pub fn play(&self, games: &[GameEntry]) -> Result<Played, InputError> {
        self.play_unless(games, NEVER)
    }

    /// The same, but it gives up with an error once `should_stop` says so.
    pub fn play_unless(&self, games: &[GameEntry], should_stop: ShouldStop) -> Result<Played, InputError> {
        for entry in &self.entries {
            entry.check_machine()?;
        }
        let game = self.conditions.game(games)?;
        let judged_side = self.conditions.lineup.as_ref().map(|lineup| lineup.side);
        let sides = game.info.sides.len();
        let fits_the_game =
            self.entries.len() == sides && judged_side.map_or(sides == 2, |side| side < sides);
        if !fits_the_game {
            return Err(InputError::new(format!("the match does not fit the sides of `{}`", game.info.name)));
        }
        let minds = self.entries.iter().map(|entry| entry.source()).collect();
        let setup = self.conditions.setup(self.key.seed, minds);
        let mut packer = None;
        let mut keep = |tick, input| {
            let packer =
                packer.get_or_insert_with(|| zstd::Encoder::new(Vec::new(), 3).expect("it writes to memory"));
            rmp_serde::encode::write_named(packer, &(tick, input)).expect("it writes to memory");
        };
        let running = RunningMatch::start(game, &setup, judged_side, self.conditions.budget)?;
        let result = running.play_out(&mut keep, should_stop)?;
        let answers = packer.map(|packer| packer.finish().expect("it writes to memory").into());
        Ok(Played { key: self.key, result, answers })
    }
}
