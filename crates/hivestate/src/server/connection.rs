//! One page's WebSocket. The page is always in one room: its own, or a shared one.

use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::http::Uri;
use axum::response::Response;
use hivestate_brain::limits;
use tokio::time::MissedTickBehavior;

use super::packer::Packer;
use super::protocol::{Notice, Request};
use super::room::{Arrival, Room, Visit};
use super::throttle::Throttle;
use super::upload::{Unopened, Upload};
use super::workshop_protocol::{WorkshopNotice, WorkshopRequest};
use super::{MOST_PAGES, Shared, editing};

const LONGEST_REQUEST: usize = 16 << 10;
/// For the workshop's requests, which have a brain in them, and for an upload's names and pieces.
const LONGEST_MESSAGE: usize = 2 * limits::SOURCE_BYTES + LONGEST_REQUEST;
/// It is zeroed for each read, and most messages are a few keys.
const READ_BUFFER: usize = 4 << 10;
/// Well above a key for each tick and a moving thumb. A page that sends more is cut off.
const REQUESTS_A_SECOND: f32 = 300.0;
const REQUESTS_AT_ONCE: f32 = 600.0;
/// Buffers on the way would hold seconds of stale snapshots for a slow page. Past this many, they merge in the outbox.
const MOST_UNSEEN: u32 = 24;
/// The browser answers a WebSocket's own pings also for a hidden tab, whose timers it slows down or stops.
const PING_INTERVAL: Duration = Duration::from_secs(1);

pub async fn accept(State(shared): State<Shared>, uri: Uri, upgrade: WebSocketUpgrade) -> Response {
    let is_owner = shared.token.is_none()
        || uri.query().and_then(|it| it.strip_prefix("token=")) == shared.token.as_deref();
    let upgrade = upgrade.max_message_size(LONGEST_MESSAGE).max_frame_size(LONGEST_MESSAGE);
    upgrade.read_buffer_size(READ_BUFFER).on_upgrade(move |socket| async move {
        let mut wire = Wire { socket, packer: Packer::default(), sent: 0 };
        if let Err(message) = serve(&mut wire, &shared, is_owner).await {
            _ = wire.send(&Notice::Trouble { message }).await;
        }
    })
}

struct Wire {
    socket: WebSocket,
    packer: Packer,
    /// How many notices have gone out.
    sent: u32,
}

impl Wire {
    async fn send(&mut self, notice: &Notice) -> Result<(), String> {
        let bytes = self.packer.pack(notice).map_err(|error| error.to_string())?;
        self.sent = self.sent.wrapping_add(1);
        self.socket.send(Message::Binary(bytes.into())).await.map_err(|error| error.to_string())
    }

    async fn ping(&mut self) -> Result<(), String> {
        self.socket.send(Message::Ping(Default::default())).await.map_err(|error| error.to_string())
    }
}

struct Page<'a> {
    shared: &'a Shared,
    is_owner: bool,
    visit: Visit,
    throttle: Throttle,
    upload: Option<Upload>,
    seen: u32,
    awaits_pong: bool,
}

/// An error is the last thing that the page is told.
async fn serve(wire: &mut Wire, shared: &Shared, is_owner: bool) -> Result<(), String> {
    let full = |_| format!("The server is full: it serves {MOST_PAGES} pages at once. Try again later.");
    let _place = shared.free_places.try_acquire().map_err(full)?;
    let mut page = Page {
        shared,
        is_owner,
        visit: own_room(shared, is_owner).await?,
        throttle: Throttle::new(REQUESTS_A_SECOND, REQUESTS_AT_ONCE),
        upload: None,
        seen: 0,
        awaits_pong: false,
    };
    let mut pings = tokio::time::interval_at(tokio::time::Instant::now() + PING_INTERVAL, PING_INTERVAL);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    wire.send(&shared.catalog.welcome(is_owner)).await?;
    loop {
        // It passes the outbox, so that neither a busy room nor a slow page looks like a stalled network.
        if std::mem::take(&mut page.awaits_pong) {
            wire.send(&Notice::Pong).await?;
        }
        let outbox = page.visit.outbox.clone();
        tokio::select! {
            notice = outbox.next(), if wire.sent.wrapping_sub(page.seen) < MOST_UNSEEN => wire.send(&notice).await?,
            _ = pings.tick() => wire.ping().await?,
            received = wire.socket.recv() => match received {
                None | Some(Ok(Message::Close(_))) => return Ok(()),
                Some(Err(error)) => return Err(format!("The server cannot read what the page sent: {error}.")),
                Some(Ok(message)) => page.receive(message).await?,
            },
            () = page.visit.ended() => return Err("The room has closed, or your place in it was taken up in another tab.".into()),
        }
    }
}

