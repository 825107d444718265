//! Starts a room's match: one that a page has chosen, a recording, or what the command line asked for.

use std::sync::Arc;

use hivestate_sim::{AgentId, Footprint, Input, InputError, Recording, Take};

use super::easing::EasingLog;
use super::workshop::Mind;
use super::{Room, recording_flaws};
use crate::server::catalog::{self, Plan};
use crate::server::protocol::{Choices, Notice};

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
        let match_bytes = self.claim_memory_for(game.footprint(&setup)?)?;
        let mut take = Take::start(game, &setup).inspect_err(|_| {
            _ = self.claim_memory(self.workshop.is_comparing());
        })?;
        self.match_bytes = match_bytes;
        if self.listing.is_some() {
            take.keep_only_inputs();
        }
        self.seats = if is_seated || self.listing.is_some() { game.info.seats } else { 0 };
        setup.level.take_if(|level| Some(&*level) == self.dropped_level.as_ref());
        self.begin(take, choices, minds, catalog::has_files(game, &setup));
        Ok(())
    }

    /// Claims the memory that a new match can grow to, in place of the old one's, and gives that size.
    fn claim_memory_for(&mut self, footprint: Footprint) -> Result<usize, InputError> {
        let bytes = if self.listing.is_some() { footprint.bytes() } else { footprint.bytes_with_snapshots() };
        self.memory.resize(bytes).map_err(|lack| {
            InputError::new(format!("this match {lack}"))
                .note("choose fewer agents, try again later, or play it with `hivestate run`")
        })?;
        Ok(bytes)
    }

    pub(super) fn show_recording(&mut self, recording: Arc<Recording>) -> Result<(), InputError> {
        let game = hivestate_games::find(recording.game())?;
        self.match_bytes = self.claim_memory_for(recording.footprint(game))?;
        let take = Take::open(game, recording.clone());
        let flaws = recording_flaws::on_opening(&recording, &take);
        let setup = take.setup();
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
        // The page shows one remark at a time.
        if !flaws.is_empty() {
            self.remark(&flaws.join(" "));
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

    fn begin(&mut self, mut take: Take, choices: Choices, minds: Vec<Mind>, has_files: bool) {
        take.limit_work(self.catalog.budget);
        let is_same_game = self.choices.as_ref().is_some_and(|earlier| earlier.game == choices.game);
        self.workshop.begin(minds, has_files, is_same_game);
        (self.take, self.choices, self.paused, self.owed) = (Some(take), Some(choices), false, 0.0);
        self.taken_seats.clear();
        self.cores.forget_costs();
        self.easing_log = EasingLog::default();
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
            let (scenery, is_recording) = (take.shown().scenery().into(), take.recording().is_some());
            let rules = take.game().describe_rules(take.setup()).ok();
            self.members[member].post(Notice::Started { choices, scenery, is_recording, rules });
            self.has_news = true;
        }
    }
}
