//! A room plays one match against the wall clock, on a thread of its own.

mod company;
mod door;
mod member;
mod play;
mod start;
#[cfg(test)]
mod tests;
mod workshop;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use hivestate_sim::{AgentId, Input, Source, Take, Ticks};

use super::Catalog;
use super::directory::{Directory, Listing};
use super::protocol::{Choices, Request};
use door::Mail;
pub use door::{Arrival, Door, Visit};
use member::Member;
use workshop::Workshop;

/// The time between snapshots, whatever the speed.
const BEAT: Duration = Duration::from_nanos(1_000_000_000 / Ticks::SECOND.0 as u64);
const SPEEDS: std::ops::RangeInclusive<f32> = 0.1..=32.0;
/// An empty shared room waits this long for somebody to come back.
const GRACE: Duration = Duration::from_secs(15);

pub struct Room {
    catalog: Arc<Catalog>,
    /// Only a shared room has one.
    listing: Option<Listing>,
    members: Vec<Member>,
    take: Option<Take>,
    choices: Option<Choices>,
    /// The last level that was dropped on the page. It is on offer in this room alone.
    dropped_level: Option<Source>,
    /// How many agents belong to players. With none, minds play them all.
    seats: u32,
    /// As the match was last told.
    taken_seats: BTreeMap<AgentId, bool>,
    workshop: Workshop,
    is_in_lobby: bool,
    paused: bool,
    speed: f32,
    /// The ticks that are due and not yet played. At a low speed it is a fraction.
    owed: f32,
    has_news: bool,
}

impl Room {
    /// A room for one page alone. It closes when that page leaves.
    pub fn open_private(catalog: Arc<Catalog>) -> Result<Door, String> {
        let (door, mail) = channel();
        Self::new(catalog, None).spawn(mail).map(|()| Door(door))
    }

    /// A room with a code, whose match waits in the lobby.
    pub fn open_shared(
        catalog: Arc<Catalog>,
        directory: &Arc<Directory>,
        choices: Choices,
        is_owner: bool,
    ) -> Result<Door, String> {
        let (door, mail) = channel();
        let mut room = Self::new(catalog, Some(directory.list(Door(door.clone()))?));
        tokio::task::block_in_place(|| room.start(choices, true, is_owner))
            .map_err(|error| error.to_string())?;
        room.is_in_lobby = true;
        room.spawn(mail).map(|()| Door(door))
    }

    fn new(catalog: Arc<Catalog>, listing: Option<Listing>) -> Self {
        let (members, take, choices, seats, taken_seats, workshop, is_in_lobby, paused, owed, has_news) =
            Default::default();
        Self {
            catalog,
            listing,
            members,
            take,
            taken_seats,
            workshop,
            choices,
            seats,
            is_in_lobby,
            paused,
            dropped_level: None,
            speed: 1.0,
            owed,
            has_news,
        }
    }

    fn spawn(self, mail: Receiver<Mail>) -> Result<(), String> {
        let spawned = std::thread::Builder::new().name("room".into()).spawn(move || self.run(&mail));
        spawned.map(drop).map_err(|error| format!("The server cannot open a room: {error}."))
    }

    fn run(mut self, mail: &Receiver<Mail>) {
        let (mut next_beat, mut last_occupied) = (Instant::now(), Instant::now());
        while last_occupied.elapsed() < GRACE {
            match mail.recv_timeout(next_beat.saturating_duration_since(Instant::now())) {
                Ok(letter) => self.read(letter),
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if Instant::now() >= next_beat {
                // A slow beat may have let much pile up.
                mail.try_iter().for_each(|letter| self.read(letter));
                // Time that was lost is not made up for, or the match would race after a hitch.
                next_beat = (next_beat + BEAT).max(Instant::now());
                self.beat(next_beat);
            }
            if self.members.iter().any(|member| member.line.is_some()) {
                last_occupied = Instant::now();
            }
        }
    }

    fn beat(&mut self, deadline: Instant) {
        if self.take_attendance() {
            self.announce_company();
        }
        self.reload_files();
        self.play_until(deadline);
        self.keep_comparing(deadline);
        self.publish();
    }

    fn read(&mut self, letter: Mail) {
        let visitor = |room: &Self, visit| {
            room.members.iter().position(|it| it.line.as_ref().is_some_and(|line| line.id == visit))
        };
        match letter {
            Mail::Arrive { arrival, line, answer } => _ = answer.send(self.admit(arrival, line)),
            Mail::Ask(visit, request) => {
                if let Some(member) = visitor(self, visit) {
                    self.handle(member, request);
                }
            }
            Mail::Show(visit, dropped) => {
                if let Some(member) = visitor(self, visit) {
                    self.take_dropped(member, dropped)
                        .unwrap_or_else(|error| self.members[member].report(&error));
                }
            }
            Mail::Leave(visit) => {
                visitor(self, visit).into_iter().for_each(|member| self.members[member].line = None);
            }
        }
    }

    fn handle(&mut self, member: usize, request: Request) {
        self.members[member].heard = Instant::now();
        self.has_news |= !matches!(request, Request::Ping | Request::Control { .. });
        let (is_owner, is_alone) = (self.members[member].is_owner, self.listing.is_none());
        match request {
            Request::Start { .. }
            | Request::Propose { .. }
            | Request::Pause { .. }
            | Request::Step
            | Request::Speed { .. }
                if self.host() != Some(member) =>
            {
                self.members[member].remark("Only the host can do that.");
            }
            Request::Start { choices, seated } => match self.start(choices, seated, is_owner) {
                Ok(()) => {
                    self.is_in_lobby = false;
                    self.announce_company();
                }
                Err(error) => self.members[member].report(&error),
            },
            Request::Propose { choices } => {
                self.start(choices, true, is_owner)
                    .unwrap_or_else(|error| self.members[member].report(&error));
            }
            Request::Open if is_alone => {
                self.open(is_owner).unwrap_or_else(|error| self.members[member].report(&error));
            }
            Request::Workshop { request } => self.work(member, request),
            Request::Sit => self.sit(member),
            Request::Pause { paused } => self.paused = paused,
            Request::Step if !self.is_in_lobby => (self.paused, self.owed) = (true, self.owed.floor() + 1.0),
            Request::Speed { speed } => self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end()),
            Request::Watch { agent } if is_alone || agent.is_none_or(|agent| agent < self.seats) => {
                self.watch(member, agent.map(AgentId));
            }
            Request::Watch { .. } => {
                self.members[member].remark("In a shared room, only the players can be watched.");
            }
            Request::TakeOver { agent } => self.take_over(member, agent.map(AgentId)),
            Request::Control { controls, number } => self.members[member].queue_input(number, controls),
            Request::Click { at } if is_alone => self.apply(Input::Click(at)),
            Request::Chat { text } => self.chat(member, &text),
            Request::Step
            | Request::Open
            | Request::Click { .. }
            | Request::Ping
            | Request::Host { .. }
            | Request::Join { .. }
            | Request::Leave
            | Request::Upload { .. }
            | Request::Seen { .. } => {}
        }
    }
}
