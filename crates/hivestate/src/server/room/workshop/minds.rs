//! The brains of a match as they are edited: in the page, or in their files.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use hivestate_sim::{GameEntry, Input, InputError, Source};

use super::Comparison;
use crate::chart::Chart;
use crate::server::editing;
use crate::server::room::Room;
use crate::server::workshop_protocol::{BrainCard, MindCard, WorkshopNotice};

/// Files are read again this often. Unlike a watch on a file, that is not lost when an editor saves by renaming.
const READ_INTERVAL: Duration = Duration::from_millis(150);

pub(in crate::server::room) struct Mind {
    /// The text of its file, or the built-in one.
    pub saved: Source,
    /// The brain that plays in its place.
    pub edit: Option<Source>,
    pub(super) file: Option<PathBuf>,
    /// Only the owner may read a file.
    pub(super) is_readable: bool,
    /// The file at the last look, if it had changed. It counts once it stands still, so half a save never does.
    glimpse: Option<Source>,
}

impl Mind {
    pub fn new(saved: Source, file: Option<PathBuf>, is_owner: bool) -> Self {
        Self { saved, edit: None, is_readable: is_owner || file.is_none(), file, glimpse: None }
    }

    pub fn is_owners_file(&self) -> bool {
        self.is_readable && self.file.is_some() && !self.saved.is_bot()
    }

    /// Says whether `saved` is new.
    fn read_again(&mut self) -> bool {
        let file = self.file.as_ref().filter(|file| self.is_owners_file() && file.is_file());
        let found = file.and_then(|file| Source::read(file).ok()).filter(|found| *found != self.saved);
        let is_settled = std::mem::replace(&mut self.glimpse, found) == self.glimpse;
        self.glimpse.take_if(|_| is_settled).map(|settled| self.saved = settled).is_some()
    }

    fn card(&self, game: &GameEntry, running: &Source) -> MindCard {
        let brain = game.compile(running).ok().filter(|_| self.is_readable).map(|brain| BrainCard {
            saved: self.saved.text().into(),
            running: running.text().into(),
            trouble: game.compile(&self.saved).err().map(|error| error.to_string()),
            chart: Chart::of(&brain),
            findings: editing::findings(&brain),
        });
        MindCard {
            name: self.saved.name().into(),
            is_file: self.file.is_some(),
            is_bot: self.saved.is_bot(),
            brain,
        }
    }
}

impl Room {
    pub(in crate::server::room) fn reload_files(&mut self) {
        if self.workshop.is_travelling()
            || self.workshop.files_read_at.is_some_and(|then| then.elapsed() < READ_INTERVAL)
        {
            return;
        }
        self.workshop.files_read_at = Some(Instant::now());
        let minds = self.workshop.minds.iter_mut().enumerate();
        let changed: Vec<_> =
            minds.filter_map(|(side, mind)| mind.read_again().then(|| (side, mind.saved.clone()))).collect();
        let Some(name) = changed.first().map(|(_, source)| source.name().to_string()) else { return };
        (self.workshop.announced, self.has_news) = (None, true);
        if let Some(take) = &self.take {
            changed.iter().for_each(|(_, source)| _ = self.catalog.stand_in(take.game(), source));
        }
        let message = match self.switch_brains(changed) {
            Ok(()) => format!("Reloaded {name}."),
            Err(_) => format!("{name} has a mistake, so the last good brain plays on."),
        };
        self.members.iter().filter(|member| member.is_owner).for_each(|member| member.remark(&message));
    }

    pub(super) fn apply_edit(&mut self, side: usize, text: &str) -> Result<(), String> {
        let mind = self.workshop.minds.get(side).ok_or("There is no such side.")?;
        if mind.saved.is_bot() {
            return Err("A bot cannot be edited here.".into());
        } else if self.take.as_ref().is_some_and(|take| take.is_film()) {
            return Err("This recording cannot be simulated again, so it cannot be edited.".into());
        }
        let edit = vec![(side, Source::new(mind.saved.name(), text))];
        self.switch_brains(edit)
            .map_err(|_| "That brain has a mistake, so the last good one plays on.".into())
    }

    /// Plays on from the present tick with these brains, and keeps the old match to compare with.
    fn switch_brains(&mut self, mut brains: Vec<(usize, Source)>) -> Result<(), InputError> {
        let Some(take) = &self.take else { return Ok(()) };
        brains.iter().try_for_each(|(_, source)| take.game().compile(source).map(drop))?;
        for (side, source) in &brains {
            let mind = &mut self.workshop.minds[*side];
            mind.edit = Some(source.clone()).filter(|source| *source != mind.saved);
        }
        brains.retain(|(side, source)| take.playing().brains().get(*side) != Some(source));
        if brains.is_empty() {
            return Ok(());
        }
        // Several edits at one tick count as one, so that the match from before them all can still be had.
        let earlier = self.workshop.comparison.take().filter(|it| it.forked_at == take.playing().now());
        // A bot cannot play in two matches at once.
        let has_bots = take.playing().brains().iter().any(Source::is_bot);
        let is_comparable = self.listing.is_none() && !has_bots && !take.playing().is_over();
        let old =
            earlier.map(|earlier| earlier.original).or_else(|| take.snapshot()).filter(|_| is_comparable);
        brains.into_iter().for_each(|(side, source)| self.apply(Input::Brain(side, source)));
        self.workshop.comparison =
            old.zip(self.take.as_ref()).and_then(|(old, new)| Comparison::new(old, new));
        Ok(())
    }

    pub(in crate::server::room) fn announce_minds(&mut self) {
        let Some(take) = self.take.as_ref().filter(|_| self.listing.is_none()) else { return };
        let running = if take.is_film() { &take.setup().brains } else { take.playing().brains() };
        if self.workshop.announced.as_deref() != Some(running) {
            let minds = self
                .workshop
                .minds
                .iter()
                .zip(running)
                .map(|(mind, running)| mind.card(take.game(), running));
            self.tell(WorkshopNotice::Minds { minds: minds.collect() });
            self.workshop.announced = Some(running.into());
        }
    }
}
