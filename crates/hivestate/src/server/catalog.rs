//! What a page may start: the built-in minds and levels, and the files named on the command line.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use hivestate_sim::{BuiltIn, GameEntry, InputError, Recording, Setup, Side, Source, Ticks};

use super::editing;
use super::protocol::{Choices, GameCard, Notice, Offer};
use crate::brain_file;
use crate::cli::{MatchOptions, PageOptions};
use crate::program::Program;

/// A new seed is short enough to read out.
const NEW_SEEDS: u64 = 100_000;

pub struct Catalog {
    shelves: Vec<Shelf>,
    open: Option<&'static str>,
    pub opening: Opening,
    /// The operations that a brain may take for one think.
    pub budget: Option<u64>,
    /// By name, the last text of each brain file that loaded.
    last_good: Mutex<BTreeMap<String, Source>>,
}

/// Where the command line wants the page to open.
pub struct Opening {
    pub recording: Option<Arc<Recording>>,
    pub at: Option<Ticks>,
    pub watch: Option<String>,
}

struct Shelf {
    game: &'static GameEntry,
    options: MatchOptions,
    minds: Vec<PathBuf>,
    /// The files as they were at the start. A guest's request never has them read again.
    frozen: Setup,
}

/// A match that is ready to start.
pub struct Plan {
    pub game: &'static GameEntry,
    pub setup: Setup,
    /// The file of each side's mind, unless it is built in.
    pub files: Vec<Option<PathBuf>>,
}

impl Catalog {
    /// The options are for the named game, or else the first. Mistakes in them are found here, before any page opens.
    pub fn new(
        program: Program,
        game: Option<&str>,
        options: &MatchOptions,
        page: &PageOptions,
        recording: Option<Recording>,
    ) -> Result<Self, InputError> {
        let chosen = program.game_or_first(game)?;
        let setup = options.setup(chosen)?;
        chosen.start(&setup)?;
        brain_file::warn_about_all(chosen, &setup.brains);
        let shelf = |game: &'static GameEntry| {
            let (options, frozen) = match game.info.name == chosen.info.name {
                true => (options.clone(), setup.clone()),
                false => Default::default(),
            };
            Ok(Shelf { game, minds: options.minds.by_side(game)?, options, frozen })
        };
        let opening =
            Opening { recording: recording.map(Arc::new), at: page.at.map(Ticks), watch: page.watch.clone() };
        let open = (game.is_some() || opening.is_wanted()).then_some(chosen.info.name);
        let last_good =
            Mutex::new(setup.brains.iter().map(|brain| (brain.name().into(), brain.clone())).collect());
        let shelves = program.games.iter().map(shelf).collect::<Result<_, _>>()?;
        Ok(Self { last_good, shelves, open, opening, budget: page.budget.operations() })
    }

    pub fn welcome(&self, is_owner: bool) -> Notice {
        let has_opening = self.opening.is_wanted() && (is_owner || self.opening.recording.is_none());
        Notice::Welcome {
            games: self.shelves.iter().map(Shelf::card).collect(),
            open: self.open,
            has_opening,
        }
    }

    /// Whether the command line names any file.
    pub fn has_files(&self) -> bool {
        self.opening.recording.is_some()
            || self.shelves.iter().any(|shelf| has_files(shelf.game, &shelf.frozen))
    }

    /// The match on the command line.
    pub fn first_choices(&self) -> Option<Choices> {
        self.shelves
            .iter()
            .find(|shelf| Some(shelf.game.info.name) == self.open)
            .map(|shelf| shelf.card().defaults)
    }

    /// If a brain file does not load: the last text of it that did, to play in its place.
    pub fn stand_in(&self, game: &GameEntry, brain: &Source) -> Option<Source> {
        let loads = game.compile(brain).is_ok();
        let mut last_good = self.last_good.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last_good.get_mut(brain.name())?;
        if loads {
            known.clone_from(brain);
        }
        (!loads).then(|| known.clone())
    }

    pub fn first_with_levels(&self) -> Option<Choices> {
        self.shelves.iter().map(|shelf| shelf.card().defaults).find(|choices| choices.level.is_some())
    }

    /// It fills in the seed if that is empty.
    pub fn plan(
        &self,
        choices: &mut Choices,
        is_owner: bool,
        dropped: Option<&Source>,
    ) -> Result<Plan, InputError> {
        let names = self.shelves.iter().map(|shelf| shelf.game.info.name);
        let shelf = self.shelves.iter().find(|shelf| shelf.game.info.name == choices.game);
        let Shelf { game, options, minds, frozen } =
            shelf.ok_or_else(|| InputError::unknown("game", &choices.game, names))?;
        // The owner has a file read again, so that a restart picks up an edit.
        let load = |path: &Path, read: &dyn Fn(&Path) -> Result<Source, InputError>| {
            let mut copies = frozen.brains.iter().chain(&frozen.level).chain(&frozen.config);
            let copy = copies.find(|source| source.name() == name_of(path) && !is_owner);
            copy.cloned().map_or_else(|| read(path), Ok)
        };
        let (mut setup, mut files) = (Setup::default(), Vec::new());
        setup.seed = match choices.seed.trim() {
            "" => RandomState::new().hash_one(()) % NEW_SEEDS,
            seed => seed
                .parse()
                .map_err(|_| InputError::new(format!("the seed must be a whole number, not `{seed}`")))?,
        };
        choices.seed = setup.seed.to_string();
        (setup.limit, setup.settings) = (options.seconds, choices.settings.clone());
        setup.preset = choices.preset.as_ref().map(|preset| game.preset(preset)).transpose()?;
        setup.config = options.config.as_deref().map(|path| load(path, &Source::read)).transpose()?;
        for mind in choices.minds.iter().take(game.info.sides.len()) {
            let path = offered("mind", mind, game.info.brains, minds)?;
            setup.brains.push(load(path, &|path| options.mind(game, path))?);
            files.push(game.info.brains.iter().all(|brain| brain.name != mind).then(|| path.into()));
        }
        if let Some(dropped) = dropped.filter(|it| choices.level.as_deref() == Some(it.name())) {
            setup.level = Some(dropped.clone());
        } else if let Some(level) = &choices.level {
            let path = offered("level", level, game.info.levels, &options.levels)?;
            let reading = if options.levels.iter().any(|given| given == path) {
                options.reading.import()
            } else {
                Default::default()
            };
            setup.level = Some(load(path, &|path| game.level_file(path, &reading).map(|file| file.source))?);
        }
        Ok(Plan { game, setup, files })
    }
}

