//! From the names that a page has chosen to a match that can start.

use hivestate_level::ImportOptions;
use hivestate_sim::{GameEntry, InputError, LevelFile, Setup, Source};

use super::{GameOffers, LentBrains, PageFiles};
use crate::live::SideMind;
use crate::protocol::Offer;
use crate::{Choices, FileRead, HostFile};

/// A new seed is short enough to read out.
const NEW_SEEDS: u64 = 100_000;

/// A match that is ready to start.
#[doc(hidden)]
pub struct Plan {
    pub(crate) game: GameEntry,
    /// With the seed filled in.
    pub(crate) choices: Choices,
    /// All but its brains, which follow from `minds`.
    pub(crate) setup: Setup,
    /// By side.
    pub(crate) minds: Vec<SideMind>,
    /// Whether it has any of the host's files in it.
    pub(crate) has_files: bool,
    pub(crate) work_budget: Option<u64>,
}

impl Plan {
    pub(super) fn new(
        offers: &GameOffers,
        mut choices: Choices,
        files: &[FileRead],
        from_page: PageFiles,
        new_seed: u64,
    ) -> Result<Self, InputError> {
        let game = offers.game;
        let mut setup = Setup::default();
        setup.seed = seed(&choices.seed, new_seed)?;
        choices.seed = setup.seed.to_string();
        setup.limit = offers.given.limit;
        setup.settings.clone_from(&choices.settings);
        if let Some(preset) = &choices.preset {
            setup.preset = Some(game.preset(preset)?);
        }
        if let Some(at_launch) = &offers.given.config {
            setup.config = Some(latest(HostFile::Settings, files, at_launch)?);
        }
        let mut minds = Vec::new();
        for name in choices.minds.iter().take(game.info.sides.len()) {
            minds.push(mind(offers, name, files, from_page.brains)?);
        }
        let mut own_files = offers.files_for(&choices);
        if let Some(name) = &choices.level {
            if let Some(dropped) = from_page.level.filter(|dropped| dropped.name() == name) {
                setup.level = Some(dropped.clone());
                own_files.retain(|file| *file != HostFile::Level);
            } else {
                setup.level = Some(level(offers, name, files)?);
            }
        }
        Ok(Self { game, choices, setup, minds, has_files: !own_files.is_empty(), work_budget: None })
    }
}

pub(crate) fn seed(typed: &str, new_seed: u64) -> Result<u64, InputError> {
    let typed = typed.trim();
    if typed.is_empty() {
        return Ok(new_seed % NEW_SEEDS);
    }
    typed.parse().map_err(|_| InputError::new(format!("the seed must be a whole number, not `{typed}`")))
}

pub(super) fn mind(
    offers: &GameOffers,
    name: &str,
    files: &[FileRead],
    lent: &LentBrains,
) -> Result<SideMind, InputError> {
    if let Some(brain) = lent.get(name) {
        return Ok(SideMind::of_page(name, brain.clone(), &offers.game));
    }
    if let Some(own) = offers.game.named_mind(name) {
        return Ok(SideMind::without_file(own));
    }
    let Some((file, at_launch)) = offers.mind_file(name) else {
        return Err(unknown("mind", name, &offers.minds()));
    };
    match files.iter().find(|read| read.file == file) {
        Some(read) => SideMind::of_file(read, &offers.game),
        None => Ok(SideMind::of_secret_file(at_launch.clone())),
    }
}

fn level(offers: &GameOffers, name: &str, files: &[FileRead]) -> Result<Source, InputError> {
    if let Some(at_launch) = offers.level_file(name) {
        return latest(HostFile::Level, files, at_launch);
    }
    match offers.game.info.levels.iter().find(|level| level.name == name) {
        Some(built_in) => Ok(LevelFile::of(built_in.into(), &ImportOptions::default())?.source),
        None => Err(unknown("level", name, &offers.levels())),
    }
}

/// A file as it has just been read, or else as it was at the launch.
fn latest(file: HostFile, files: &[FileRead], at_launch: &Source) -> Result<Source, InputError> {
    match files.iter().find(|read| read.file == file) {
        Some(read) => read.contents.clone(),
        None => Ok(at_launch.clone()),
    }
}

fn unknown(what: &str, name: &str, offers: &[Offer]) -> InputError {
    InputError::unknown(what, name, offers.iter().map(|offer| offer.name.as_str()))
}
