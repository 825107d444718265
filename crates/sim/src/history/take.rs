//! A match that remembers its inputs, and so can go back to any tick.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Arc;

use super::checkpoints::Checkpoints;
use super::packed_inputs::{BATCH_SIZE, PackedInputs};
use super::{TimelineEntry, TimelineWriter};
use crate::recording::{FramePlayer, RecordedInputs, Recorder};
use crate::{AgentId, AnyMatch, Bots, GameEntry, Input, InputError, Recording, Setup, Source, Ticks};

/// An inspected agent is followed for this long before a tick that is gone back to, to gather its messages.
const RUN_UP: Ticks = Ticks(2 * Ticks::SECOND.0);
/// Past this many entries, the older half of the timeline is forgotten.
const MOST_ENTRIES: usize = 200_000;

/// A match with its past. In the past it plays what happened before, until a new input forks it.
pub struct Take {
    game: GameEntry,
    setup: Setup,
    playing: Box<dyn AnyMatch>,
    /// They are asked only about ticks that have not been played before.
    bots: Bots,
    /// Each with the tick after which it came. Those up to the present have been applied.
    inputs: Vec<(Ticks, Input)>,
    /// Those that came before `inputs`, in a match that keeps only inputs.
    packed: PackedInputs,
    /// Those that came before `inputs`, in a match that was opened from a recording.
    recorded: RecordedInputs,
    /// About how much memory all the inputs that it was ever given take.
    input_bytes: usize,
    checkpoints: Checkpoints,
    end: Ticks,
    timeline_writer: Option<TimelineWriter>,
    entries: Vec<TimelineEntry>,
    /// The recording that it plays, until it is forked.
    recording: Option<Arc<Recording>>,
    is_film: bool,
    /// The tick at which the simulation left the recording, until somebody has asked.
    divergence: Option<Ticks>,
    keeps_only_inputs: bool,
    inspected: Option<AgentId>,
    /// The operations that a brain may take for one think, on ticks that have not been played before.
    budget: Option<u64>,
}

impl Take {
    /// Starts a match.
    pub fn start(game: &GameEntry, setup: &Setup) -> Result<Self, InputError> {
        Ok(Self {
            bots: Bots::new(game, setup)?,
            ..Self::of(game, setup.spelled_out(&game.info), game.start(setup)?)
        })
    }

    /// A match that has had these inputs, each after its tick, and stands at the last. No bot is started.
    pub fn replay(
        game: &GameEntry,
        setup: &Setup,
        inputs: impl IntoIterator<Item = (Ticks, Input)>,
    ) -> Result<Self, InputError> {
        let mut take = Self::of(game, setup.spelled_out(&game.info), game.start(setup)?);
        for (tick, input) in inputs {
            while take.playing.now() < tick && !take.is_finished() {
                take.tick();
            }
            take.apply(input)?;
        }
        Ok(take)
    }

    /// Plays a recording of this game. It is simulated afresh for as long as that gives what was recorded,
    /// and otherwise shown from its frames.
    pub fn open(game: &GameEntry, recording: Arc<Recording>) -> Self {
        let simulated =
            recording.has_rules_of(&game.info).then(|| game.start(&recording.setup).ok()).flatten();
        let is_film = simulated.is_none();
        let playing =
            simulated.unwrap_or_else(|| Box::new(FramePlayer::new(game.info, recording.clone(), Ticks(0))));
        let recorded = RecordedInputs::of(recording.clone());
        let entries = recording.timeline();
        let end = recording.end();
        let fresh = Self::of(game, recording.setup.clone(), playing);
        let mut take = Self { recorded, entries, end, is_film, recording: Some(recording), ..fresh };
        take.apply_due();
        take
    }

    fn of(game: &GameEntry, setup: Setup, playing: Box<dyn AnyMatch>) -> Self {
        let checkpoints = Checkpoints::new(&*playing);
        Self {
            game: *game,
            setup,
            playing,
            bots: Bots::default(),
            inputs: Vec::new(),
            packed: PackedInputs::default(),
            recorded: RecordedInputs::default(),
            input_bytes: 0,
            checkpoints,
            end: Ticks(0),
            timeline_writer: None,
            entries: Vec::new(),
            recording: None,
            is_film: false,
            divergence: None,
            keeps_only_inputs: false,
            inspected: None,
            budget: None,
        }
    }

    /// A copy with the same past and the same future, if there can be one. Beyond that, its bots say nothing.
    pub fn snapshot(&self) -> Option<Self> {
        Some(Self {
            setup: self.setup.clone(),
            playing: self.playing.snapshot()?,
            bots: Bots::default(),
            inputs: self.inputs.clone(),
            packed: self.packed.clone(),
            recorded: self.recorded.clone(),
            checkpoints: self.checkpoints.copy(),
            timeline_writer: self.timeline_writer.clone(),
            entries: self.entries.clone(),
            recording: self.recording.clone(),
            inspected: None,
            ..*self
        })
    }

