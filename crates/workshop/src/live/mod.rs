//! A match while people watch it and play in it. A workshop has one, and so has a shared room.

mod easing;
mod pace;
mod recording_flaws;
mod recording_job;
mod side_mind;
mod viewer;

use std::sync::Arc;

use hivestate_sim::{AgentId, GameEntry, Input, InputError, Recording, Source, Summary, Take};

use crate::protocol::Started;
use crate::{Choices, Ending, HostFile, MemoryLimit, Notice, Plan, Snapshot};
use easing::EasingLog;
pub use pace::Pace;
pub(crate) use recording_flaws::{on_diverging, on_opening};
pub use recording_job::RecordingJob;
pub(crate) use side_mind::SideMind;
pub use viewer::Viewer;

/// A match stops once it remembers this much of keys, edits and answers, so that its memory is bounded.
const MOST_INPUT_BYTES: usize = 128 << 20;

pub(crate) const OWNER_ONLY: &str =
    "Only the page at the address that the server printed may do that with its files.";

/// A match while people watch it and play in it. It knows nothing of who they are.
pub struct LiveMatch {
    pub(crate) take: Take,
    /// By side.
    pub(crate) minds: Vec<SideMind>,
    /// How many copies of the match are kept in memory.
    pub(crate) copies: usize,
    choices: Choices,
    /// How many agents belong to players. With none, minds play them all.
    seats: u32,
    has_files: bool,
    /// About how much memory one copy can grow to, apart from its inputs.
    match_bytes: usize,
    easing_log: EasingLog,
}

/// A brain whose file has changed, and that the match has yet to take up.
pub(crate) struct SavedBrain {
    pub side: usize,
    pub brain: Source,
    /// What to tell the owner once it plays.
    pub news: String,
}

impl SavedBrain {
    pub fn refusal(&self) -> String {
        format!("{} has a mistake, so the last good brain plays on.", self.brain.name())
    }
}

impl LiveMatch {
    /// Starts a match for several players. Nobody can rewind it, so it keeps little of its past.
    /// After an error, the `earlier` match can play on.
    pub fn start_shared(
        plan: Plan,
        earlier: Option<&Self>,
        memory: &mut dyn MemoryLimit,
    ) -> Result<Self, InputError> {
        if plan.game.info.seats == 0 {
            return Err(InputError::new(format!(
                "`{}` cannot be played in a shared room",
                plan.choices.game
            )));
        }
        let match_bytes = plan.game.footprint(&plan.setup)?.bytes();
        let mut live = Self::start(plan, earlier, memory, match_bytes)?;
        live.take.keep_only_inputs();
        live.give_seats_to_players();
        Ok(live)
    }

    /// Starts a match that can be rewound.
    pub(crate) fn start_alone(
        plan: Plan,
        is_seated: bool,
        earlier: Option<&Self>,
        memory: &mut dyn MemoryLimit,
    ) -> Result<Self, InputError> {
        let match_bytes = plan.game.footprint(&plan.setup)?.bytes_with_snapshots();
        let mut live = Self::start(plan, earlier, memory, match_bytes)?;
        if is_seated {
            live.give_seats_to_players();
        }
        Ok(live)
    }

    fn start(
        plan: Plan,
        earlier: Option<&Self>,
        memory: &mut dyn MemoryLimit,
        match_bytes: usize,
    ) -> Result<Self, InputError> {
        let Plan { game, choices, mut setup, mut minds, has_files, work_budget } = plan;
        if let Some(earlier) = earlier.filter(|earlier| earlier.choices.game == choices.game) {
            carry_edits_over(&earlier.minds, &mut minds);
        }
        setup.brains = minds.iter().map(|mind| mind.to_play().clone()).collect();
        claim_for_new_match(memory, match_bytes)?;
        let started = Take::start(&game, &setup);
        if started.is_err() {
            // The earlier match had this much a moment ago. If it is refused now, its next tick says so.
            _ = match earlier {
                Some(earlier) => earlier.claim_memory(memory),
                None => memory.claim(0, 1),
            };
        }
        let mut take = started?;
        take.limit_work(work_budget);
        let easing_log = EasingLog::default();
        Ok(Self { take, minds, copies: 1, choices, seats: 0, has_files, match_bytes, easing_log })
    }

