//! Shows a recording from its frames, with no rules at all.

use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::format::{Reel, Shot};
use super::{Recording, numbers};
use crate::hosting::{Frame, MatchResult, Sealed, Totals, Watched};
use crate::{AgentId, AnyMatch, GameInfo, Input, InputError, Insight, Source, Summary, Ticks};

#[derive(Clone)]
pub(crate) struct Film {
    game: GameInfo,
    recording: Arc<Recording>,
    /// Counted when the last frame is first shown.
    totals: OnceLock<Option<Totals>>,
    now: Ticks,
    /// Which reel is loaded, and how many of its shots have been shown.
    reel: Option<(usize, Arc<Reel>)>,
    shown: usize,
    states: Vec<String>,
    outline: Vec<u8>,
    numbers: Vec<i64>,
    brains: Vec<Source>,
}

impl Film {
    pub fn new(game: GameInfo, recording: Arc<Recording>, start: Ticks) -> Self {
        let mut film = Self {
            game,
            now: start.min(recording.end()),
            brains: recording.setup.brains.clone(),
            recording,
            totals: OnceLock::new(),
            reel: None,
            shown: 0,
            states: Vec::new(),
            outline: Vec::new(),
            numbers: Vec::new(),
        };
        film.wind();
        film.follow_edits_since(Ticks(0));
        film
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

    /// Catches up with the present tick. Through a damaged reel, the last good picture stands still.
    fn wind(&mut self) {
        let wanted = self.recording.chunk_of(self.now);
        if self.reel.as_ref().is_none_or(|(loaded, _)| *loaded != wanted) {
            self.reel = Some((wanted, Arc::new(self.recording.reel(wanted).unwrap_or_default())));
            self.shown = 0;
        }
        let Some((_, reel)) = self.reel.clone() else { return };
        for Shot(_, states, outline, changes) in
            reel.shots[self.shown..].iter().take_while(|shot| shot.0 <= self.now)
        {
            let earlier = if self.shown == 0 { &[][..] } else { &self.numbers };
            self.numbers = numbers::combine(changes, earlier, i64::wrapping_add);
            states.iter().for_each(|states| self.states.clone_from(states));
            outline.iter().for_each(|outline| self.outline.clone_from(outline));
            self.shown += 1;
        }
    }

    fn picture(&self) -> Option<rmpv::Value> {
        let mut view = rmpv::decode::read_value_with_max_depth(&mut &self.outline[..], 64).ok()?;
        numbers::insert(&mut view, &mut self.numbers.iter().copied()).map(|()| view)
    }

    fn recorded_events(&self, but: &str) -> Vec<Value> {
        let of_now =
            self.reel.iter().flat_map(|(_, reel)| &reel.events).filter(|(tick, _)| *tick == self.now);
        of_now.flat_map(|(_, events)| events).filter(|event| event["kind"] != but).cloned().collect()
    }
}

impl Sealed for Film {}

impl AnyMatch for Film {
    fn tick(&mut self) {
        self.now = self.recording.end().min(self.now + Ticks(1));
        self.wind();
        self.follow_edits_since(self.now);
    }

    fn apply(&mut self, _: &Input) -> Result<(), InputError> {
        Err(InputError::new(
            "this recording cannot be simulated under these rules, so it can only be watched",
        ))
    }

    fn snapshot(&self) -> Option<Box<dyn AnyMatch>> {
        Some(Box::new(self.clone()))
    }

    fn now(&self) -> Ticks {
        self.now
    }

    fn is_over(&self) -> bool {
        self.now == self.recording.end() && self.recording.ending().is_some_and(|ending| ending.is_over)
    }

    fn events(&self) -> Vec<Value> {
        self.recorded_events("message")
    }

    fn news(&self, _: Option<AgentId>) -> Vec<Value> {
        self.recorded_events("state")
    }

    fn summary(&self) -> Summary {
        let ending = self.recording.ending().cloned().filter(|_| self.now == self.recording.end());
        let ((hash, outcome), (events, entered)) =
            (ending.map(|it| (it.hash, it.outcome)).unwrap_or_default(), Default::default());
        Summary {
            game: self.game.name,
            seed: self.recording.setup.seed,
            ticks: self.now,
            hash,
            events,
            entered,
            outcome,
            forfeits: self.recording.forfeits(self.now),
        }
    }

    fn state(&self, agent: AgentId) -> String {
        self.states.get(agent.index()).cloned().unwrap_or_default()
    }

    fn brains(&self) -> &[Source] {
        &self.brains
    }

    fn scenery(&self) -> Vec<u8> {
        self.recording.scenery.clone()
    }

    fn frame(&self, _: Option<AgentId>, watched: Option<AgentId>) -> Vec<u8> {
        let frame = Frame {
            tick: self.now.0,
            over: self.is_over(),
            limit: self.recording.setup.limit.map(|limit| limit.0),
            states: self.states.clone(),
            piloted: None,
            watched: watched.map(|agent| Watched {
                agent: agent.0,
                state: self.state(agent),
                insight: Insight::default(),
            }),
            view: self.picture(),
            result: self.is_over().then(|| MatchResult {
                outcome: self.summary().outcome,
                totals: self.totals.get_or_init(|| self.recording.count_totals(&self.game)).clone(),
            }),
        };
        rmp_serde::to_vec_named(&frame).unwrap_or_default()
    }
}
