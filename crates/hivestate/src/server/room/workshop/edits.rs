//! The brains of a match as they are edited: in the page, or in their files.

use std::time::{Duration, Instant};

use hivestate_sim::{Input, InputError, Source};

use super::Comparison;
use crate::server::room::Room;
use crate::server::workshop_protocol::WorkshopNotice;

/// Files are read again this often. Unlike a watch on a file, that is not lost when an editor saves by renaming.
const READ_INTERVAL: Duration = Duration::from_millis(150);

impl Room {
    /// Has the match play on with what has been saved, unless it is on its way to another tick.
    pub(in crate::server::room) fn reload_files(&mut self) {
        if self.workshop.is_travelling() {
            return;
        }
        if self.workshop.files_read_at.is_none_or(|then| then.elapsed() >= READ_INTERVAL) {
            self.workshop.files_read_at = Some(Instant::now());
            self.read_files();
        }
        for side in 0..self.workshop.minds.len() {
            if let Some(news) = self.workshop.minds[side].news.take() {
                self.play_saved_brain(side, &news);
            }
        }
    }

    fn read_files(&mut self) {
        for side in 0..self.workshop.minds.len() {
            if let Err(error) = self.workshop.minds[side].read_again() {
                self.tell_owners(&format!("The last good brain plays on: {}.", error.headline()));
            }
        }
    }

    fn play_saved_brain(&mut self, side: usize, news: &str) {
        let saved = self.workshop.minds[side].saved.clone();
        self.workshop.announced = None;
        self.has_news = true;
        if let Some(take) = &self.take {
            // This has the catalogue remember the text, if it loads.
            self.catalog.stand_in(take.game(), &saved);
        }
        if self.switch_brain(side, &saved).is_err() {
            self.tell_owners(&format!("{} has a mistake, so the last good brain plays on.", saved.name()));
            return;
        }
        if let Some(comparison) = &mut self.workshop.comparison {
            comparison.note_saved(side);
        }
        self.tell_owners(news);
    }

    fn tell_owners(&self, message: &str) {
        for member in self.members.iter().filter(|member| member.is_owner) {
            member.remark(message);
        }
    }

    pub(super) fn apply_edit(&mut self, side: usize, text: &str) -> Result<(), String> {
        let mind = self.workshop.minds.get(side).ok_or("There is no such side.")?;
        if mind.saved.is_bot() {
            return Err("A bot cannot be edited here.".into());
        } else if self.take.as_ref().is_some_and(|take| take.is_film()) {
            return Err("This recording cannot be simulated again, so it cannot be edited.".into());
        }
        let edit = Source::new(mind.saved.name(), text);
        self.switch_brain(side, &edit)
            .map_err(|_| "That brain has a mistake, so the last good one plays on.".into())
    }

    /// Plays on from the present tick with this brain. The match from before the first of a run of edits is kept.
    fn switch_brain(&mut self, side: usize, brain: &Source) -> Result<(), InputError> {
        let Some(take) = &self.take else { return Ok(()) };
        take.game().compile(brain)?;
        if take.playing().brains().get(side) != Some(brain) {
            let now = take.playing().now();
            let can_compare = self.listing.is_none() && !take.playing().is_over();
            if can_compare && !self.workshop.is_comparing() {
                self.begin_comparing();
            }
            self.apply(Input::Brain(side, brain.clone()));
            if let Some(comparison) = &mut self.workshop.comparison {
                comparison.note_fork(now);
            }
        }
        let mind = &mut self.workshop.minds[side];
        mind.edit = Some(brain.clone()).filter(|brain| *brain != mind.saved);
        Ok(())
    }

    fn begin_comparing(&mut self) {
        if let Err(lack) = self.claim_memory(true) {
            self.remark(&format!("The old match is not kept, since a comparison {lack}."));
        } else if let Some(take) = &self.take {
            self.workshop.comparison = Comparison::new(take, &self.workshop.minds);
        }
    }

    pub(in crate::server::room) fn announce_minds(&mut self) {
        let Some(take) = self.take.as_ref().filter(|_| self.listing.is_none()) else { return };
        let running = take.playing().brains();
        if self.workshop.announced.as_deref() == Some(running) {
            return;
        }
        let mut cards = Vec::new();
        for (side, (mind, running)) in self.workshop.minds.iter_mut().zip(running).enumerate() {
            if take.recording().is_some() {
                mind.follow_recording(running);
            }
            cards.push(mind.card(take.game(), side, running));
        }
        self.tell(WorkshopNotice::Minds { minds: cards });
        self.workshop.announced = Some(running.into());
    }
}
