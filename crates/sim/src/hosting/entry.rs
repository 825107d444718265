//! One line of a registry of games.

use std::any::TypeId;
use std::path::Path;

use hivestate_brain::{Brain, Vocabulary};
use hivestate_level::ImportOptions;

use super::hosted::Hosted;
use super::{AnyMatch, Simulation};
use crate::input::disk;
use crate::minds::RustMind;
use crate::{
    BuiltIn, Event, EventField, Footprint, Game, GameInfo, InputError, LevelFile, LevelRules, Mind, MindInfo,
    MindKind, Setting, Settings, Setup, Source, bots,
};

type Start = fn(&Setup, &[RustMind]) -> Result<Box<dyn Simulation>, InputError>;
type EventFields = &'static [(&'static str, EventField)];

/// A game that can be picked by name.
#[derive(Clone, Copy, Debug)]
pub struct GameEntry {
    /// Its names, sides and built-in files.
    pub info: GameInfo,
    game_type: TypeId,
    rust_minds: &'static [RustMind],
    vocabulary: fn() -> Vocabulary,
    event_fields: fn(&str) -> Option<EventFields>,
    settings: fn() -> Vec<Setting>,
    footprint: fn(&Setup) -> Result<Footprint, InputError>,
    level_rules: LevelRules,
    start: Start,
    check_setting: fn(&str) -> Result<(), InputError>,
    greeting: fn(&Setup, usize) -> Result<String, InputError>,
    bot_schema: fn() -> serde_json::Value,
    describe_rules: fn(&Setup) -> Result<String, InputError>,
}

