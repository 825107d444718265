//! What a page may start: each game's own minds and levels, and the files that the host was launched with.

mod game_offers;
mod page_files;
mod plan;

use std::sync::Arc;

use hivestate_sim::{GameEntry, InputError, Recording, Setup, Source, Ticks};

use crate::live::SideMind;
use crate::protocol::Welcome;
use crate::{Answers, Choices, Dropped, FileRead, HostFile, Notice, Purpose, Request, ToolRequest};
use crate::{dropped, editor};
use game_offers::GameOffers;
pub(crate) use page_files::{LentBrains, PageFiles};
pub use plan::Plan;
pub(crate) use plan::seed;

/// What a host was launched with, as on a command line.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Launch {
    /// The game that `setup` is for, and that the page opens at once. With none, it is for the first game.
    pub game: Option<String>,
    /// The match to offer first. Whatever in it is not the game's own counts as a [`HostFile`].
    pub setup: Setup,
    /// Whether the seed of `setup` was chosen. Otherwise each match gets a new one.
    pub has_seed: bool,
    /// A recording to open in place of that match.
    pub recording: Option<Arc<Recording>>,
    /// The tick to open at.
    pub at: Option<Ticks>,
    /// The name of the agent to watch.
    pub watch: Option<String>,
    /// The operations that a brain may take for one think.
    pub work_budget: Option<u64>,
}

/// All that a page may choose from. It never changes, so any number of workshops can share one.
pub struct Catalog {
    program: String,
    /// There is at least one.
    games: Vec<GameOffers>,
    /// The place in `games` of the one that the launch is about.
    launched: usize,
    launch: Launch,
}

impl Catalog {
    /// `program` is the name of the host's command, for advice on what to type.
    pub fn new(program: &str, games: &[GameEntry], launch: Launch) -> Result<Self, InputError> {
        let names = games.iter().map(|game| game.info.name);
        let launched = match &launch.game {
            Some(wanted) => names.clone().position(|name| name == wanted),
            None if games.is_empty() => return Err(InputError::new("there is no game to play")),
            None => Some(0),
        };
        let Some(launched) = launched else {
            return Err(InputError::unknown("game", launch.game.as_deref().unwrap_or_default(), names));
        };
        let mut games: Vec<_> = games.iter().map(GameOffers::new).collect();
        games[launched].given = launch.setup.clone();
        games[launched].has_seed = launch.has_seed;
        Ok(Self { program: program.into(), games, launched, launch })
    }

    /// The game that the host was launched with, or else the first.
    #[doc(hidden)]
    pub fn launched_game(&self) -> &GameEntry {
        &self.games[self.launched].game
    }

    /// What the host was launched with.
    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// Whether the host was launched with any file. If so, it must tell its owner's page from a guest's.
    #[doc(hidden)]
    pub fn has_files(&self) -> bool {
        self.launch.recording.is_some() || self.games[self.launched].has_files()
    }

    /// The first notice for a page.
    pub fn welcome(&self, is_owner: bool) -> Notice {
        let skips_the_title = self.launch.game.is_some() || self.has_opening();
        Notice::Welcome(Welcome {
            program: self.program.clone(),
            games: self.games.iter().map(GameOffers::card).collect(),
            open: skips_the_title.then_some(self.launched_game().info.name),
            has_opening: self.has_opening() && (is_owner || self.launch.recording.is_none()),
            is_probe: false,
            has_course: self.games().any(|game| !game.info.course.is_empty()),
        })
    }

    /// The answer to a request that needs no match, if it is one. Those can be slow, so a host with threads asks
    /// here first, and keeps them away from the workshop.
    pub fn answer(&self, request: &Request) -> Option<Notice> {
        let Request::Tool { request } = request else { return None };
        let (ToolRequest::Check { game, .. } | ToolRequest::Analyse { game, .. }) = request else {
            return None;
        };
        match self.offers_of(game) {
            Ok(offers) => editor::reply(&offers.game.vocabulary(), request).map(Notice::from),
            Err(error) => Some(error.into()),
        }
    }

