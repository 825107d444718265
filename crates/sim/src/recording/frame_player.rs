//! Shows a recording from its frames, with no rules at all.

use std::sync::{Arc, OnceLock};

use super::format::{Frames, Look};
use super::{Recording, numbers};
use crate::hosting::Totals;
use crate::{
    AgentId, Backdrop, Frame, GameInfo, Input, Insight, MatchEvent, MatchResult, Scene, Show, Source,
    Summary, Ticks, Watched,
};

#[derive(Clone)]
pub(crate) struct FramePlayer {
    game: GameInfo,
    recording: Arc<Recording>,
    /// Counted when the last frame is first shown.
    totals: OnceLock<Option<Totals>>,
    now: Ticks,
    /// The number of the chunk that `frames` came from.
    loaded_chunk: Option<usize>,
    frames: Arc<Frames>,
    /// How many of that chunk's deltas have gone into the states, the outline and the numbers.
    deltas_applied: usize,
    states: Vec<String>,
    outline: Vec<u8>,
    numbers: Vec<i64>,
    brains: Vec<Source>,
}

impl FramePlayer {
    pub fn new(game: GameInfo, recording: Arc<Recording>, start: Ticks) -> Self {
        let mut player = Self {
            game,
            now: start.min(recording.end()),
            brains: recording.setup.brains.clone(),
            recording,
            totals: OnceLock::new(),
            loaded_chunk: None,
            frames: Arc::default(),
            deltas_applied: 0,
            states: Vec::new(),
            outline: Vec::new(),
            numbers: Vec::new(),
        };
        player.catch_up();
        player.follow_edits_since(Ticks(0));
        player
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Goes on by one tick, unless the recording ends here.
    pub fn next_tick(&mut self) {
        self.now = self.recording.end().min(self.now + Ticks(1));
        self.catch_up();
        self.follow_edits_since(self.now);
    }

    pub fn go_to(&mut self, tick: Ticks) {
        *self = Self::new(self.game, self.recording.clone(), tick);
    }

    fn follow_edits_since(&mut self, first: Ticks) {
        for input in self.recording.handovers(first..=self.now) {
            if let Input::Brain(side, source) = input
                && let Some(brain) = self.brains.get_mut(side)
            {
                *brain = source;
            }
        }
    }

    /// Catches up with the present tick. Through damaged frames, the last good picture stands still.
    fn catch_up(&mut self) {
        let chunk = self.recording.chunk_of(self.now);
        if self.loaded_chunk != Some(chunk) {
            self.loaded_chunk = Some(chunk);
            self.frames = Arc::new(self.recording.frames(chunk).unwrap_or_default());
            self.deltas_applied = 0;
        }
        while let Some(delta) = self.frames.deltas.get(self.deltas_applied)
            && delta.tick <= self.now
        {
            if self.deltas_applied == 0 {
                self.numbers.clear();
            }
            self.numbers = numbers::combine(&delta.changes, &self.numbers, i64::wrapping_add);
            if let Some(states) = &delta.states {
                self.states.clone_from(states);
            }
            if let Some(outline) = &delta.outline {
                self.outline.clone_from(outline);
            }
            self.deltas_applied += 1;
        }
    }

    /// The view of the present tick, unless it is damaged, or is not of the kind that the game is now drawn from.
    fn picture(&self) -> Option<rmpv::Value> {
        let look = self.recording.look;
        if look != Look::of(&self.game) {
            return None;
        }
        let mut view = rmpv::decode::read_value_with_max_depth(&mut &self.outline[..], 64).ok()?;
        numbers::insert(&mut view, look.precision(), &mut self.numbers.iter().copied())?;
        Some(view)
    }

    /// The events of the present tick, but for some.
    fn events_except(&self, is_left_out: fn(&MatchEvent) -> bool) -> Vec<MatchEvent> {
        let of_now = self.frames.events.iter().filter(|(tick, _)| *tick == self.now);
        of_now.flat_map(|(_, events)| events).filter(|event| !is_left_out(event)).cloned().collect()
    }

    fn result(&self) -> Option<MatchResult> {
        let ending = self.recording.ending().filter(|_| self.is_over())?;
        let totals = self.totals.get_or_init(|| self.recording.count_totals(&self.game));
        Some(MatchResult {
            outcome: ending.outcome.clone(),
            totals: totals.as_ref().map(Totals::to_map),
            standings: ending.standings.clone(),
        })
    }
}

impl Show for FramePlayer {
    fn now(&self) -> Ticks {
        self.now
    }

    fn is_over(&self) -> bool {
        self.now == self.recording.end() && self.recording.ending().is_some_and(|ending| ending.is_over)
    }

    fn scenery(&self) -> Vec<u8> {
        if self.game.has_own_look || self.recording.look == Look::Scenes {
            return self.recording.scenery.clone();
        }
        // It was made before there were scenes, but it still has its level.
        Backdrop::of_match(&self.game, &self.recording.setup, Scene::new()).to_bytes()
    }

    fn frame(&self, _: Option<AgentId>, watched: Option<AgentId>) -> Vec<u8> {
        let frame = Frame {
            tick: self.now.0,
            over: self.is_over(),
            limit: self.recording.setup.limit.map(|limit| limit.0),
            states: self.states.clone(),
            piloted: None,
            watched: watched.map(|agent| Watched::new(agent, self.state(agent), Insight::default())),
            view: self.picture(),
            result: self.result(),
        };
        // The view comes from a file, so one that cannot be written is no reason to panic.
        rmp_serde::to_vec_named(&frame).unwrap_or_default()
    }

    fn events(&self) -> Vec<MatchEvent> {
        self.events_except(|event| event.kind() == "message")
    }

    fn news(&self, _: Option<AgentId>) -> Vec<MatchEvent> {
        self.events_except(MatchEvent::is_of_a_mind)
    }

    fn state(&self, agent: AgentId) -> String {
        self.states.get(agent.index()).cloned().unwrap_or_default()
    }

    fn summary(&self) -> Summary {
        let mut summary = Summary::new(self.game.name, self.recording.setup.seed, self.now);
        if let Some(ending) = self.recording.ending().filter(|_| self.now == self.recording.end()) {
            summary.hash = ending.hash.clone();
            summary.outcome = ending.outcome.clone();
        }
        summary.forfeits = self.recording.forfeits(self.now);
        summary
    }

    fn brains(&self) -> &[Source] {
        &self.brains
    }
}
