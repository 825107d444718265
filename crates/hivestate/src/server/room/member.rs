//! Somebody in a room, online or not.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hivestate_sim::{AgentId, Controls, InputError};
use serde_json::Value;

use super::door::Line;
use crate::server::protocol::Notice;
use crate::server::throttle::Throttle;

/// Inputs wait in line, one for each tick, so that sending more moves nobody faster. This is room for jitter.
const MOST_INPUTS: usize = 8;
/// A page answers a ping every second, also in a hidden tab. One that has been silent this long has lost its network.
const SILENCE: Duration = Duration::from_secs(5);

pub(super) struct Member {
    pub name: String,
    pub key: String,
    /// The agent that it plays.
    pub agent: Option<AgentId>,
    pub wants_seat: bool,
    pub is_owner: bool,
    pub is_host: bool,
    pub line: Option<Line>,
    pub heard: Instant,
    /// As the others were last told.
    pub is_online: bool,
    /// Likewise. One whose page has gone stays in the list for a while, as away.
    pub is_listed: bool,
    pub watched: Option<AgentId>,
    pub events: Vec<Value>,
    pub chat_throttle: Throttle,
    pub played: u32,
    /// The controls that the match was last given.
    pub pressing: Option<Controls>,
    inputs: VecDeque<(u32, Controls)>,
}

impl Member {
    pub fn new(key: String) -> Self {
        Self {
            name: String::new(),
            key,
            agent: None,
            wants_seat: false,
            is_owner: false,
            is_host: false,
            line: None,
            heard: Instant::now(),
            is_online: false,
            is_listed: false,
            watched: None,
            events: Vec::new(),
            chat_throttle: Throttle::new(1.0, 3.0),
            played: 0,
            pressing: None,
            inputs: VecDeque::new(),
        }
    }

    pub fn hang_up(&mut self) {
        self.line = None;
        self.heard = Instant::now();
    }

    pub fn is_reachable(&self) -> bool {
        self.line.is_some() && self.was_heard_lately()
    }

    /// It is also true just after the page has closed, since it may only be reloading.
    pub fn was_heard_lately(&self) -> bool {
        self.heard.elapsed() < SILENCE
    }

    pub fn post(&self, notice: Notice) {
        if let Some(line) = &self.line {
            line.outbox.post(notice);
        }
    }

    pub fn remark(&self, message: impl Into<String>) {
        self.post(Notice::Remark { message: message.into() });
    }

    pub fn report(&self, error: &InputError) {
        self.post(Notice::Trouble { message: error.to_string() });
    }

    /// Forgets what belonged to the last match, or the last connection.
    pub fn start_afresh(&mut self) {
        self.forget_the_present();
        (self.watched, self.played) = (None, 0);
    }

    /// For a jump to another tick.
    pub fn forget_the_present(&mut self) {
        while self.next_input().is_some() {}
        self.events.clear();
        self.pressing = None;
    }

    pub fn queue_input(&mut self, number: u32, controls: Controls) {
        self.inputs.push_back((number, controls));
        if self.inputs.len() > MOST_INPUTS
            && let (Some((_, mut oldest)), Some((_, next))) =
                (self.inputs.pop_front(), self.inputs.front_mut())
        {
            // A tap in the input that gives way still counts.
            oldest.update(*next);
            *next = oldest;
        }
    }

    pub fn next_input(&mut self) -> Option<Controls> {
        let (number, controls) = self.inputs.pop_front()?;
        self.played = number;
        Some(controls)
    }
}
