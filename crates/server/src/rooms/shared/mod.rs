//! A room with a code, in which several people play one match. It has no workshop, so no player sees into a rival.

mod chat;
mod company;
mod member;
mod names;
mod shared_match;

use std::time::Instant;

use hivestate_sim::{AgentId, Input, InputError, Source};
use hivestate_workshop::{Choices, Dropped, DroppedContent, Notice, Plan, Purpose, Request, ToolRequest};

use super::recorder::Recorder;
use super::visit::{Entrance, Mail, PageLink};
use super::{Arrival, PageMessage, Room};
use crate::files::Watcher;
use crate::sharing::CoreShare;
use crate::{ServerState, secrets};
use chat::Chat;
use company::Company;
use shared_match::SharedMatch;

const HOST_ONLY: &str = "Only the host can do that.";

pub struct SharedRoom {
    server: ServerState,
    company: Company,
    chat: Chat,
    game: SharedMatch,
    /// The level that the host last sent. It is on offer in this room alone.
    dropped_level: Option<Source>,
    cores: CoreShare,
    watcher: Watcher,
    recorder: Recorder,
}

impl SharedRoom {
    /// Opens a room whose match waits in the lobby.
    pub fn open(server: &ServerState, choices: Choices, is_owner: bool) -> Result<Entrance, String> {
        let (entrance, mailbox) = Entrance::new();
        let listing = server.directory.list(entrance.clone())?;
        let plan = plan(server, choices, is_owner, None).map_err(|error| error.to_string())?;
        let game =
            SharedMatch::new(plan, server.resources.memory_claim()).map_err(|error| error.to_string())?;
        let room = Self {
            server: server.clone(),
            company: Company::new(listing),
            chat: Chat::default(),
            game,
            dropped_level: None,
            cores: server.resources.core_share(),
            watcher: Watcher::default(),
            recorder: Recorder::default(),
        };
        super::spawn(room, mailbox)?;
        Ok(entrance)
    }

    fn admit(&mut self, arrival: Arrival, page: PageLink) -> Result<(), String> {
        let index = self.company.admit(arrival, page, self.game.live.seats())?;
        self.reseat_and_announce();
        let newcomer = &self.company.members[index];
        newcomer.post(self.chat.history());
        newcomer.post(self.game.live.started());
        Ok(())
    }

    /// After any change in who is here, or in what they wait for.
    fn reseat_and_announce(&mut self) {
        self.company.deal_seats(self.game.live.seats());
        self.company.take_attendance();
        self.announce_company();
    }

    fn announce_company(&mut self) {
        self.game.update_seats(&self.company);
        self.game.has_news = true;
        self.company.announce();
    }

    fn hear(&mut self, sender: usize, message: PageMessage) -> Result<(), InputError> {
        let member = &mut self.company.members[sender];
        member.heard_at = Instant::now();
        match message {
            PageMessage::StillHere => {}
            PageMessage::HangUp => member.page = None,
            PageMessage::Goodbye => self.dismiss(sender),
            PageMessage::Sit => self.sit(sender),
            PageMessage::Chat(text) => self.say(sender, &text),
            PageMessage::Propose(_) if !member.is_host => member.remark(HOST_ONLY),
            PageMessage::Propose(choices) => {
                self.restart(sender, choices, self.dropped_level.clone())?;
            }
            PageMessage::Dropped(dropped) => self.take_dropped(sender, &dropped)?,
            PageMessage::Match(request) => self.handle(sender, request)?,
        }
        Ok(())
    }

    fn handle(&mut self, sender: usize, request: Request) -> Result<(), InputError> {
        // Keys come on every tick, and show only once they have been played.
        self.game.has_news |= !matches!(request, Request::Control { .. });
        let member = &mut self.company.members[sender];
        match request {
            Request::Control { controls, number } => member.viewer.queue_input(number, controls),
            Request::Watch { agent: Some(agent) } if agent >= self.game.live.seats() => {
                member.remark("In a shared room, only the players can be watched.");
            }
            Request::Watch { agent } => member.viewer.watched = agent.map(AgentId),
            Request::Tool { request: ToolRequest::Record } => self.record(sender),
            Request::Tool { request: ToolRequest::Show { is_open: false, .. } } => {}
            Request::Tool { .. } => member.remark("The workshop is closed in a shared room."),
            // The page sends these in any room, and they mean something only in its own.
            Request::Hold { .. } | Request::Click { .. } | Request::TakeOver { .. } | Request::Open => {}
            _ if !member.is_host => member.remark(HOST_ONLY),
            Request::Start { choices, .. } => {
                self.restart(sender, choices, self.dropped_level.clone())?;
                self.leave_lobby();
            }
            request => self.change_pace(&request),
        }
        Ok(())
    }

