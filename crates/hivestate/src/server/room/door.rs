//! The way from a connection's task into a room's thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;

use tokio::sync::oneshot;

use crate::server::outbox::Outbox;
use crate::server::protocol::Request;
use crate::server::upload::Dropped;

const CLOSED: &str = "That room has closed.";

pub(super) type VisitId = u64;

#[derive(Default)]
pub struct Arrival {
    pub name: String,
    pub key: Option<String>,
    pub insists: bool,
    /// It has the token for the files on the command line.
    pub is_owner: bool,
    pub spectates: bool,
    /// Each visit has one of its own, so that nothing from the last room follows the page.
    pub outbox: Arc<Outbox>,
}

/// The room's end of a visit. Dropping it ends the visit.
pub(super) struct Line {
    pub id: VisitId,
    pub outbox: Arc<Outbox>,
    _open: oneshot::Sender<()>,
}

pub(super) enum Mail {
    Arrive { arrival: Arrival, line: Line, answer: oneshot::Sender<Result<(), String>> },
    Ask(VisitId, Request),
    Show(VisitId, Dropped),
    Leave(VisitId),
}

/// Connections are throttled, which bounds what can pile up behind it.
#[derive(Clone)]
pub struct Door(pub(super) Sender<Mail>);

/// A page's stay in a room. Dropping it leaves.
pub struct Visit {
    pub outbox: Arc<Outbox>,
    id: VisitId,
    door: Door,
    open: oneshot::Receiver<()>,
}

impl Door {
    pub async fn enter(self, arrival: Arrival) -> Result<Visit, String> {
        static VISITS: AtomicU64 = AtomicU64::new(0);
        let (id, outbox) = (VISITS.fetch_add(1, Ordering::Relaxed), arrival.outbox.clone());
        let ((_open, open), (answer, answered)) = (oneshot::channel(), oneshot::channel());
        self.0
            .send(Mail::Arrive { arrival, line: Line { id, outbox: outbox.clone(), _open }, answer })
            .map_err(|_| CLOSED)?;
        answered.await.map_err(|_| CLOSED)??;
        Ok(Visit { outbox, id, door: self, open })
    }
}

impl Visit {
    pub fn ask(&self, request: Request) {
        _ = self.door.0.send(Mail::Ask(self.id, request));
    }

    pub fn show(&self, dropped: Dropped) {
        _ = self.door.0.send(Mail::Show(self.id, dropped));
    }

    /// Waits until the room lets go of this visit, as it also does by panicking.
    pub async fn ended(&mut self) {
        _ = (&mut self.open).await;
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        _ = self.door.0.send(Mail::Leave(self.id));
    }
}
