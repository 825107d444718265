//! The way from a connection's task into a room's thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use hivestate_workshop::{Choices, Dropped, Request};
use tokio::sync::oneshot;

use crate::connection::Outbox;

const CLOSED: &str = "That room has closed.";

pub(super) type VisitId = u64;

/// Somebody who wants to come into a shared room.
#[derive(Default)]
pub struct Arrival {
    pub name: String,
    /// That of an earlier visit, whose place is wanted back.
    pub key: Option<String>,
    /// Whether it wants that place even if another page still has it.
    pub insists: bool,
    /// Whether it has the token for the files on the command line.
    pub is_owner: bool,
    pub spectates: bool,
}

/// What a page says to its room.
pub enum PageMessage {
    Match(Request),
    Dropped(Dropped),
    Propose(Choices),
    Sit,
    Chat(String),
    StillHere,
    /// It is leaving, and wants no place kept.
    Goodbye,
    /// Its connection has closed. It may only be reloading.
    HangUp,
}

pub(super) enum Mail {
    Arrive { arrival: Arrival, page: PageLink, answer: oneshot::Sender<Result<(), String>> },
    Message(VisitId, PageMessage),
}

/// The way into a room. Connections are throttled, which bounds what can pile up behind it.
#[derive(Clone)]
pub struct Entrance {
    mail: Sender<Mail>,
}

/// A page's stay in a room. Dropping it leaves.
pub struct Visit {
    /// Each visit has one of its own, so that nothing from the last room follows the page.
    pub outbox: Arc<Outbox>,
    id: VisitId,
    entrance: Entrance,
    link_dropped: oneshot::Receiver<()>,
}

/// The room's end of a visit. Dropping it ends the visit.
pub(super) struct PageLink {
    pub id: VisitId,
    pub outbox: Arc<Outbox>,
    _alive: oneshot::Sender<()>,
}

impl Entrance {
    /// With the room's end, at which the mail arrives.
    pub(super) fn new() -> (Self, Receiver<Mail>) {
        let (mail, mailbox) = channel();
        (Self { mail }, mailbox)
    }

    /// Asks the room to let a page in.
    pub async fn enter(self, arrival: Arrival) -> Result<Visit, String> {
        let (visit, page) = self.new_visit();
        let (answer, answered) = oneshot::channel();
        visit.entrance.mail.send(Mail::Arrive { arrival, page, answer }).map_err(|_| CLOSED)?;
        match answered.await {
            Ok(Ok(())) => Ok(visit),
            Ok(Err(refusal)) => Err(refusal),
            Err(_) => Err(CLOSED.into()),
        }
    }

    pub(super) fn new_visit(self) -> (Visit, PageLink) {
        static VISITS: AtomicU64 = AtomicU64::new(0);
        let id = VISITS.fetch_add(1, Ordering::Relaxed);
        let outbox = Arc::new(Outbox::default());
        let (alive, link_dropped) = oneshot::channel();
        let page = PageLink { id, outbox: outbox.clone(), _alive: alive };
        (Visit { outbox, id, entrance: self, link_dropped }, page)
    }
}

impl Visit {
    /// If the room has closed, [`ended`](Self::ended) says so.
    pub fn send(&self, message: PageMessage) {
        _ = self.entrance.mail.send(Mail::Message(self.id, message));
    }

    /// Waits until the room lets go of this visit, as it also does by panicking.
    pub async fn ended(&mut self) {
        _ = (&mut self.link_dropped).await;
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.send(PageMessage::HangUp);
    }
}