    /// Opens some dropped files, each a name and its bytes: a course, or brains and one map or recording.
    /// If it cannot, it gives what to tell or to ask the page.
    pub fn open_dropped(
        &self,
        files: &[(&str, &[u8])],
        purpose: Purpose,
        answers: &Answers,
    ) -> Result<Dropped, Box<Notice>> {
        dropped::open(self, files, purpose, answers)
    }

    /// The host's files that a match needs. Its owner has them read again, so that a restart picks up an edit.
    #[doc(hidden)]
    pub fn files_for(&self, choices: &Choices) -> Vec<HostFile> {
        match self.offers_of(&choices.game) {
            Ok(offers) => offers.files_for(choices),
            Err(_) => Vec::new(),
        }
    }

    /// Turns a page's choices into a match. `new_seed` serves if they leave the seed open.
    ///
    /// A file that is not among `files` plays as it was at the launch, and is kept secret from the page.
    #[doc(hidden)]
    pub fn plan(
        &self,
        choices: Choices,
        files: &[FileRead],
        dropped_level: Option<&Source>,
        new_seed: u64,
    ) -> Result<Plan, InputError> {
        let from_page = PageFiles { level: dropped_level, brains: &LentBrains::default() };
        self.plan_with(choices, files, from_page, new_seed)
    }

    pub(crate) fn plan_with(
        &self,
        choices: Choices,
        files: &[FileRead],
        from_page: PageFiles,
        new_seed: u64,
    ) -> Result<Plan, InputError> {
        let offers = self.offers_of(&choices.game)?;
        let mut plan = Plan::new(offers, choices, files, from_page, new_seed)?;
        plan.work_budget = self.launch.work_budget;
        Ok(plan)
    }

    /// The mind that a page means by a name.
    pub(crate) fn mind(
        &self,
        game: &str,
        name: &str,
        files: &[FileRead],
        lent: &LentBrains,
    ) -> Result<SideMind, InputError> {
        plan::mind(self.offers_of(game)?, name, files, lent)
    }

    /// The choices of the match on show, moved to a dropped level. If its game has no levels, the first that has is played.
    #[doc(hidden)]
    pub fn choices_on(&self, level: &Source, on_show: Option<&Choices>) -> Result<Choices, InputError> {
        let defaults = self.games.iter().map(GameOffers::default_choices);
        // A scenario has a level and opponents of its own.
        let on_show = on_show.filter(|choices| choices.scenario.is_none());
        let mut candidates = on_show.cloned().into_iter().chain(defaults);
        let Some(choices) = candidates.find(|choices| choices.level.is_some()) else {
            return Err(InputError::new(format!("{} is a map, and no game here has levels", level.name())));
        };
        Ok(Choices { level: Some(level.name().into()), ..choices })
    }

    pub(crate) fn launched_choices(&self) -> Choices {
        self.games[self.launched].default_choices()
    }

    pub(crate) fn game(&self, name: &str) -> Result<&GameEntry, InputError> {
        Ok(&self.offers_of(name)?.game)
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = &GameEntry> {
        self.games.iter().map(|offers| &offers.game)
    }

    pub(crate) fn first_game(&self) -> &GameEntry {
        &self.games[0].game
    }

    pub(crate) fn program(&self) -> &str {
        &self.program
    }

    fn has_opening(&self) -> bool {
        self.launch.recording.is_some() || self.launch.at.is_some() || self.launch.watch.is_some()
    }

    fn offers_of(&self, name: &str) -> Result<&GameOffers, InputError> {
        let names = self.games.iter().map(|offers| offers.game.info.name);
        let found = self.games.iter().find(|offers| offers.game.info.name == name);
        found.ok_or_else(|| InputError::unknown("game", name, names))
    }
}
