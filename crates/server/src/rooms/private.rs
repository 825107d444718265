//! A room for one page alone. It is the host of a workshop: it keeps the clock, and carries out the effects.

use std::sync::Arc;
use std::time::Instant;

use hivestate_workshop::{Effect, Event, Notice, Workshop};

use super::recorder::Recorder;
use super::visit::{Entrance, Mail, PageLink};
use super::{PageMessage, Room, Visit};
use crate::files::{HostFiles, Watcher};
use crate::protocol::ServerNotice;
use crate::sharing::CoreShare;
use crate::{ServerState, secrets};

const NOT_SHARED: &str = "This page is in no shared room.";

pub struct PrivateRoom {
    workshop: Workshop,
    page: PageLink,
    cores: CoreShare,
    files: Arc<HostFiles>,
    watcher: Watcher,
    recorder: Recorder,
}

impl PrivateRoom {
    /// The room closes when the visit is dropped.
    pub fn open(server: &ServerState, is_owner: bool) -> Result<Visit, String> {
        let mut workshop = Workshop::new(server.catalog.clone(), is_owner, secrets::number()?);
        workshop.limit_memory(Box::new(server.resources.memory_claim()));
        let (entrance, mailbox) = Entrance::new();
        let (visit, page) = entrance.new_visit();
        page.outbox.post(ServerNotice::Room { room: None });
        let room = Self {
            workshop,
            page,
            cores: server.resources.core_share(),
            files: server.files.clone(),
            watcher: Watcher::default(),
            recorder: Recorder::default(),
        };
        super::spawn(room, mailbox)?;
        Ok(visit)
    }

    fn tell_workshop(&mut self, event: Event) {
        let effects = self.workshop.receive(event);
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Notify(notice) => self.notify(notice),
                Effect::ReadFiles(files) => self.tell_workshop(Event::FilesRead(self.files.read_all(&files))),
                Effect::Save(save) => {
                    let outcome = self.files.save(&save);
                    self.tell_workshop(Event::Saved(save, outcome));
                }
                Effect::Record(job) => self.recorder.start(*job, &self.page.outbox),
                _ => self.notify(Notice::remark("This server cannot do that.")),
            }
        }
    }

    fn notify(&mut self, notice: Notice) {
        if matches!(notice, Notice::Started(_)) {
            self.cores.forget_costs();
        }
        self.page.outbox.post(notice);
    }
}

impl Room for PrivateRoom {
    fn read(&mut self, mail: Mail) {
        // It is in no directory, so nobody else can arrive.
        let Mail::Message(_, message) = mail else { return };
        match message {
            PageMessage::Match(request) => {
                let effects = self.workshop.handle(request);
                self.carry_out(effects);
            }
            PageMessage::Dropped(dropped) => self.tell_workshop(Event::Dropped(dropped)),
            PageMessage::Chat(_) => {
                self.page.outbox.post(ServerNotice::ChatRefused { message: NOT_SHARED.into() });
            }
            PageMessage::Propose(_) | PageMessage::Sit => self.notify(Notice::remark(NOT_SHARED)),
            PageMessage::StillHere | PageMessage::Goodbye | PageMessage::HangUp => {}
        }
    }

    fn beat(&mut self, deadline: Instant) {
        for (file, contents) in self.watcher.settled_files(&*self.files, &self.workshop.watched_files()) {
            self.tell_workshop(Event::FileSeen(file, contents));
        }
        let effects = self.workshop.advance(&mut self.cores.budget_until(deadline));
        self.carry_out(effects);
    }
}