impl GameEntry {
    /// The entry of a game.
    pub const fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            game_type: TypeId::of::<G>(),
            rust_minds: &[],
            vocabulary: || G::lexicon().vocabulary().clone(),
            event_fields: G::Event::fields_of,
            settings: G::Settings::describe,
            footprint: |setup| Ok(G::footprint(&setup.settings_of::<G>()?)),
            level_rules: LevelRules::of::<G>(),
            start: |setup, rust_minds| Ok(Box::new(Hosted::<G>::start(setup, rust_minds)?)),
            check_setting: crate::input::check_setting::<G::Settings>,
            greeting: bots::greeting::<G>,
            bot_schema: bots::schema::<G>,
            describe_rules: |setup| Ok(G::describe_rules(&setup.settings_of::<G>()?)),
        }
    }

    /// Adds a mind that is written in Rust. Its name then works wherever that of a built-in brain does, on any side.
    ///
    /// `make` is called for each side that it plays in each match, as in `|| PerAgent::new(Sprinter)`. A match is
    /// rewound and replayed by running the mind again, so the same percepts must always lead to the same orders:
    /// draw random numbers from [`Percept::seed`](crate::Percept::seed). If the mind panics, its side forfeits.
    ///
    /// Call this as the program starts. The few bytes that each call keeps are never freed.
    ///
    /// # Panics
    ///
    /// If the mind is for another game, or if this game already has a mind of that name.
    #[must_use]
    #[track_caller]
    pub fn with_mind<G: Game, M: Mind<G> + 'static>(
        self,
        name: &str,
        about: &str,
        make: impl Fn() -> M + Send + Sync + 'static,
    ) -> Self {
        let game = self.info.name;
        assert!(
            TypeId::of::<G>() == self.game_type,
            "`{name}` is a mind for `{}`, not for `{game}`",
            G::INFO.name
        );
        assert!(self.named_mind(name).is_none(), "`{game}` already has a mind called `{name}`");
        let mut rust_minds = self.rust_minds.to_vec();
        rust_minds.push(RustMind::new(name, about, make));
        Self { rust_minds: rust_minds.leak(), ..self }
    }

    /// Its senses, actions and messages.
    pub fn vocabulary(&self) -> Vocabulary {
        (self.vocabulary)()
    }

    /// The fields of one kind of its events, if it [gives them](Event::fields_of).
    pub fn event_fields(&self, kind: &str) -> Option<&'static [(&'static str, EventField)]> {
        (self.event_fields)(kind)
    }

    /// Its settings.
    pub fn settings(&self) -> Vec<Setting> {
        (self.settings)()
    }

    /// Refuses a `KEY=VALUE` pair that names no setting, or gives one a value that it cannot have.
    pub fn check_setting(&self, pair: &str) -> Result<(), InputError> {
        (self.check_setting)(pair)
    }

    /// How large this match can grow. It is quick to ask, since nothing is started.
    pub fn footprint(&self, setup: &Setup) -> Result<Footprint, InputError> {
        (self.footprint)(setup)
    }

    /// A few sentences on how it is played with the settings of this setup.
    pub fn describe_rules(&self, setup: &Setup) -> Result<String, InputError> {
        (self.describe_rules)(setup)
    }

    /// The JSON Schema of the lines that its bots read and write.
    pub fn bot_schema(&self) -> serde_json::Value {
        (self.bot_schema)()
    }

    /// The first line that a side's bot is sent.
    pub fn greeting(&self, setup: &Setup, side: usize) -> Result<String, InputError> {
        (self.greeting)(setup, side.min(self.info.sides.len() - 1))
    }

    /// Starts a match, but not its bots. A [`Runner`](crate::Runner) starts both.
    pub fn start(&self, setup: &Setup) -> Result<Box<dyn AnyMatch>, InputError> {
        Ok(self.simulate(setup)?)
    }

    /// The same, for rewinding and recording.
    pub(crate) fn simulate(&self, setup: &Setup) -> Result<Box<dyn Simulation>, InputError> {
        (self.start)(setup, self.rust_minds)
    }

    /// Compiles a brain for it.
    pub fn compile(&self, source: &Source) -> Result<Brain, InputError> {
        crate::input::compile(source, &self.vocabulary())
    }

    /// The minds that can be picked by name: its built-in brains, and then its Rust minds.
    pub fn minds(&self) -> impl Iterator<Item = MindInfo> + use<> {
        let describe =
            |brain: &BuiltIn| MindInfo { name: brain.name, about: brain.about(), kind: MindKind::Brain };
        let rust_minds = self.rust_minds.iter().map(|mind| mind.info);
        self.info.brains.iter().map(describe).chain(rust_minds)
    }

    /// The one among those [`minds`](Self::minds) that has this name. No file is looked for.
    pub fn named_mind(&self, name: &str) -> Option<Source> {
        if let Some(brain) = self.info.brains.iter().find(|brain| brain.name == name) {
            return Some(brain.into());
        }
        let mind = self.rust_minds.iter().find(|mind| mind.info.name == name)?;
        Some(Source::rust(mind.info.name))
    }

    /// The mind that a user means by a name. It is the first of these that there is:
    ///
    /// 1. the built-in brain or the Rust mind of that name;
    /// 2. whatever `find_bot` makes of the name, which is how a program that can start processes adds bots;
    /// 3. the brain file at that path from `folder`. An empty folder is the current one.
    pub fn mind(
        &self,
        name: &Path,
        folder: &Path,
        find_bot: impl FnOnce(&Path) -> Result<Option<Source>, InputError>,
    ) -> Result<Source, InputError> {
        if let Some(mind) = name.to_str().and_then(|name| self.named_mind(name)) {
            return Ok(mind);
        }
        if let Some(bot) = find_bot(name)? {
            return Ok(bot);
        }
        let path = folder.join(name);
        if !is_meant_as_file(name, &path) {
            return Err(InputError::unknown(
                "mind",
                &name.to_string_lossy(),
                self.minds().map(|mind| mind.name),
            ));
        }
        disk::read_text(&path)
    }

    /// The built-in brain or the Rust mind of this name, or else the brain file at this path.
    pub fn brain(&self, name: impl AsRef<Path>) -> Result<Source, InputError> {
        self.mind(name.as_ref(), Path::new(""), |_| Ok(None))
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
        let options = &self.import_options(options);
        if let Some(level) = self.info.levels.iter().find(|level| name.as_os_str() == level.name) {
            return LevelFile::of(level.into(), options);
        }
        if !is_meant_as_file(name, name) {
            let known = self.info.levels.iter().map(|level| level.name);
            return Err(InputError::unknown("level", &name.to_string_lossy(), known));
        }
        disk::read_level(name, options)
    }

    /// These options with the game's kinds of marker added, for reading a map that is not on the disk.
    pub fn import_options(&self, options: &ImportOptions) -> ImportOptions {
        let mut options = options.clone();
        options.markers.extend(self.info.markers);
        options
    }

    /// What it makes of a level. There is nothing if it has no built-in levels, since it then takes none.
    #[doc(hidden)]
    pub fn level_rules(&self) -> Option<LevelRules> {
        if self.info.levels.is_empty() { None } else { Some(self.level_rules) }
    }

    /// The preset of this name.
    pub fn preset(&self, name: &str) -> Result<Source, InputError> {
        let found = self.info.presets.iter().find(|preset| preset.name == name).map(Source::from);
        found.ok_or_else(|| {
            InputError::unknown("preset", name, self.info.presets.iter().map(|preset| preset.name))
        })
    }
}

/// A bare word with no file at its path is more likely a misspelt name.
fn is_meant_as_file(name: &Path, path: &Path) -> bool {
    name.extension().is_some() || name.components().count() > 1 || disk::exists(path)
}