impl Page<'_> {
    async fn receive(&mut self, message: Message) -> Result<(), String> {
        let size = if let Message::Text(text) = &message { text.len() } else { 0 };
        if !(0..=size / LONGEST_REQUEST).all(|_| self.throttle.allows_late()) {
            return Err(format!("The page sent more than {REQUESTS_A_SECOND} messages a second."));
        }
        match message {
            Message::Text(text) => match serde_json::from_str(&text) {
                Ok(request @ (Request::Workshop { .. } | Request::Upload { .. })) => {
                    self.route(request).await
                }
                Ok(request) if size <= LONGEST_REQUEST => self.route(request).await,
                Ok(_) => Err(format!("The page sent a message of over {} kB.", LONGEST_REQUEST >> 10)),
                Err(error) => Err(format!("The server did not understand the page: {error}.")),
            },
            Message::Binary(piece) => self.take_piece(&piece),
            Message::Pong(_) => {
                self.visit.ask(Request::Ping);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Changes of room, and slow work that needs no room, are done here. The room handles the rest.
    async fn route(&mut self, request: Request) -> Result<(), String> {
        let (shared, is_owner) = (self.shared, self.is_owner);
        match request {
            Request::Seen { notices } => self.seen = notices,
            Request::Ping => {
                self.awaits_pong = true;
                self.visit.ask(Request::Ping);
            }
            Request::Upload { files, purpose, answers } => {
                self.upload = Some(Upload::new(files, purpose, answers)?);
            }
            Request::Workshop { request: WorkshopRequest::Check { game, text, number } } => {
                let vocabulary =
                    hivestate_games::find(&game).map_err(|error| error.to_string())?.vocabulary();
                let findings = tokio::task::block_in_place(|| editing::check(&vocabulary, &text));
                self.visit
                    .outbox
                    .post(Notice::Workshop { notice: WorkshopNotice::Checked { number, findings } });
            }
            Request::Leave => {
                self.visit.ask(Request::Leave);
                self.visit = own_room(shared, is_owner).await?;
            }
            Request::Host { choices, name } => match Room::open_shared(shared, choices, is_owner) {
                Ok(door) => {
                    self.move_to(door.enter(Arrival { name, is_owner, ..Arrival::default() }).await);
                }
                Err(message) => self.move_to(Err(message)),
            },
            Request::Join { code, name, key, insists, spectate } => {
                let arrival =
                    Arrival { name, key, insists, spectates: spectate, is_owner, ..Arrival::default() };
                match shared.directory.find(&code) {
                    Some(door) => self.move_to(door.enter(arrival).await),
                    None => self.move_to(Err("There is no room with that code. It may have closed.".into())),
                }
            }
            request => self.visit.ask(request),
        }
        Ok(())
    }

    fn move_to(&mut self, visit: Result<Visit, String>) {
        match visit {
            Ok(visit) => self.visit = visit,
            Err(message) => self.visit.outbox.post(Notice::TurnedAway { message }),
        }
    }

    fn take_piece(&mut self, piece: &[u8]) -> Result<(), String> {
        let is_last =
            self.upload.as_mut().ok_or("The server did not expect a file from the page.")?.add(piece);
        let Some(upload) = self.upload.take_if(|_| is_last) else { return Ok(()) };
        match tokio::task::block_in_place(|| upload.finish()) {
            Ok(dropped) => self.visit.show(dropped),
            Err(Unopened::Question(question)) => self.visit.outbox.post(Notice::Question { question }),
            Err(Unopened::Mistake(error)) => {
                self.visit.outbox.post(Notice::Trouble { message: error.to_string() });
            }
        }
        Ok(())
    }
}

async fn own_room(shared: &Shared, is_owner: bool) -> Result<Visit, String> {
    Room::open_private(shared)?.enter(Arrival { is_owner, ..Arrival::default() }).await
}
