//! A match while people watch it and play in it. A workshop has one, and so has a shared room.

mod easing;
mod pace;
mod recording_flaws;
mod recording_job;
mod side_mind;
mod starting;
mod viewer;

use hivestate_sim::{Input, InputError, Source, Summary, Take};

use crate::protocol::Started;
use crate::{Choices, Ending, HostFile, MemoryLimit, Notice, Snapshot};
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
#[doc(hidden)]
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
    is_from_link: bool,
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
    /// What the page chose, with the seed filled in.
    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    /// Whether it came from a recording or a link, so that its choices may name what is not on offer.
    pub(crate) fn is_replay(&self) -> bool {
        self.is_from_link || self.take.recording().is_some()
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

    /// Makes sure of the memory for another match of this size beside it.
    pub(crate) fn claim_memory_beside(
        &self,
        bytes: usize,
        memory: &mut dyn MemoryLimit,
    ) -> Result<(), String> {
        memory.claim(self.match_bytes.max(bytes) + self.take.input_bytes(), self.copies + 1)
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
            mind_names: self.minds.iter().map(|mind| mind.saved.name().into()).collect(),
            is_recording: self.is_replay(),
            scenery: self.take.shown().scenery().into(),
            rules: self.take.game().describe_rules(self.take.setup()).ok(),
        })
    }

    /// The match as a viewer sees it now.
    pub fn snapshot(&self, viewer: &mut Viewer, pace: &Pace, is_standing_still: bool) -> Snapshot {
        let mut snapshot = Snapshot {
            probe: None,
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

    pub(crate) fn keeps_secrets_from(&self, viewer: &Viewer) -> bool {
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