impl Opening {
    fn is_wanted(&self) -> bool {
        self.recording.is_some() || self.at.is_some() || self.watch.is_some()
    }
}

/// Whether a setup has anything that is not built in.
pub fn has_files(game: &GameEntry, setup: &Setup) -> bool {
    let is_file =
        |source: &Source, built_in: &[BuiltIn]| built_in.iter().all(|file| file.name != source.name());
    setup.config.is_some()
        || setup.level.iter().any(|level| is_file(level, game.info.levels))
        || setup.brains.iter().any(|brain| is_file(brain, game.info.brains))
}

impl Shelf {
    fn minds_for(&self, side: &Side) -> Vec<Offer> {
        let is_built_in = |name: &str| self.game.info.brains.iter().any(|brain| brain.name == name);
        let mut minds = offers(self.game.info.brains, &self.minds);
        minds.retain(|mind| side.minds.contains(&&*mind.name) || !is_built_in(&mind.name));
        minds
    }

    fn card(&self) -> GameCard {
        let (info, options) = (&self.game.info, &self.options);
        let defaults = Choices {
            game: info.name.into(),
            seed: options.seed.map(|seed| seed.to_string()).unwrap_or_default(),
            level: options
                .levels
                .first()
                .map(|level| name_of(level))
                .or(info.levels.first().map(|level| level.name.into())),
            minds: self.minds.iter().map(|mind| name_of(mind)).collect(),
            preset: options.preset.clone(),
            settings: options.settings.clone(),
        };
        GameCard {
            title: info.title,
            about: info.about,
            seats: info.seats,
            sides: info.sides.iter().map(|side| (side.name, self.minds_for(side))).collect(),
            levels: offers(info.levels, &options.levels),
            presets: offers(info.presets, &[]),
            defaults,
            words: editing::words(self.game),
        }
    }
}

fn name_of(path: &Path) -> String {
    path.display().to_string()
}

fn offers(built_in: &[BuiltIn], given: &[PathBuf]) -> Vec<Offer> {
    let mut offers: Vec<_> =
        built_in.iter().map(|file| Offer { name: file.name.into(), about: file.about() }).collect();
    for name in given.iter().map(|path| name_of(path)) {
        if offers.iter().all(|offer| offer.name != name) {
            offers.push(Offer { name, about: "A file from the command line." });
        }
    }
    offers
}

/// The only way from a page's text to a path, or to a process.
fn offered<'a>(
    what: &str,
    name: &str,
    built_in: &[BuiltIn],
    given: &'a [PathBuf],
) -> Result<&'a Path, InputError> {
    let mut paths =
        built_in.iter().map(|file| Path::new(file.name)).chain(given.iter().map(PathBuf::as_path));
    paths.find(|path| name_of(path) == name).ok_or_else(|| {
        InputError::unknown(what, name, offers(built_in, given).iter().map(|offer| offer.name.as_str()))
    })
}