    pub(crate) fn of_recording(
        game: &GameEntry,
        recording: Arc<Recording>,
        work_budget: Option<u64>,
        memory: &mut dyn MemoryLimit,
    ) -> Result<Self, InputError> {
        let match_bytes = recording.footprint(game).bytes_with_snapshots();
        claim_for_new_match(memory, match_bytes)?;
        let mut take = Take::open(game, recording);
        take.limit_work(work_budget);
        let setup = take.setup();
        let choices = Choices {
            game: game.info.name.into(),
            seed: setup.seed.to_string(),
            level: setup.level.as_ref().map(|level| level.name().into()),
            preset: setup.preset.as_ref().map(|preset| preset.name().into()),
            minds: setup.brains.iter().map(|brain| brain.name().into()).collect(),
            settings: setup.settings.clone(),
        };
        let minds = setup.brains.iter().cloned().map(SideMind::of_recording).collect();
        let easing_log = EasingLog::default();
        Ok(Self { take, minds, copies: 1, choices, seats: 0, has_files: false, match_bytes, easing_log })
    }

    fn give_seats_to_players(&mut self) {
        self.seats = self.take.game().info.seats;
        for seat in 0..self.seats {
            self.apply(Input::Pilot(AgentId(seat), true));
        }
    }

    /// What the page chose, with the seed filled in.
    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    /// How many agents belong to players, counting from the first.
    pub fn seats(&self) -> u32 {
        self.seats
    }

    /// Whether there is no next tick.
    pub fn is_finished(&self) -> bool {
        self.take.is_finished()
    }

    /// Passes on something from outside, and says whether the match took it.
    pub fn apply(&mut self, input: Input) -> bool {
        !self.take.is_film() && !self.is_history_full() && self.take.apply(input).is_ok()
    }

    /// Makes sure of the memory for one more tick, or says why the match must stop here.
    pub fn make_room_for_tick(&self, memory: &mut dyn MemoryLimit) -> Result<(), String> {
        if self.is_history_full() {
            let most = MOST_INPUT_BYTES >> 20;
            return Err(format!("This match has filled its {most} MiB of history. Restart it to play on."));
        }
        self.claim_memory(memory).map_err(|lack| format!("This match {lack}. Restart it, or play on later."))
    }

    pub(crate) fn claim_memory(&self, memory: &mut dyn MemoryLimit) -> Result<(), String> {
        memory.claim(self.match_bytes.saturating_add(self.take.input_bytes()), self.copies)
    }

    fn is_history_full(&self) -> bool {
        self.take.input_bytes() > MOST_INPUT_BYTES
    }

    /// Plays one tick.
    pub fn tick(&mut self, pace: &Pace) {
        if self.seats > 0 {
            self.easing_log.note_tick(&self.take, &self.minds, pace);
        }
        self.take.tick();
    }

    /// Keeps what a viewer may know of the last tick, for their next snapshot.
    pub fn show_events(&self, viewer: &mut Viewer) {
        viewer.unsent_events.extend(self.take.shown().news(viewer.agent));
    }

    /// The notice that a page needs before any snapshot.
    pub fn started(&self) -> Notice {
        Notice::Started(Started {
            choices: self.choices.clone(),
            is_recording: self.take.recording().is_some(),
            scenery: self.take.shown().scenery().into(),
            rules: self.take.game().describe_rules(self.take.setup()).ok(),
        })
    }

    /// The match as a viewer sees it now.
    pub fn snapshot(&self, viewer: &mut Viewer, pace: &Pace, is_standing_still: bool) -> Snapshot {
        let mut snapshot = Snapshot {
            frame: self.take.shown().frame(viewer.agent, viewer.watched).into(),
            events: std::mem::take(&mut viewer.unsent_events),
            paused: is_standing_still,
            speed: pace.speed(),
            played: viewer.played,
            jumps: 0,
            tools: None,
        };
        snapshot.drop_oldest_events();
        snapshot
    }

