//! The options that describe a match.

use std::path::{Path, PathBuf};

use clap::Args;
use hivestate_arena::{Series, read_mind};
use hivestate_sim::{GameEntry, InputError, Setup, Source, Ticks};

use super::bot_options::BotFlags;
use super::levels::LevelOptions;
use super::mind_options::MindOptions;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Match options")]
pub struct MatchOptions {
    /// The seed of all random numbers [default: 0, or a new one each match for play]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Stop after this much game time
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<Ticks>,
    /// A built-in level, `random`, or a file: .level, .tmx, .tmj, .json, .map, .lay or .layout; compare and tournament take several
    #[arg(long = "level", value_name = "NAME|FILE")]
    pub levels: Vec<PathBuf>,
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
            return Err(InputError::new("a match has one --level: only compare and tournament take several"));
        }
        let Series { mut setup, mut levels, .. } = self.read(game, 1)?;
        setup.level = levels.pop();
        setup.brains =
            self.minds.by_side(game)?.iter().map(|mind| self.mind(game, mind)).collect::<Result<_, _>>()?;
        Ok(setup)
    }

    /// The same for many matches, whose minds come from elsewhere.
    pub fn series(&self, game: &GameEntry, matches: u64) -> Result<Series, InputError> {
        match self.minds.given().next() {
            Some((option, _)) => {
                Err(InputError::new(format!("each mind plays from both sides, so leave --{option} out")))
            }
            None => self.read(game, matches),
        }
    }

    pub fn mind(&self, game: &GameEntry, name: &Path) -> Result<Source, InputError> {
        read_mind(game, name, &self.bots.options())
    }

    fn read(&self, game: &GameEntry, matches: u64) -> Result<Series, InputError> {
        let mut setup = Setup::default();
        (setup.seed, setup.limit, setup.settings) =
            (self.seed.unwrap_or(0), self.seconds, self.settings.clone());
        setup.preset = self.preset.as_ref().map(|preset| game.preset(preset)).transpose()?;
        setup.config = self.config.as_deref().map(Source::read).transpose()?;
        if self.levels.is_empty() && self.reading.import() != Default::default() {
            return Err(InputError::new("--walls and --scale need a map: give one with --level"));
        }
        let mut series = Series::new(setup, matches);
        let levels =
            self.levels.iter().map(|level| Ok(game.level_file(level, &self.reading.import())?.source));
        (series.levels, series.bots) = (levels.collect::<Result<_, InputError>>()?, self.bots.options());
        series.bots.check().map(|()| series)
    }

    /// The command that opens the match of this seed in the page.
    pub fn command(&self, game: &GameEntry, seed: u64, more: &[&str]) -> String {
        let (options, seed) = (self.spelled(), seed.to_string());
        let words =
            ["hivestate", "play", game.info.name].into_iter().chain(options.iter().map(String::as_str));
        shlex::try_join(words.chain(["--seed", &seed]).chain(more.iter().copied())).unwrap_or_default()
    }

    fn spelled(&self) -> Vec<String> {
        let files = [("level", self.levels.first()), ("config", self.config.as_ref())]
            .map(|(option, file)| Some((option, file?)));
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
        files.chain(walls).chain(others).chain(settings).flat_map(spell).chain(self.bots.spelled()).collect()
    }

    /// Refuses an output file that is also an input, which writing would destroy.
    pub fn check_output(&self, game: &GameEntry, output: &Path) -> Result<(), InputError> {
        let Ok(target) = output.canonicalize() else { return Ok(()) };
        let mut inputs =
            self.minds.by_side(game)?.into_iter().chain(self.levels.clone()).chain(self.config.clone());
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
    Ticks::limit(text.parse().unwrap_or(f32::NAN))
}
