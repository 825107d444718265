//! The choices for a match.

use std::path::{Path, PathBuf};

use hivestate_arena::{BotOptions, read_mind};
use hivestate_level::ImportOptions;
use hivestate_sim::{GameEntry, InputError, Source, Ticks};
use pyo3::prelude::*;

use crate::raise;

#[pyclass]
pub struct Setup {
    pub game: &'static GameEntry,
    pub choices: hivestate_sim::Setup,
    import_options: ImportOptions,
}

impl Setup {
    pub fn level(&self, name: &Path) -> PyResult<Source> {
        Ok(self.game.level_file(name, &self.import_options).map_err(raise)?.source)
    }
}

#[pymethods]
impl Setup {
    #[new]
    fn new(
        game: &str,
        seed: u64,
        seconds: Option<f32>,
        map: (Option<PathBuf>, Vec<String>, Option<f32>),
        preset: Option<&str>,
        config: Option<PathBuf>,
        settings: Vec<String>,
    ) -> PyResult<Self> {
        let game = hivestate_games::find(game).map_err(raise)?;
        let mut choices = hivestate_sim::Setup::default();
        let limit = seconds.or(game.info.default_seconds).map(Ticks::limit).transpose();
        choices.limit = limit.map_err(|cause| raise(InputError::new(format!("`seconds`: {cause}"))))?;

        choices.preset = preset.map(|preset| game.preset(preset)).transpose().map_err(raise)?;
        choices.config = config.as_deref().map(Source::read).transpose().map_err(raise)?;
        let defaults = (0..game.info.sides.len()).filter_map(|side| game.info.default_mind(side, preset));
        choices.brains = defaults.map(|name| game.brain(name)).collect::<Result<_, _>>().map_err(raise)?;
        choices.seed = seed;
        choices.settings = settings;

        let (level, walls, scale) = map;
        let mut import_options = ImportOptions::default();
        import_options.walls = walls;
        import_options.scale = scale;
        let mut setup = Self { game, choices, import_options };
        setup.choices.level = level.map(|level| setup.level(&level)).transpose()?;
        Ok(setup)
    }

    fn sides(&self) -> Vec<&'static str> {
        self.game.info.sides.iter().map(|side| side.name).collect()
    }

    fn side(&self, name: &str) -> PyResult<usize> {
        let found = self.sides().iter().position(|&side| side == name);
        found.ok_or_else(|| raise(InputError::unknown("side", name, self.sides())))
    }

    /// Gives a side the mind that this name would mean on the command line.
    fn name_mind(&mut self, side: usize, name: PathBuf) -> PyResult<()> {
        self.choices.brains[side] = read_mind(self.game, &name, &BotOptions::default()).map_err(raise)?;
        Ok(())
    }

    fn give_brain(&mut self, side: usize, name: &str, text: &str) {
        self.choices.brains[side] = Source::new(name, text);
    }

    fn leave_to_python(&mut self, side: usize, name: &str) {
        self.choices.brains[side] = Source::bot(name, None);
    }

    fn greeting(&self, side: usize) -> PyResult<String> {
        self.game.greeting(&self.choices, side).map_err(raise)
    }
}
