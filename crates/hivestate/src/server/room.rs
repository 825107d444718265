//! A room plays one match against the wall clock.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use hivestate_sim::{AgentId, AnyMatch, Ticks};
use serde_json::Value;

use super::Catalog;
use super::outbox::Outbox;
use super::protocol::{Choices, Notice, Request};

/// The time between snapshots, whatever the speed.
const BEAT: Duration = Duration::from_nanos(1_000_000_000 / Ticks::SECOND.0 as u64);
const SPEEDS: std::ops::RangeInclusive<f32> = 0.1..=32.0;

pub struct Room {
    catalog: Arc<Catalog>,
    outbox: Arc<Outbox>,
    playing: Option<Box<dyn AnyMatch>>,
    watched: Option<AgentId>,
    paused: bool,
    speed: f32,
    /// The ticks that are due and not yet played. At a low speed it is a fraction.
    owed: f32,
    events: Vec<Value>,
    has_news: bool,
}

impl Room {
    pub fn new(catalog: Arc<Catalog>, outbox: Arc<Outbox>) -> Self {
        let (playing, watched, paused, owed, events, has_news) = Default::default();
        Self { catalog, outbox, playing, watched, paused, speed: 1.0, owed, events, has_news }
    }

    /// Runs until the page has gone.
    pub fn run(mut self, requests: &Receiver<Request>) {
        let mut next_beat = Instant::now();
        loop {
            match requests.recv_timeout(next_beat.saturating_duration_since(Instant::now())) {
                Ok(request) => self.handle(request),
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if Instant::now() >= next_beat {
                // A slow beat may have let many requests pile up.
                requests.try_iter().for_each(|request| self.handle(request));
                // Time that was lost is not made up for, or the match would race after a hitch.
                next_beat = (next_beat + BEAT).max(Instant::now());
                self.play_until(next_beat);
                self.publish();
            }
        }
    }

    fn handle(&mut self, request: Request) {
        self.has_news = true;
        match request {
            Request::Start { choices } => self.start(choices),
            Request::Pause { paused } => self.paused = paused,
            Request::Step => (self.paused, self.owed) = (true, self.owed.floor() + 1.0),
            Request::Speed { speed } => self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end()),
            Request::Watch { agent } => self.watched = agent.map(AgentId),
            Request::TakeOver { agent } => {
                self.playing.iter_mut().for_each(|it| it.take_over(agent.map(AgentId)));
            }
            Request::Click { at } => self.playing.iter_mut().for_each(|it| it.click(at)),
            Request::Control { controls } => self.playing.iter_mut().for_each(|it| it.control(controls)),
        }
    }

    /// A match that cannot start leaves the old one playing.
    fn start(&mut self, mut choices: Choices) {
        match self.catalog.start(&mut choices) {
            Ok(playing) => {
                self.outbox.post(Notice::Started { choices, scenery: playing.scenery().into() });
                (self.playing, self.watched, self.paused, self.owed) = (Some(playing), None, false, 0.0);
                self.publish();
            }
            Err(error) => self.outbox.post(Notice::Trouble { message: error.to_string() }),
        }
    }

    /// Plays the ticks that are due, or as many as there is time for.
    fn play_until(&mut self, deadline: Instant) {
        let Some(playing) = &mut self.playing else { return };
        self.owed += if self.paused { 0.0 } else { self.speed };
        for _ in 0..self.owed as u32 {
            if playing.is_over() {
                break;
            }
            playing.tick();
            self.events.extend(playing.events().into_iter().chain(playing.messages()));
            self.has_news = true;
            if playing.is_over() {
                self.outbox.post(Notice::Ended { hash: playing.summary().hash });
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        self.owed = self.owed.fract();
    }

    fn publish(&mut self) {
        if let Some(playing) = self.playing.as_ref().filter(|_| std::mem::take(&mut self.has_news)) {
            let (frame, events) = (playing.frame(self.watched).into(), std::mem::take(&mut self.events));
            self.outbox.post(Notice::Snapshot { frame, events, paused: self.paused, speed: self.speed });
        }
    }
}
