//! The host of the site's workshop: it reads the page's messages, carries out the effects, and queues the notices.

use std::sync::Arc;

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_games::GAMES;
use hivestate_workshop::{
    Backlog, Budget, Catalog, Effect, Event, Launch, MOST_UNSEEN, Notice as MatchNotice, Upload, Workshop,
};

use crate::memory::BrowserMemory;
use crate::protocol::{HostRequest, Notice, RoomNotice};

const NO_ROOMS: &str = "Shared rooms need the Hivestate program. This site plays only in your own browser.";

/// One page's workshop, with the built-in games. JSON goes in, and MessagePack comes out, as on the server's socket.
pub struct Host {
    catalog: Arc<Catalog>,
    workshop: Workshop,
    upload: Option<Upload>,
    backlog: Backlog<Notice>,
    /// How many notices have gone out.
    sent: u32,
    /// How many of those the page has dealt with.
    seen: u32,
}

impl Host {
    /// `entropy` is any random number, from which new seeds are drawn.
    pub fn new(entropy: u64) -> Self {
        let mut launch = Launch::default();
        launch.work_budget = Some(THINK_BUDGET);
        let catalog = Arc::new(Catalog::new("hivestate", GAMES, launch).expect("there are built-in games"));
        let mut workshop = Workshop::new(catalog.clone(), true, entropy);
        workshop.limit_memory(Box::new(BrowserMemory));
        let mut backlog = Backlog::default();
        backlog.push(Notice::Match(Box::new(catalog.welcome(true))));
        backlog.push(Notice::Room(RoomNotice::Room { room: () }));
        Self { catalog, workshop, upload: None, backlog, sent: 0, seen: 0 }
    }

    /// Takes a request of the page.
    pub fn read_text(&mut self, text: &str) {
        if let Err(error) = self.route(text) {
            self.notify(MatchNotice::trouble(format!("The engine did not understand the page: {error}.")));
        }
    }

    /// Takes a piece of the files that the page has announced.
    pub fn read_bytes(&mut self, piece: &[u8]) {
        // The pieces of an upload that was refused still come.
        let Some(mut upload) = self.upload.take() else { return };
        let is_last = upload.add(piece);
        if !is_last {
            self.upload = Some(upload);
            return;
        }
        match upload.open(&self.catalog) {
            Ok(dropped) => {
                let effects = self.workshop.receive(Event::Dropped(dropped));
                self.carry_out(effects);
            }
            Err(notice) => self.notify(*notice),
        }
    }

    /// Plays and shows what is due. It is to be called 30 times a second.
    pub fn beat(&mut self, budget: &mut dyn Budget) {
        let effects = self.workshop.advance(budget);
        self.carry_out(effects);
    }

    /// The next message for the page. There is none while the page is behind.
    pub fn next_notice(&mut self) -> Option<Vec<u8>> {
        if self.sent.wrapping_sub(self.seen) >= MOST_UNSEEN {
            return None;
        }
        let notice = self.backlog.pop()?;
        self.sent = self.sent.wrapping_add(1);
        Some(rmp_serde::to_vec_named(&notice).expect("a notice is plain data"))
    }

    fn route(&mut self, text: &str) -> serde_json::Result<()> {
        match serde_json::from_str(text)? {
            HostRequest::Upload { files, purpose, answers } => match Upload::new(files, purpose, answers) {
                Ok(upload) => self.upload = Some(upload),
                Err(refusal) => self.notify(MatchNotice::trouble(refusal)),
            },
            HostRequest::Seen { notices } => self.seen = notices,
            HostRequest::Join => {
                self.backlog.push(Notice::Room(RoomNotice::TurnedAway { message: NO_ROOMS }));
            }
            HostRequest::Other => {
                let effects = self.workshop.handle(serde_json::from_str(text)?);
                self.carry_out(effects);
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Notify(notice) => self.notify(notice),
                // There is no other thread to do it on, so the match waits meanwhile.
                Effect::Record(job) => {
                    for notice in job.run() {
                        self.notify(notice);
                    }
                }
                // The others are about the host's files, and it was launched with none.
                _ => self.notify(MatchNotice::remark("That needs the Hivestate program.")),
            }
        }
    }

    fn notify(&mut self, notice: MatchNotice) {
        self.backlog.push(Notice::Match(Box::new(notice)));
    }
}

#[cfg(test)]
mod tests;
