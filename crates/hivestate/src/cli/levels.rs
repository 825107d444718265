//! The options that say how a level is read, and the commands that look at one.

use std::path::{Path, PathBuf};

use clap::Args;
use hivestate_level::ImportOptions;
use hivestate_sim::{GameEntry, InputError, LevelFile, Setup, Source};

use crate::program::Program;

#[derive(Args, Clone, Default)]
pub struct LevelOptions {
    /// The layer of a Tiled map that is its walls; may be repeated [default: what the map declares]
    #[arg(long, value_name = "LAYER")]
    pub walls: Vec<String>,
    /// The units to a cell of a map from another tool; an agent is 0.8 wide [default: 2]
    #[arg(long, value_name = "UNITS", allow_negative_numbers = true)]
    pub scale: Option<f32>,
}

impl LevelOptions {
    pub fn import(&self) -> ImportOptions {
        let mut options = ImportOptions::default();
        options.walls = self.walls.clone();
        options.scale = self.scale;
        options
    }

    /// A built-in level of any game, or else a file, which may have the markers of any game.
    pub fn read(&self, program: Program, name: &Path) -> Result<LevelFile, InputError> {
        let mut options = self.import();
        for game in program.games {
            if game.info.levels.iter().any(|level| name == Path::new(level.name)) {
                return game.level_file(name, &options);
            }
            options = game.import_options(&options);
        }
        LevelFile::read(name, &options)
    }
}

#[derive(Args, Default)]
pub struct LevelArguments {
    /// A level file of any format, or the name of a built-in level
    pub file: PathBuf,
    #[command(flatten)]
    pub options: LevelOptions,
    /// The seed of the level `random`
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Furnish and judge it for these built-in settings: {presets}
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Furnish and judge it for this TOML file of settings
    #[arg(long, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
    /// Change one setting; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
    /// Print what was read as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Also draw it into this file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

impl LevelArguments {
    pub fn has_settings(&self) -> bool {
        self.preset.is_some() || self.config.is_some() || !self.settings.is_empty()
    }

    /// The seed and the settings, for a match of one game.
    pub fn setup(&self, game: &GameEntry) -> Result<Setup, InputError> {
        let mut setup = Setup::default();
        setup.seed = self.seed;
        setup.preset = self.preset.as_ref().map(|preset| game.preset(preset)).transpose()?;
        setup.config = self.config.as_deref().map(Source::read).transpose()?;
        setup.settings = self.settings.clone();
        Ok(setup)
    }
}

#[derive(Args)]
pub struct PathArguments {
    /// A level file of any format, or the name of a built-in level
    pub level: PathBuf,
    #[command(flatten)]
    pub options: LevelOptions,
    /// The seed of the level `random`
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How far to keep from every wall, in cells
    #[arg(long, value_name = "R", default_value_t = 0.0, allow_negative_numbers = true)]
    pub radius: f32,
    /// Print each answer as a JSON object on a line of its own
    #[arg(long)]
    pub json: bool,
}
