//! Starts a room's match: one that a page has chosen, a recording, or what the command line asked for.

use std::sync::Arc;

use hivestate_sim::{AgentId, Input, InputError, Recording, Take};

use super::Room;
use super::workshop::Mind;
use crate::server::catalog::{self, Plan};
use crate::server::protocol::{Choices, Notice};
use crate::server::upload::Dropped;
use crate::words::clock;

impl Room {
    /// A match that cannot start leaves the old one playing.
    pub(super) fn start(
        &mut self,
        mut choices: Choices,
        is_seated: bool,
        is_owner: bool,
    ) -> Result<(), InputError> {
        let Plan { game, mut setup, files } =
            self.catalog.plan(&mut choices, is_owner, self.dropped_level.as_ref())?;
        if self.listing.is_some() && game.info.seats == 0 {
            return Err(InputError::new(format!("`{}` cannot be played in a shared room", choices.game)));
        }
        let mut minds: Vec<_> = setup
            .brains
            .iter()
            .zip(files)
            .map(|(saved, file)| Mind::new(saved.clone(), file, is_owner))
            .collect();
        // What was applied in the editor outlasts a restart.
        let is_same_game = self.choices.as_ref().is_some_and(|earlier| earlier.game == choices.game);
        for (side, (mind, brain)) in minds.iter_mut().zip(&mut setup.brains).enumerate() {
            let earlier =
                self.workshop.minds.get(side).filter(|earlier| is_same_game && earlier.saved == mind.saved);
            let stand_in = mind.is_owners_file().then(|| self.catalog.stand_in(game, brain)).flatten();
            mind.edit = earlier.and_then(|earlier| earlier.edit.clone()).or(stand_in);
            mind.edit.iter().for_each(|edit| brain.clone_from(edit));
        }
        let mut take = Take::start(game, &setup)?;
        if self.listing.is_some() {
            take.keep_only_inputs();
        }
        self.seats = if is_seated || self.listing.is_some() { game.info.seats } else { 0 };
        setup.level.take_if(|level| Some(&*level) == self.dropped_level.as_ref());
        self.begin(take, choices, minds, catalog::has_files(game, &setup));
        Ok(())
    }

    /// A level is played at once: in the game on show if that has levels, and else in the first that has.
    pub(super) fn take_dropped(&mut self, member: usize, dropped: Dropped) -> Result<(), InputError> {
        let level = match dropped {
            Dropped::Recording(recording) if self.listing.is_none() => return self.show_recording(recording),
            Dropped::Level(level) if self.host() == Some(member) => level,
            _ => {
                return Err(InputError::new(
                    "in a shared room, only a level can be opened, and only by the host",
                ));
            }
        };
        let is_live = self.take.as_ref().is_some_and(|take| take.recording().is_none());
        let current = self.choices.clone().filter(|choices| choices.level.is_some() && is_live);
        let Some(choices) = current.or_else(|| self.catalog.first_with_levels()) else { return Ok(()) };
        let choices = Choices { level: Some(level.name().into()), ..choices };
        let earlier = self.dropped_level.replace(level);
        self.start(choices, self.seats > 0, self.members[member].is_owner)
            .inspect_err(|_| self.dropped_level = earlier)
    }

    fn show_recording(&mut self, recording: Arc<Recording>) -> Result<(), InputError> {
        let (end, is_whole) = (recording.end(), recording.is_whole());
        let take = Take::open(hivestate_games::find(recording.game())?, recording);
        let (setup, is_film) = (take.setup(), take.is_film());
        let choices = Choices {
            game: take.game().info.name.into(),
            seed: setup.seed.to_string(),
            level: setup.level.as_ref().map(|level| level.name().into()),
            preset: setup.preset.as_ref().map(|preset| preset.name().into()),
            minds: setup.brains.iter().map(|brain| brain.name().into()).collect(),
            settings: setup.settings.clone(),
        };
        let minds = setup.brains.iter().map(|saved| Mind::new(saved.clone(), None, true)).collect();
        self.seats = 0;
        self.begin(take, choices, minds, false);
        if is_film {
            self.remark(
                "This recording was made under other rules. It plays, but cannot be simulated again.",
            );
        } else if !is_whole {
            self.remark(&format!("This recording was cut short. It plays up to {}.", clock(end)));
        }
        Ok(())
    }

    pub(super) fn open(&mut self, is_owner: bool) -> Result<(), InputError> {
        let catalog = self.catalog.clone();
        match (catalog.opening.recording.clone().filter(|_| is_owner), catalog.first_choices()) {
            (Some(recording), _) => self.show_recording(recording)?,
            (None, Some(choices)) => self.start(choices, false, is_owner)?,
            (None, None) => return Ok(()),
        }
        self.workshop.awaited = catalog.opening.watch.clone();
        catalog.opening.at.into_iter().for_each(|tick| self.jump_to(tick));
        Ok(())
    }

    fn begin(&mut self, take: Take, choices: Choices, minds: Vec<Mind>, has_files: bool) {
        let is_same_game = self.choices.as_ref().is_some_and(|earlier| earlier.game == choices.game);
        self.workshop.begin(minds, has_files, is_same_game);
        (self.take, self.choices, self.paused, self.owed) = (Some(take), Some(choices), false, 0.0);
        self.taken_seats.clear();
        for member in &mut self.members {
            member.start_afresh();
            if self.listing.is_none() {
                member.agent = (self.seats > 0).then_some(AgentId(0));
            }
        }
        (0..self.seats).for_each(|seat| self.apply(Input::Pilot(AgentId(seat), true)));
        self.deal_seats();
        self.take_attendance();
        (0..self.members.len()).for_each(|member| self.announce_match(member));
    }

    pub(super) fn announce_match(&mut self, member: usize) {
        if let (Some(take), Some(choices)) = (&self.take, self.choices.clone()) {
            let (scenery, is_recording) = (take.playing().scenery().into(), take.recording().is_some());
            self.members[member].post(Notice::Started { choices, scenery, is_recording });
            self.has_news = true;
        }
    }
}