    /// Becomes a [`snapshot`](Self::snapshot) of itself again. Its bots start afresh when they are next needed.
    #[doc(hidden)]
    pub fn go_back_to(&mut self, snapshot: Self) {
        let abandoned = std::mem::replace(self, snapshot);
        self.bots = abandoned.bots;
        self.bots.stop();
    }

    /// Its game.
    pub fn game(&self) -> &GameEntry {
        &self.game
    }

    /// What it was started with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The match at the present tick.
    pub fn playing(&self) -> &dyn AnyMatch {
        &*self.playing
    }

    /// The latest tick that has been played or recorded.
    pub fn end(&self) -> Ticks {
        self.end
    }

    /// The recording that it plays, unless it has been forked.
    pub fn recording(&self) -> Option<&Recording> {
        self.recording.as_deref()
    }

    /// Whether it shows a recording's frames, which cannot be explained or forked.
    pub fn is_film(&self) -> bool {
        self.is_film
    }

    /// The tick at which simulating stopped giving what was recorded, so that it became a film. It says so only once.
    #[doc(hidden)]
    pub fn take_divergence(&mut self) -> Option<Ticks> {
        self.divergence.take()
    }

    /// Whether there is no next tick, because the match or its recording ends here.
    pub fn is_finished(&self) -> bool {
        self.playing.is_over() || self.recording.is_some() && self.playing.now() >= self.end
    }

    /// About how much memory it has spent on remembering inputs. Nothing else that it keeps grows without bound.
    #[doc(hidden)]
    pub fn input_bytes(&self) -> usize {
        self.input_bytes
    }

    /// Keeps no more snapshots or timeline, and packs its inputs, for where nobody rewinds. It can still be recorded.
    #[doc(hidden)]
    pub fn keep_only_inputs(&mut self) {
        self.keeps_only_inputs = true;
    }

    /// Has a brain forfeit if one think takes more operations than this. The past always plays as it was.
    pub fn limit_work(&mut self, budget: Option<u64>) {
        self.budget = budget;
    }

    /// What a timeline shows after this tick.
    #[doc(hidden)]
    pub fn entries_after(&self, tick: Ticks) -> &[TimelineEntry] {
        &self.entries[self.entries.partition_point(|entry| entry.tick <= tick.0)..]
    }

    /// The agents that people play at the present tick.
    #[doc(hidden)]
    pub fn piloted(&self) -> BTreeSet<AgentId> {
        let mut piloted = BTreeSet::new();
        let own = self.packed.inputs().chain(self.inputs[..self.applied()].iter().cloned());
        for input in self.recorded.handovers_until(self.playing.now()).chain(own.map(|(_, input)| input)) {
            if let Input::Pilot(agent, true) = input {
                piloted.insert(agent);
            } else if let Input::Pilot(agent, false) = input {
                piloted.remove(&agent);
            }
        }
        piloted
    }

    /// Whether the same files would give the same match today: nothing has reached it from outside but its bots' answers.
    #[doc(hidden)]
    pub fn is_untouched(&self) -> bool {
        let is_answer = |input: &Input| matches!(input, Input::Answer(..));
        self.setup.level.iter().all(Source::has_latest_reading)
            && self.recorded.are_all_answers()
            && self.inputs.iter().all(|(_, input)| is_answer(input))
            && self.packed.inputs().all(|(_, input)| is_answer(&input))
    }

    /// Plays one tick.
    pub fn tick(&mut self) {
        self.tick_towards(self.playing.now());
    }

    /// Plays one tick on the way to a goal. Far from it, nobody is inspected, which is quicker.
    #[doc(hidden)]
    pub fn tick_towards(&mut self, goal: Ticks) {
        if self.is_finished() {
            return;
        }
        self.playing.inspect(self.inspected.filter(|_| goal - self.playing.now() <= RUN_UP));
        self.playing.limit_work(self.budget.filter(|_| self.playing.now() >= self.end));
        if self.playing.now() < self.end {
            self.playing.tick();
            self.keep_to_the_recording(|recording, playing| !recording.agrees_with(playing));
        } else {
            let timeline_writer =
                self.timeline_writer.get_or_insert_with(|| TimelineWriter::resume(&*self.playing));
            let now = self.playing.now();
            let mut inputs = self.bots.tick(&mut *self.playing);
            inputs.extend(self.playing.overruns().into_iter().map(Input::Forfeit));
            for input in inputs {
                self.input_bytes += input.memory_bytes();
                self.inputs.push((now, input));
            }
            if self.playing.now() == now {
                return;
            }
            if self.keeps_only_inputs {
                self.pack_inputs();
            } else {
                self.entries.extend(timeline_writer.entries(&*self.playing, &self.game.info));
            }
            self.end = self.playing.now();
            if self.entries.len() > MOST_ENTRIES {
                self.entries.drain(..MOST_ENTRIES / 2);
            }
        }
        if !self.is_film && !self.keeps_only_inputs {
            self.checkpoints.offer(&*self.playing);
        }
        self.apply_due();
        self.keep_to_the_recording(Recording::ends_otherwise_than);
    }

