//! What a page may start: the built-in minds and levels, and the files named on the command line.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use hivestate_games::GAMES;
use hivestate_sim::{AnyMatch, BuiltIn, GameEntry, InputError, Setup, Side, Source};

use super::protocol::{Choices, GameCard, Notice, Offer};
use crate::cli::MatchOptions;

/// A new seed is short enough to read out.
const NEW_SEEDS: u64 = 100_000;

pub struct Catalog {
    shelves: Vec<Shelf>,
    open: Option<&'static str>,
}

struct Shelf {
    game: &'static GameEntry,
    options: MatchOptions,
    minds: Vec<PathBuf>,
    /// The files as they were at the start. With guests about, no request may have the host's files read again.
    frozen: Option<Setup>,
}

impl Catalog {
    /// The options are for the named game, or else the first. Mistakes in them are found here, before any page opens.
    pub fn new(game: Option<&str>, options: &MatchOptions, has_guests: bool) -> Result<Self, InputError> {
        let chosen = game.map_or(Ok(&GAMES[0]), hivestate_games::find)?;
        chosen.start(&options.setup(chosen)?)?;
        let shelf = |game: &'static GameEntry| {
            let options =
                if game.info.name == chosen.info.name { options.clone() } else { MatchOptions::default() };
            let frozen = has_guests.then(|| options.setup(game)).transpose()?;
            Ok(Shelf { game, minds: options.minds.by_side(game)?, options, frozen })
        };
        Ok(Self {
            shelves: GAMES.iter().map(shelf).collect::<Result<_, _>>()?,
            open: game.map(|_| chosen.info.name),
        })
    }

    pub fn welcome(&self) -> Notice {
        Notice::Welcome { games: self.shelves.iter().map(Shelf::card).collect(), open: self.open }
    }

    /// Starts a match, and says how many seats it has. It fills in the seed if that is empty.
    pub fn start(&self, choices: &mut Choices) -> Result<(Box<dyn AnyMatch>, u32), InputError> {
        let names = self.shelves.iter().map(|shelf| shelf.game.info.name);
        let shelf = self.shelves.iter().find(|shelf| shelf.game.info.name == choices.game);
        let shelf = shelf.ok_or_else(|| InputError::unknown("game", &choices.game, names))?;
        let (Shelf { game, options, minds, .. }, mut setup) = (shelf, Setup::default());
        setup.seed = match choices.seed.trim() {
            "" => RandomState::new().hash_one(()) % NEW_SEEDS,
            seed => seed
                .parse()
                .map_err(|_| InputError::new(format!("the seed must be a whole number, not `{seed}`")))?,
        };
        choices.seed = setup.seed.to_string();
        (setup.limit, setup.settings) = (options.seconds, choices.settings.clone());
        setup.preset = choices.preset.as_ref().map(|preset| game.preset(preset)).transpose()?;
        setup.config = options.config.as_deref().map(|path| shelf.load(path, Source::read)).transpose()?;
        for mind in choices.minds.iter().take(game.info.sides.len()) {
            setup
                .brains
                .push(shelf.load(offered("mind", mind, game.info.brains, minds)?, |path| game.brain(path))?);
        }
        if let Some(level) = &choices.level {
            let path = offered("level", level, game.info.levels, options.level.as_slice())?;
            setup.level = Some(shelf.load(path, |path| game.level(path))?);
        }
        Ok((game.start(&setup)?, game.info.seats))
    }
}

impl Shelf {
    /// A file is read again unless it is frozen, so that a restart picks up an edit.
    fn load(
        &self,
        path: &Path,
        read: impl FnOnce(&Path) -> Result<Source, InputError>,
    ) -> Result<Source, InputError> {
        let mut frozen =
            self.frozen.iter().flat_map(|setup| setup.brains.iter().chain(&setup.level).chain(&setup.config));
        frozen.find(|source| source.name() == name_of(path)).cloned().map_or_else(|| read(path), Ok)
    }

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
                .level
                .as_deref()
                .map(name_of)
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
            levels: offers(info.levels, options.level.as_slice()),
            presets: offers(info.presets, &[]),
            defaults,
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

/// The only way from a page's text to a path.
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