    /// In the lobby, to play or to step is to start.
    fn change_pace(&mut self, request: &Request) {
        let pace = &mut self.game.pace;
        match *request {
            Request::Pause { paused } => pace.set_paused(paused),
            Request::TogglePause => pace.set_paused(!pace.is_paused() && !self.company.is_in_lobby),
            Request::Step => pace.step(),
            Request::Speed { speed } => pace.set_speed(speed),
            Request::ChangeSpeed { steps } => pace.change_speed(steps),
            _ => {}
        }
        let starts =
            matches!(request, Request::Pause { paused: false } | Request::TogglePause | Request::Step);
        if starts {
            self.leave_lobby();
        }
    }

    fn leave_lobby(&mut self) {
        if self.company.is_in_lobby {
            self.company.is_in_lobby = false;
            self.reseat_and_announce();
        }
    }

    /// Puts a new match in place of the old. If that fails, nothing changes.
    fn restart(
        &mut self,
        sender: usize,
        choices: Choices,
        dropped_level: Option<Source>,
    ) -> Result<(), InputError> {
        let is_owner = self.company.members[sender].viewer.is_owner;
        let plan = plan(&self.server, choices, is_owner, dropped_level.as_ref())?;
        self.game.restart(plan, &mut self.company)?;
        self.dropped_level = dropped_level;
        self.cores.forget_costs();
        self.reseat_and_announce();
        Ok(())
    }

    fn take_dropped(&mut self, sender: usize, dropped: &Dropped) -> Result<(), InputError> {
        let level = match &dropped.content {
            DroppedContent::Level(level) if self.company.members[sender].is_host => level.clone(),
            _ => {
                return Err(InputError::new(
                    "in a shared room, only a level can be opened, and only by the host",
                ));
            }
        };
        if dropped.purpose == Purpose::Play {
            let choices = self.server.catalog.choices_on(&level, Some(self.game.live.choices()))?;
            self.restart(sender, choices, Some(level))?;
        } else {
            self.dropped_level = Some(level);
        }
        for notice in dropped.receipt() {
            self.company.members[sender].post(notice);
        }
        Ok(())
    }

    fn dismiss(&mut self, index: usize) {
        let leaver = self.company.members.remove(index);
        self.reseat_and_announce();
        if leaver.is_host {
            self.company.announce_host();
        }
    }

    fn sit(&mut self, index: usize) {
        self.company.members[index].wants_seat = true;
        self.reseat_and_announce();
        let member = &self.company.members[index];
        if member.seat().is_none() {
            member.remark("Every seat is taken. You get the next that is free when a game starts.");
        }
    }

    fn say(&mut self, sender: usize, text: &str) {
        let was_passed_on = self.chat.say(&mut self.company.members, sender, text);
        if was_passed_on
            && !self.company.is_in_lobby
            && let Some(agent) = self.company.members[sender].viewer.agent
        {
            self.game.live.apply(Input::Chat(agent));
            self.game.has_news = true;
        }
    }

    fn record(&mut self, index: usize) {
        let member = &self.company.members[index];
        let Some(page) = &member.page else { return };
        match self.game.live.recording_job(&member.viewer) {
            Err(refusal) => member.remark(refusal),
            Ok(_) if !self.game.live.is_finished() => {
                member.remark("A shared game can be saved once it is over.");
            }
            Ok(job) => self.recorder.start(job, &page.outbox),
        }
    }

    /// The match takes up the brains that the owner has saved in an editor.
    fn reload_files(&mut self) {
        let live = &mut self.game.live;
        for (file, contents) in self.watcher.settled_files(&*self.server.files, &live.watched_files()) {
            if let Some(complaint) = live.see_file(file, &contents) {
                self.company.tell_owners(&complaint);
            }
        }
        for news in live.play_saved_brains() {
            self.company.tell_owners(&news);
            self.game.announce_end(&self.company);
            self.game.has_news = true;
        }
    }
}

impl Room for SharedRoom {
    fn read(&mut self, mail: Mail) {
        match mail {
            Mail::Arrive { arrival, page, answer } => {
                // If nobody waits for the answer any more, its visit has hung up.
                _ = answer.send(self.admit(arrival, page));
            }
            Mail::Message(visit, message) => {
                if let Some(sender) = self.company.visitor(visit)
                    && let Err(error) = self.hear(sender, message)
                {
                    self.company.members[sender].post(Notice::from(error));
                }
            }
        }
    }

    fn beat(&mut self, deadline: Instant) {
        if self.company.take_attendance() {
            self.announce_company();
        }
        self.reload_files();
        self.game.play_beat(&mut self.company, &mut self.cores.budget_until(deadline));
    }

    fn is_abandoned(&self) -> bool {
        self.company.is_gone_for_good()
    }
}

/// The owner has the files read again, so that a restart picks up an edit. A guest plays them as they were at the launch.
fn plan(
    server: &ServerState,
    choices: Choices,
    is_owner: bool,
    dropped_level: Option<&Source>,
) -> Result<Plan, InputError> {
    let files =
        if is_owner { server.files.read_all(&server.catalog.files_for(&choices)) } else { Vec::new() };
    let new_seed = secrets::number().map_err(InputError::new)?;
    server.catalog.plan(choices, &files, dropped_level, new_seed)
}
