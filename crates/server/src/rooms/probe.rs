//! A room for one page on a probe. It keeps the clock for that workshop, and reads and writes the game's brain files.

use std::path::PathBuf;
use std::time::Instant;

use hivestate_sim::Source;
use hivestate_workshop::{Effect, Event, FileRead, HostFile, Notice, ProbeWorkshop};

use super::visit::{Entrance, Mail, PageLink};
use super::{PageMessage, Room, Visit};
use crate::files::{WatchedFiles, Watcher, save_over};
use crate::probing::Probed;
use crate::sharing::CoreShare;

pub struct ProbeRoom {
    workshop: ProbeWorkshop,
    page: PageLink,
    cores: CoreShare,
    watcher: Watcher,
}

impl ProbeRoom {
    /// Also gives the page's first notice. The room closes when the visit is dropped.
    pub fn open(probed: &Probed) -> Result<(Visit, Notice), String> {
        let workshop = ProbeWorkshop::new(probed.subject.clone(), probed.at, probed.watch.clone());
        let welcome = workshop.welcome();
        let (entrance, mailbox) = Entrance::new();
        let (visit, page) = entrance.new_visit();
        let room = Self { workshop, page, cores: probed.resources.core_share(), watcher: Watcher::default() };
        super::spawn(room, mailbox)?;
        Ok((visit, welcome))
    }

    fn tell_workshop(&mut self, event: Event) {
        let effects = self.workshop.receive(event);
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Notify(notice) => self.page.outbox.post(notice),
                Effect::ReadFiles(files) => {
                    let read = |file| Some(FileRead::new(file, Source::read(&self.workshop.path_of(file)?)));
                    self.tell_workshop(Event::FilesRead(files.into_iter().filter_map(read).collect()));
                }
                Effect::Save(save) => {
                    let outcome = match self.workshop.path_of(save.file) {
                        Some(path) => {
                            save_over(&path, &save.known, &save.new).map_err(|cause| cause.to_string())
                        }
                        None => Err("it has no file".into()),
                    };
                    self.tell_workshop(Event::Saved(save, outcome));
                }
                _ => self.page.outbox.post(Notice::remark("This server cannot do that.")),
            }
        }
    }
}

impl WatchedFiles for ProbeWorkshop {
    fn path_of(&self, file: HostFile) -> Option<PathBuf> {
        self.brain_file(file)
    }
}

impl Room for ProbeRoom {
    fn read(&mut self, mail: Mail) {
        if let Mail::Message(_, PageMessage::Match(request)) = mail {
            let effects = self.workshop.handle(request);
            self.carry_out(effects);
        }
    }

    fn beat(&mut self, deadline: Instant) {
        for (file, contents) in self.watcher.settled_files(&self.workshop, &self.workshop.watched_files()) {
            self.tell_workshop(Event::FileSeen(file, contents));
        }
        let effects = self.workshop.advance(&mut self.cores.budget_until(deadline));
        self.carry_out(effects);
    }
}