    /// What to tell a viewer, if the match is over.
    pub fn ending(&self, viewer: &Viewer) -> Option<Notice> {
        if !self.take.shown().is_over() {
            return None;
        }
        let Summary { hash, mut forfeits, .. } = self.take.shown().summary();
        if self.keeps_secrets_from(viewer) {
            // A traceback quotes the host's files.
            for forfeit in &mut forfeits {
                forfeit.output.clear();
            }
        }
        let hash = if self.would_run_agree() { Some(hash) } else { None };
        Some(Notice::Ended(Ending { hash, forfeits, easing: self.easing_log.easing_for(viewer) }))
    }

    /// Whether the command `run` would play the very same match, given the same choices and the files as they are.
    fn would_run_agree(&self) -> bool {
        let saved = self.minds.iter().map(|mind| &mind.saved);
        !self.take.is_film() && self.take.is_untouched() && saved.eq(&self.take.setup().brains)
    }

    /// The work of recording all that has been played, or why this viewer cannot have that.
    pub fn recording_job(&self, viewer: &Viewer) -> Result<RecordingJob, String> {
        if self.keeps_secrets_from(viewer) {
            return Err(OWNER_ONLY.into());
        }
        let take = self.take.snapshot_at_start().ok_or("This match cannot be played again.")?;
        Ok(RecordingJob { take })
    }

    fn keeps_secrets_from(&self, viewer: &Viewer) -> bool {
        self.has_files && !viewer.is_owner
    }

    /// The brain files whose changes the match takes up.
    pub fn watched_files(&self) -> Vec<HostFile> {
        let mut files: Vec<_> = self.minds.iter().filter_map(SideMind::brain_file).collect();
        files.sort();
        files.dedup();
        files
    }

    /// Takes in one of those files as the host has seen it. If it has become unreadable, this gives what to tell the owner.
    pub fn see_file(&mut self, file: HostFile, contents: &Result<Source, InputError>) -> Option<String> {
        let mut complaint = None;
        for mind in &mut self.minds {
            if mind.brain_file() == Some(file)
                && let Err(error) = mind.see_file(contents)
            {
                complaint = Some(format!("The last good brain plays on: {}.", error.headline()));
            }
        }
        complaint
    }

    /// Plays on with the brains whose files have changed, and gives what to tell the owner of each.
    pub fn play_saved_brains(&mut self) -> Vec<String> {
        let mut messages = Vec::new();
        while let Some(saved) = self.next_saved_brain() {
            if self.take.game().compile(&saved.brain).is_err() {
                messages.push(saved.refusal());
                continue;
            }
            if !self.is_playing(saved.side, &saved.brain) {
                self.apply(Input::Brain(saved.side, saved.brain.clone()));
            }
            self.minds[saved.side].note_playing(&saved.brain);
            messages.push(saved.news);
        }
        messages
    }

    pub(crate) fn next_saved_brain(&mut self) -> Option<SavedBrain> {
        for (side, mind) in self.minds.iter_mut().enumerate() {
            if let Some(news) = mind.news.take() {
                return Some(SavedBrain { side, brain: mind.saved.clone(), news });
            }
        }
        None
    }

    pub(crate) fn is_playing(&self, side: usize, brain: &Source) -> bool {
        self.take.shown().brains().get(side) == Some(brain)
    }
}

/// What was applied in the editor outlasts a restart, unless another mind is chosen or its file has changed.
fn carry_edits_over(earlier: &[SideMind], minds: &mut [SideMind]) {
    for (earlier, mind) in earlier.iter().zip(minds) {
        if earlier.saved == mind.saved && earlier.edit.is_some() {
            mind.edit.clone_from(&earlier.edit);
        }
    }
}

/// The claim takes the place of the old match's.
fn claim_for_new_match(memory: &mut dyn MemoryLimit, bytes: usize) -> Result<(), InputError> {
    memory.claim(bytes, 1).map_err(|lack| {
        InputError::new(format!("this match {lack}"))
            .note("choose fewer agents, try again later, or play it with the command `run`")
    })
}
