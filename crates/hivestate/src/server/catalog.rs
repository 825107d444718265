//! What a page may start: the built-in minds and levels, and the files named on the command line.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use hivestate_games::GAMES;
use hivestate_sim::{AnyMatch, BuiltIn, GameEntry, InputError, Setup, Source};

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
}

impl Catalog {
    /// The options are for the named game, or else the first. Mistakes in them are found here, before any page opens.
    pub fn new(game: Option<&str>, options: &MatchOptions) -> Result<Self, InputError> {
        let chosen = game.map_or(Ok(&GAMES[0]), hivestate_games::find)?;
        chosen.start(&options.setup(chosen)?)?;
        let shelf = |game: &'static GameEntry| {
            let options =
                if game.info.name == chosen.info.name { options.clone() } else { MatchOptions::default() };
            Ok(Shelf { game, minds: options.minds.by_side(game)?, options })
        };
        Ok(Self {
            shelves: GAMES.iter().map(shelf).collect::<Result<_, _>>()?,
            open: game.map(|_| chosen.info.name),
        })
    }

    pub fn welcome(&self) -> Notice {
        Notice::Welcome { games: self.shelves.iter().map(Shelf::card).collect(), open: self.open }
    }

    /// Fills in the seed if it is empty. Files are read again, so a restart picks up an edit.
    pub fn start(&self, choices: &mut Choices) -> Result<Box<dyn AnyMatch>, InputError> {
        let names = self.shelves.iter().map(|shelf| shelf.game.info.name);
        let shelf = self.shelves.iter().find(|shelf| shelf.game.info.name == choices.game);
        let Shelf { game, options, minds } =
            shelf.ok_or_else(|| InputError::unknown("game", &choices.game, names))?;
        let mut setup = Setup::default();
        setup.seed = match choices.seed.trim() {
            "" => RandomState::new().hash_one(()) % NEW_SEEDS,
            seed => seed
                .parse()
                .map_err(|_| InputError::new(format!("the seed must be a whole number, not `{seed}`")))?,
        };
        choices.seed = setup.seed.to_string();
        (setup.limit, setup.settings) = (options.seconds, choices.settings.clone());
        setup.preset = choices.preset.as_ref().map(|preset| game.preset(preset)).transpose()?;
        setup.config = options.config.as_deref().map(Source::read).transpose()?;
        for mind in choices.minds.iter().take(game.info.sides.len()) {
            setup.brains.push(game.brain(offered("mind", mind, game.info.brains, minds)?)?);
        }
        if let Some(level) = &choices.level {
            setup.level =
                Some(game.level(offered("level", level, game.info.levels, options.level.as_slice())?)?);
        }
        game.start(&setup)
    }
}

impl Shelf {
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
            sides: info.sides.iter().map(|side| side.name).collect(),
            minds: offers(info.brains, &self.minds),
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
            offers.push(Offer { name, about: "Your file. It is read again at each restart." });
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
