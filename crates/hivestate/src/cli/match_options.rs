//! The options that describe a match.

use std::path::{Path, PathBuf};

use clap::Args;
use hivestate_sim::{GameEntry, InputError, Setup, Source, Ticks};

use super::levels::LevelOptions;
use super::mind_options::MindOptions;

const LONGEST_SECONDS: f32 = 1e8;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Match options")]
pub struct MatchOptions {
    /// The seed of all random numbers [default: 0 for run, a new one each match for play]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Stop after this much game time
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<Ticks>,
    /// A built-in level, `random`, or a file: .level, .tmx, .tmj, .json, .map, .lay or .layout
    #[arg(long, value_name = "NAME|FILE")]
    pub level: Option<PathBuf>,
    #[command(flatten)]
    pub reading: LevelOptions,
    /// Built-in settings, such as swarm for bees
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// A TOML file of settings
    #[arg(long, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
    /// Change one setting; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
    /// How many threads a large match may use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub minds: MindOptions,
}

impl MatchOptions {
    /// Reads the files that the options name.
    pub fn setup(&self, game: &GameEntry) -> Result<Setup, InputError> {
        let mut setup = Setup::default();
        (setup.seed, setup.limit, setup.settings) =
            (self.seed.unwrap_or(0), self.seconds, self.settings.clone());
        if self.level.is_none() && self.reading.import() != Default::default() {
            return Err(InputError::new("--walls and --scale need a map: give one with --level"));
        }
        let level = self.level.as_ref().map(|level| game.level_file(level, &self.reading.import()));
        setup.level = level.transpose()?.map(|file| file.source);
        setup.preset = self.preset.as_ref().map(|preset| game.preset(preset)).transpose()?;
        setup.config = self.config.as_deref().map(Source::read).transpose()?;
        setup.brains =
            self.minds.by_side(game)?.iter().map(|mind| game.brain(mind)).collect::<Result<_, _>>()?;
        Ok(setup)
    }

    /// The words that give the same match again, but for its seed.
    pub fn spelled(&self) -> Vec<String> {
        let files = [("level", &self.level), ("config", &self.config)]
            .map(|(option, file)| Some((option, file.as_ref()?)));
        let files = self
            .minds
            .given()
            .chain(files.into_iter().flatten())
            .map(|(option, file)| (option, file.display().to_string()));
        let others = [
            ("preset", self.preset.clone()),
            ("scale", self.reading.scale.map(|scale| scale.to_string())),
            ("seconds", self.seconds.map(|limit| limit.seconds().to_string())),
        ];
        let others = others.into_iter().filter_map(|(option, value)| Some((option, value?)));
        let settings = self.settings.iter().map(|setting| ("set", setting.clone()));
        let walls = self.reading.walls.iter().map(|layer| ("walls", layer.clone()));
        let spell = |(option, value): (&str, String)| match value.starts_with('-') {
            true => vec![format!("--{option}={value}")],
            false => vec![format!("--{option}"), value],
        };
        files.chain(walls).chain(others).chain(settings).flat_map(spell).collect()
    }

    /// Refuses an output file that is also an input, which writing would destroy.
    pub fn check_output(&self, game: &GameEntry, output: &Path) -> Result<(), InputError> {
        let Ok(target) = output.canonicalize() else { return Ok(()) };
        let mut inputs =
            self.minds.by_side(game)?.into_iter().chain(self.level.clone()).chain(self.config.clone());
        if inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target)) {
            return Err(InputError::new(format!("cannot write {}: this match reads it", output.display())));
        }
        Ok(())
    }

    pub fn limit_threads(&self) -> Result<(), InputError> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        pool.map_err(|error| InputError::new(format!("cannot start {threads} threads: {error}")))
    }
}

fn seconds(text: &str) -> Result<Ticks, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST_SECONDS).contains(seconds));
    seconds
        .map(Ticks::from_seconds)
        .ok_or(format!("expected a number of seconds from 0 to {LONGEST_SECONDS}"))
}
