//! A room plays one match against the wall clock, on a thread of its own.

mod chat;
mod company;
mod door;
mod dropped;
mod easing;
mod member;
mod names;
mod pace;
mod play;
mod recording_flaws;
mod start;
#[cfg(test)]
mod tests;
mod workshop;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use hivestate_sim::{AgentId, Input, Source, Take, Ticks};

use super::directory::Listing;
use super::protocol::{ChatLine, Choices, Request};
use super::sharing::{CoreShare, MemoryClaim, Resources};
use super::{Catalog, Shared};
use door::Mail;
pub use door::{Arrival, Door, Visit};
use easing::EasingLog;
use member::Member;
use workshop::Workshop;

/// The time between snapshots, whatever the speed.
const BEAT: Duration = Duration::from_nanos(1_000_000_000 / Ticks::SECOND.0 as u64);
/// An empty shared room waits this long for somebody to come back, and one whose page has gone is listed as long.
const GRACE: Duration = Duration::from_secs(15);

pub struct Room {
    catalog: Arc<Catalog>,
    /// Only a shared room has one.
    listing: Option<Listing>,
    cores: CoreShare,
    memory: MemoryClaim,
    /// About how much memory the match can grow to, apart from its inputs.
    match_bytes: usize,
    members: Vec<Member>,
    recent_chat: VecDeque<ChatLine>,
    take: Option<Take>,
    choices: Option<Choices>,
    /// The level that a page last sent. It is on offer in this room alone.
    dropped_level: Option<Source>,
    /// How many agents belong to players. With none, minds play them all.
    seats: u32,
    /// As the match was last told.
    taken_seats: BTreeMap<AgentId, bool>,
    workshop: Workshop,
    easing_log: EasingLog,
    is_in_lobby: bool,
    paused: bool,
    /// Whether the page of a private room has a dialog over the match.
    is_held: bool,
    speed: f32,
    /// The ticks that are due and not yet played. At a low speed it is a fraction.
    owed: f32,
    has_news: bool,
}

impl Room {
    /// A room for one page alone. It closes when that page leaves.
    pub(super) fn open_private(shared: &Shared) -> Result<Door, String> {
        let (door, mail) = channel();
        Self::new(shared.catalog.clone(), &shared.resources, None).spawn(mail).map(|()| Door(door))
    }

    /// A room with a code, whose match waits in the lobby.
    pub(super) fn open_shared(shared: &Shared, choices: Choices, is_owner: bool) -> Result<Door, String> {
        let (door, mail) = channel();
        let listing = shared.directory.list(Door(door.clone()))?;
        let mut room = Self::new(shared.catalog.clone(), &shared.resources, Some(listing));
        tokio::task::block_in_place(|| room.start(choices, true, is_owner))
            .map_err(|error| error.to_string())?;
        room.is_in_lobby = true;
        room.spawn(mail).map(|()| Door(door))
    }

    fn new(catalog: Arc<Catalog>, resources: &Resources, listing: Option<Listing>) -> Self {
        Self {
            catalog,
            listing,
            cores: resources.core_share(),
            memory: resources.memory_claim(),
            match_bytes: 0,
            members: Vec::new(),
            recent_chat: VecDeque::new(),
            take: None,
            choices: None,
            dropped_level: None,
            seats: 0,
            taken_seats: BTreeMap::new(),
            workshop: Workshop::default(),
            easing_log: EasingLog::default(),
            is_in_lobby: false,
            paused: false,
            is_held: false,
            speed: 1.0,
            owed: 0.0,
            has_news: false,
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
        self.play_beat(deadline);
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
                if let Some(member) = visitor(self, visit) {
                    self.members[member].hang_up();
                }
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
            | Request::TogglePause
            | Request::Step
            | Request::Speed { .. }
            | Request::ChangeSpeed { .. }
                if !self.members[member].is_host =>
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
            Request::Leave if !is_alone => self.dismiss(member),
            Request::Pause { paused } => self.pause(paused),
            Request::TogglePause => self.pause(!self.paused && !self.is_in_lobby),
            Request::Hold { held } => self.is_held = held && is_alone,
            Request::Step => self.step(),
            Request::Speed { speed } => self.set_speed(speed),
            Request::ChangeSpeed { steps } => self.change_speed(steps),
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
            Request::Open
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