    /// Passes on something from outside. What came after the present tick is forgotten.
    pub fn apply(&mut self, input: Input) -> Result<(), InputError> {
        self.playing.apply(&input)?;
        let now = self.playing.now();
        if now < self.end || self.recording.is_some() {
            self.inputs.truncate(self.applied());
            self.recorded.forget_after(now);
            self.entries.truncate(self.entries.partition_point(|entry| entry.tick <= now.0));
            self.checkpoints.forget_after(now);
            self.bots.stop();
            self.end = now;
            self.timeline_writer = None;
            self.recording = None;
        }
        if let (Input::Pilot(..), Some(timeline_writer)) = (&input, &mut self.timeline_writer) {
            timeline_writer.recheck_states();
        }
        self.input_bytes += input.memory_bytes();
        self.inputs.push((now, input));
        Ok(())
    }

    /// Goes to this tick or an earlier one, from where [`tick`](Self::tick) soon reaches it.
    pub fn approach(&mut self, goal: Ticks) {
        if let Some(recording) = self.recording.as_ref().filter(|_| self.is_film) {
            self.playing = Box::new(FramePlayer::new(self.game.info, recording.clone(), goal));
            return;
        }
        let now = self.playing.now();
        let start = if self.inspected.is_some() { goal - RUN_UP } else { goal };
        let is_inspected =
            self.playing.inspection().map(|inspection| AgentId(inspection.agent)) == self.inspected;
        let can_play_on = now <= goal && (is_inspected || now <= start);
        let saved = self.checkpoints.latest_by(start).filter(|saved| !can_play_on || saved.now() > now);
        if let Some(restored) = saved.and_then(AnyMatch::snapshot) {
            self.playing = restored;
            self.unpack_inputs();
            self.apply_due();
        }
    }

    /// Has this agent's thinks explained, from the next tick on. [`approach`](Self::approach) makes up for those missed.
    #[doc(hidden)]
    pub fn inspect(&mut self, agent: Option<AgentId>) {
        self.inspected = agent;
    }

    /// Writes a recording of all that it has played, and then of the rest of the match if `plays_on`.
    /// Gives back the match at the end of the recording.
    pub fn record(mut self, out: &mut dyn Write, plays_on: bool) -> io::Result<Box<dyn AnyMatch>> {
        self.inspect(None);
        while plays_on && (!self.bots.is_empty() || self.budget.is_some()) && !self.is_finished() {
            self.tick();
        }
        self.approach(Ticks(0));
        if self.is_film || self.playing.now() > Ticks(0) {
            return Err(io::Error::other("this match cannot be played again"));
        }
        self.playing.limit_work(None);
        let mut recorder = Recorder::new(out, &self.game.info, &self.setup, &*self.playing)?;
        recorder.note(&*self.playing)?;
        recorder.note_inputs(&self.due());
        while !self.is_finished() && (plays_on || self.playing.now() < self.end) {
            self.playing.tick();
            recorder.note(&*self.playing)?;
            recorder.note_inputs(&self.due());
            self.apply_due();
        }
        recorder.finish(&*self.playing)?;
        Ok(self.playing)
    }

    /// Only right after a new tick, when all of them are in the past.
    fn pack_inputs(&mut self) {
        if self.inputs.len() >= BATCH_SIZE {
            let packed = self.packed.add_batch(&self.inputs);
            let freed = self.inputs.drain(..).map(|(_, input)| input.memory_bytes()).sum();
            self.input_bytes = self.input_bytes.saturating_sub(freed) + packed;
        }
    }

    fn unpack_inputs(&mut self) {
        let older: Vec<_> = std::mem::take(&mut self.packed).inputs().collect();
        self.input_bytes += older.iter().map(|(_, input)| input.memory_bytes()).sum::<usize>();
        self.inputs.splice(..0, older);
    }

    fn applied(&self) -> usize {
        self.inputs.partition_point(|&(tick, _)| tick <= self.playing.now())
    }

    fn due(&mut self) -> Vec<(Ticks, Input)> {
        let now = self.playing.now();
        let own = &self.inputs[self.inputs.partition_point(|&(tick, _)| tick < now)..self.applied()];
        [self.recorded.at(now), own].concat()
    }

    fn apply_due(&mut self) {
        for (_, input) in self.due() {
            // It was taken once. If it is not now, as in a film, the hashes tell.
            _ = self.playing.apply(&input);
        }
    }

    fn keep_to_the_recording(&mut self, differs: fn(&Recording, &dyn AnyMatch) -> bool) {
        if let Some(recording) =
            self.recording.as_ref().filter(|recording| !self.is_film && differs(recording, &*self.playing))
        {
            self.playing = Box::new(FramePlayer::new(self.game.info, recording.clone(), self.playing.now()));
            self.is_film = true;
            self.divergence = Some(self.playing.now());
        }
    }
}
