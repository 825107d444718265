//! One line of a registry of games.

use std::path::Path;

use hivestate_brain::{Brain, Vocabulary};
use hivestate_level::ImportOptions;

use super::AnyMatch;
use super::hosted::Hosted;
use crate::{
    BuiltIn, Footprint, Game, GameInfo, InputError, LevelFile, Setting, Settings, Setup, Source, bots,
};

type Start = fn(&Setup) -> Result<Box<dyn AnyMatch>, InputError>;

/// A game that can be picked by name.
#[derive(Clone, Copy, Debug)]
pub struct GameEntry {
    /// Its names, sides and built-in files.
    pub info: GameInfo,
    vocabulary: fn() -> Vocabulary,
    settings: fn() -> Vec<Setting>,
    footprint: fn(&Setup) -> Result<Footprint, InputError>,
    start: Start,
    greeting: fn(&Setup, usize) -> Result<String, InputError>,
    describe_rules: fn(&Setup) -> Result<String, InputError>,
}

impl GameEntry {
    /// The entry of a game.
    pub const fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            vocabulary: || G::lexicon().vocabulary().clone(),
            settings: G::Settings::describe,
            footprint: |setup| Ok(G::footprint(&setup.settings_of::<G>()?)),
            start: |setup| Ok(Box::new(Hosted::<G>::start(setup)?)),
            greeting: bots::greeting::<G>,
            describe_rules: |setup| Ok(G::describe_rules(&setup.settings_of::<G>()?)),
        }
    }

    /// Its senses, actions and messages.
    pub fn vocabulary(&self) -> Vocabulary {
        (self.vocabulary)()
    }

    /// Its settings.
    pub fn settings(&self) -> Vec<Setting> {
        (self.settings)()
    }

    /// How large this match can grow. It is quick to ask, since nothing is started.
    #[doc(hidden)]
    pub fn footprint(&self, setup: &Setup) -> Result<Footprint, InputError> {
        (self.footprint)(setup)
    }

    /// A few sentences on how it is played with the settings of this setup.
    #[doc(hidden)]
    pub fn describe_rules(&self, setup: &Setup) -> Result<String, InputError> {
        (self.describe_rules)(setup)
    }

    /// The JSON Schema of the lines that its bots read and write.
    pub fn bot_schema(&self) -> serde_json::Value {
        bots::schema(&self.vocabulary())
    }

    /// The first line that a side's bot is sent.
    pub fn greeting(&self, setup: &Setup, side: usize) -> Result<String, InputError> {
        (self.greeting)(setup, side.min(self.info.sides.len() - 1))
    }

    /// Starts a match. If it has bots, [`Bots`](crate::Bots) plays its ticks.
    pub fn start(&self, setup: &Setup) -> Result<Box<dyn AnyMatch>, InputError> {
        (self.start)(setup)
    }

    /// Compiles a brain for it.
    pub fn compile(&self, source: &Source) -> Result<Brain, InputError> {
        crate::input::compile(source, &self.vocabulary())
    }

    /// The built-in brain of this name, or else the file at this path.
    pub fn brain(&self, name: impl AsRef<Path>) -> Result<Source, InputError> {
        built_in("mind", name.as_ref(), self.info.brains)?.map_or_else(|| Source::read(name.as_ref()), Ok)
    }

    /// The built-in level of this name, or else the file at this path.
    pub fn level(&self, name: impl AsRef<Path>) -> Result<Source, InputError> {
        self.level_file(name.as_ref(), &ImportOptions::default()).map(|file| file.source)
    }

    /// The same, with a say in how a map from another tool is read.
    pub fn level_file(&self, name: &Path, options: &ImportOptions) -> Result<LevelFile, InputError> {
        if self.info.levels.is_empty() {
            return Err(InputError::new(format!(
                "`{}` has no levels: its settings shape the field",
                self.info.name
            )));
        }
        match built_in("level", name, self.info.levels)? {
            Some(source) => LevelFile::of(source, options),
            None => LevelFile::read(name, options),
        }
    }

    /// The preset of this name.
    pub fn preset(&self, name: &str) -> Result<Source, InputError> {
        let found = self.info.presets.iter().find(|preset| preset.name == name).map(Source::from);
        found.ok_or_else(|| {
            InputError::unknown("preset", name, self.info.presets.iter().map(|preset| preset.name))
        })
    }
}

/// There is none if the name is meant as that of a file.
fn built_in(what: &str, name: &Path, built_in: &[BuiltIn]) -> Result<Option<Source>, InputError> {
    let is_meant_as_file = name.extension().is_some() || name.components().count() > 1 || name.exists();
    match built_in.iter().find(|file| name.as_os_str() == file.name) {
        Some(file) => Ok(Some(file.into())),
        None if is_meant_as_file => Ok(None),
        None => {
            Err(InputError::unknown(what, &name.to_string_lossy(), built_in.iter().map(|file| file.name)))
        }
    }
}
