//! The options that describe a match.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::Args;
use hivestate_arena::{Series, command_line, read_mind};
use hivestate_sim::{GameEntry, InputError, Setup, Source, Ticks};

use super::bot_options::BotFlags;
use super::levels::LevelOptions;
use super::mind_options::MindOptions;
use crate::program::Program;

/// What stands for no preset, here as in the page.
pub const NO_PRESET: &str = "standard";

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Match options")]
pub struct MatchOptions {
    /// The seed of all random numbers [default: 0, or a new one each match for play]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Stop after this much game time
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<Ticks>,
    /// A built-in level, `random`, or a file: .level, .tmx, .tmj, .json, .map, .lay or .layout; compare, ladder and tournament take several
    #[arg(long = "level", value_name = "NAME|FILE")]
    pub levels: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: LevelOptions,
    /// Built-in settings: {presets}; `standard` means none, where a ladder would pick its own
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// A TOML file of settings
    #[arg(long, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
    /// Change one setting; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
    /// How many threads a large match, or many matches, may use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub minds: MindOptions,
    #[command(flatten)]
    pub bots: BotFlags,
}

impl MatchOptions {
    /// Reads the files that the options name.
    pub fn setup(&self, game: &GameEntry) -> Result<Setup, InputError> {
        if self.levels.len() > 1 {
            return Err(InputError::new(
                "a match has one --level: only compare, ladder and tournament take several",
            ));
        }
        let Series { mut setup, mut levels, .. } = self.series(game, 1)?;
        setup.level = levels.pop();
        self.minds.check_each_side_has_one(game)?;
        for name in self.minds_by_side(game)? {
            setup.brains.push(self.mind(game, &name)?);
        }
        Ok(setup)
    }

    /// A game may have a preset of its own that is called `standard`, which is then the one that is meant.
    pub fn preset(&self, game: &GameEntry) -> Result<Option<Source>, InputError> {
        match self.preset.as_deref() {
            None => Ok(None),
            Some(NO_PRESET) => Ok(game.preset(NO_PRESET).ok()),
            Some(name) => game.preset(name).map(Some),
        }
    }

    /// The name or file of each side's mind.
    pub fn minds_by_side(&self, game: &GameEntry) -> Result<Vec<PathBuf>, InputError> {
        self.minds.by_side(game, self.preset.as_deref())
    }

    pub fn mind(&self, game: &GameEntry, name: &Path) -> Result<Source, InputError> {
        read_mind(game, name, &self.bots.options())
    }

    /// Reads the files for many matches, but for their minds.
    pub fn series(&self, game: &GameEntry, matches: u64) -> Result<Series, InputError> {
        let mut setup = Setup::default();
        setup.seed = self.seed.unwrap_or(0);
        setup.limit = self.seconds;
        setup.settings = self.settings.clone();
        setup.preset = self.preset(game)?;
        setup.config = self.config.as_deref().map(Source::read).transpose()?;
        if self.levels.is_empty() && self.reading.import() != Default::default() {
            return Err(InputError::new("--walls and --scale need a map: give one with --level"));
        }
        let mut series = Series::new(setup, matches);
        for level in &self.levels {
            series.levels.push(game.level_file(level, &self.reading.import())?.source);
        }
        series.bots = self.bots.options();
        series.bots.check()?;
        Ok(series)
    }

    /// The command that opens the match of this seed in the page.
    pub fn command(&self, program: Program, game: &GameEntry, seed: u64, more: &[&str]) -> String {
        let options = self.spelled();
        let seed = seed.to_string();
        let mut words = vec![program.name, "play", game.info.name];
        words.extend(options.iter().map(String::as_str));
        words.extend(["--seed", &seed]);
        words.extend(more);
        command_line::join(words).unwrap_or_default()
    }

    /// One of the options that were given to describe the match, as in `--seed`.
    pub fn first_given(&self) -> Option<String> {
        if self.seed.is_some() {
            return Some("--seed".into());
        }
        let words = self.spelled();
        words.first()?.split('=').next().map(String::from)
    }

    /// The options as they were given, but for the seed and the threads.
    fn spelled(&self) -> Vec<String> {
        let mut words = Vec::new();
        for (option, mind) in self.minds.given() {
            spell(&mut words, option, mind.display());
        }
        if let Some(level) = self.levels.first() {
            spell(&mut words, "level", level.display());
        }
        if let Some(config) = &self.config {
            spell(&mut words, "config", config.display());
        }
        for layer in &self.reading.walls {
            spell(&mut words, "walls", layer);
        }
        if let Some(preset) = &self.preset {
            spell(&mut words, "preset", preset);
        }
        if let Some(scale) = self.reading.scale {
            spell(&mut words, "scale", scale);
        }
        if let Some(limit) = self.seconds {
            spell(&mut words, "seconds", limit.seconds());
        }
        for setting in &self.settings {
            spell(&mut words, "set", setting);
        }
        words.extend(self.bots.spelled());
        words
    }

    /// Refuses an output file that is also an input, which writing would destroy.
    pub fn check_output(&self, game: &GameEntry, output: &Path) -> Result<(), InputError> {
        let Ok(target) = output.canonicalize() else { return Ok(()) };
        let mut inputs = self.minds_by_side(game)?;
        inputs.extend(self.levels.clone());
        inputs.extend(self.config.clone());
        if inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target)) {
            let name = output.to_string_lossy();
            return Err(InputError::new(format!("cannot write {name}: this match reads it")).in_file(&name));
        }
        Ok(())
    }

    pub fn limit_threads(&self) -> Result<(), InputError> {
        limit_threads(self.threads)
    }
}

/// Sets the number of threads for the rest of the process, if one is given.
pub fn limit_threads(threads: Option<u16>) -> Result<(), InputError> {
    let Some(threads) = threads else { return Ok(()) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
    pool.map_err(|error| InputError::new(format!("cannot start {threads} threads: {error}")))
}

/// Adds an option and its value to a command line.
fn spell(words: &mut Vec<String>, option: &str, value: impl Display) {
    let value = value.to_string();
    // As a word of its own, a value that starts with a dash would be taken for another option.
    if value.starts_with('-') {
        words.push(format!("--{option}={value}"));
    } else {
        words.push(format!("--{option}"));
        words.push(value);
    }
}

fn seconds(text: &str) -> Result<Ticks, String> {
    Ticks::limit(text.parse().unwrap_or(f32::NAN))
}
