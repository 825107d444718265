//! One page's WebSocket. The page is always in one room: its own, or a shared one.

mod outbox;
mod packer;

use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::http::Uri;
use axum::response::Response;
use hivestate_brain::limits;
use hivestate_workshop::{Choices, MOST_UNSEEN, Notice as MatchNotice, Request as MatchRequest, Upload};
use tokio::task::block_in_place;
use tokio::time::MissedTickBehavior;

use crate::protocol::{Notice, Request, ServerNotice, ServerRequest};
use crate::rooms::{Arrival, PageMessage, PrivateRoom, ProbeRoom, SharedRoom, Visit};
use crate::throttle::Throttle;
use crate::{Gate, MOST_PAGES, Served, ServerState};
pub use outbox::Outbox;
use packer::Packer;

const LONGEST_REQUEST: usize = 16 << 10;
/// For the editor's requests, which have a brain in them, and for an upload's names and pieces.
const LONGEST_MESSAGE: usize = 2 * limits::SOURCE_BYTES + LONGEST_REQUEST;
/// It is zeroed for each read, and most messages are a few keys.
const READ_BUFFER: usize = 4 << 10;
/// Well above a key for each tick and a moving thumb. A page that sends more is cut off.
const REQUESTS_A_SECOND: f32 = 300.0;
const REQUESTS_AT_ONCE: f32 = 600.0;
/// The browser answers a WebSocket's own pings also for a hidden tab, whose timers it slows down or stops.
const PING_INTERVAL: Duration = Duration::from_secs(1);

const NEEDS_THE_ADDRESS: &str =
    "Open the whole address that the game printed. It is another each time the game starts.";
const ONLY_A_PROBE: &str = "This page shows a probe, so it opens no files and no other matches.";

pub(crate) async fn accept(State(gate): State<Gate>, uri: Uri, upgrade: WebSocketUpgrade) -> Response {
    let shown_token = uri.query().and_then(|query| query.strip_prefix("token="));
    let is_owner = gate.token.is_none() || shown_token == gate.token.as_deref();
    let upgrade = upgrade.max_message_size(LONGEST_MESSAGE).max_frame_size(LONGEST_MESSAGE);
    upgrade.read_buffer_size(READ_BUFFER).on_upgrade(move |socket| async move {
        let mut wire = Wire { socket, packer: Packer::default(), sent: 0 };
        if let Err(message) = serve(&mut wire, &gate, is_owner).await {
            _ = wire.send(MatchNotice::trouble(message).into()).await;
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
    async fn send(&mut self, notice: Notice) -> Result<(), String> {
        let bytes = self.packer.pack(&notice).map_err(|error| error.to_string())?;
        self.sent = self.sent.wrapping_add(1);
        self.socket.send(Message::Binary(bytes.into())).await.map_err(|error| error.to_string())
    }

    async fn ping(&mut self) -> Result<(), String> {
        self.socket.send(Message::Ping(Default::default())).await.map_err(|error| error.to_string())
    }
}

struct Page<'a> {
    served: &'a Served,
    is_owner: bool,
    visit: Visit,
    throttle: Throttle,
    upload: Option<Upload>,
    /// How many notices it has dealt with.
    seen: u32,
    awaits_pong: bool,
}

/// An error is the last thing that the page is told.
async fn serve(wire: &mut Wire, gate: &Gate, is_owner: bool) -> Result<(), String> {
    let Ok(_place) = gate.free_places.try_acquire() else {
        return Err(format!("The server is full: it serves {MOST_PAGES} pages at once. Try again later."));
    };
    let (visit, welcome) = match &gate.served {
        Served::Games(server) => (PrivateRoom::open(server, is_owner)?, server.catalog.welcome(is_owner)),
        Served::Probe(probed) if is_owner => ProbeRoom::open(probed)?,
        Served::Probe(_) => return Err(NEEDS_THE_ADDRESS.into()),
    };
    let mut page = Page {
        served: &gate.served,
        is_owner,
        visit,
        throttle: Throttle::new(REQUESTS_A_SECOND, REQUESTS_AT_ONCE),
        upload: None,
        seen: 0,
        awaits_pong: false,
    };
    let mut pings = tokio::time::interval_at(tokio::time::Instant::now() + PING_INTERVAL, PING_INTERVAL);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    wire.send(welcome.into()).await?;
    loop {
        // It passes the outbox, so that neither a busy room nor a slow page looks like a stalled network.
        if page.awaits_pong {
            page.awaits_pong = false;
            wire.send(ServerNotice::Pong.into()).await?;
        }
        let outbox = page.visit.outbox.clone();
        let is_keeping_up = wire.sent.wrapping_sub(page.seen) < MOST_UNSEEN;
        tokio::select! {
            notice = outbox.next(), if is_keeping_up => wire.send(notice).await?,
            _ = pings.tick() => wire.ping().await?,
            received = wire.socket.recv() => match received {
                None | Some(Ok(Message::Close(_))) => return Ok(()),
                Some(Err(error)) => return Err(format!("The server cannot read what the page sent: {error}.")),
                Some(Ok(message)) => page.receive(message).await?,
            },
            () = page.visit.ended() => {
                return Err("The room has closed, or your place in it was taken up in another tab.".into());
            }
        }
    }
}

impl Page<'_> {
    fn games(&self) -> Result<&ServerState, String> {
        match self.served {
            Served::Games(server) => Ok(server),
            Served::Probe(_) => Err(ONLY_A_PROBE.into()),
        }
    }

    async fn receive(&mut self, message: Message) -> Result<(), String> {
        // A long text counts as several messages.
        let size = if let Message::Text(text) = &message { text.len() } else { 0 };
        for _ in 0..=size / LONGEST_REQUEST {
            if !self.throttle.allows_late() {
                return Err(format!("The page sent more than {REQUESTS_A_SECOND} messages a second."));
            }
        }
        match message {
            Message::Text(text) => match parse(&text)? {
                Request::Server(request) => self.route(request).await?,
                Request::Match(request) => self.ask_about_the_match(request),
            },
            Message::Binary(piece) => self.take_piece(&piece)?,
            Message::Pong(_) => self.visit.send(PageMessage::StillHere),
            Message::Ping(_) | Message::Close(_) => {}
        }
        Ok(())
    }

    /// Slow work that needs no match is done here, so that the room does not miss a beat.
    fn ask_about_the_match(&self, request: MatchRequest) {
        let is_from_a_tool = matches!(request, MatchRequest::Tool { .. });
        if is_from_a_tool
            && let Ok(server) = self.games()
            && let Some(answer) = block_in_place(|| server.catalog.answer(&request))
        {
            self.visit.outbox.post(answer);
        } else {
            self.visit.send(PageMessage::Match(request));
        }
    }

    /// Changes of room are done here. The room handles the rest.
    async fn route(&mut self, request: ServerRequest) -> Result<(), String> {
        match request {
            ServerRequest::Seen { notices } => self.seen = notices,
            ServerRequest::Ping => {
                self.awaits_pong = true;
                self.visit.send(PageMessage::StillHere);
            }
            ServerRequest::Upload { files, purpose, answers } => {
                self.upload = Some(Upload::new(files, purpose, answers)?);
            }
            ServerRequest::Host { choices, name } => {
                let visit = self.host(choices, name).await;
                self.move_to(visit);
            }
            ServerRequest::Join { code, name, key, insists, spectate } => {
                let arrival = Arrival { name, key, insists, spectates: spectate, is_owner: self.is_owner };
                let visit = self.join(&code, arrival).await;
                self.move_to(visit);
            }
            ServerRequest::Leave => {
                self.visit.send(PageMessage::Goodbye);
                self.visit = PrivateRoom::open(self.games()?, self.is_owner)?;
            }
            ServerRequest::Propose { choices } => self.visit.send(PageMessage::Propose(choices)),
            ServerRequest::Sit => self.visit.send(PageMessage::Sit),
            ServerRequest::Chat { text } => self.visit.send(PageMessage::Chat(text)),
            ServerRequest::Other => {}
        }
        Ok(())
    }

    async fn host(&self, choices: Choices, name: String) -> Result<Visit, String> {
        let entrance = block_in_place(|| SharedRoom::open(self.games()?, choices, self.is_owner))?;
        entrance.enter(Arrival { name, is_owner: self.is_owner, ..Arrival::default() }).await
    }

    async fn join(&self, code: &str, arrival: Arrival) -> Result<Visit, String> {
        let entrance = self.games()?.directory.find(code);
        entrance.ok_or("There is no room with that code. It may have closed.")?.enter(arrival).await
    }

    fn move_to(&mut self, visit: Result<Visit, String>) {
        match visit {
            Ok(visit) => self.visit = visit,
            Err(message) => self.visit.outbox.post(ServerNotice::TurnedAway { message }),
        }
    }

    fn take_piece(&mut self, piece: &[u8]) -> Result<(), String> {
        let mut upload = self.upload.take().ok_or("The server did not expect a file from the page.")?;
        let is_last = upload.add(piece);
        if !is_last {
            self.upload = Some(upload);
            return Ok(());
        }
        let Ok(server) = self.games() else {
            self.visit.outbox.post(MatchNotice::trouble(ONLY_A_PROBE));
            return Ok(());
        };
        match block_in_place(|| upload.open(&server.catalog)) {
            Ok(dropped) => self.visit.send(PageMessage::Dropped(dropped)),
            Err(notice) => self.visit.outbox.post(*notice),
        }
        Ok(())
    }
}

fn parse(text: &str) -> Result<Request, String> {
    let request =
        Request::parse(text).map_err(|error| format!("The server did not understand the page: {error}."))?;
    let may_be_long = matches!(
        request,
        Request::Match(MatchRequest::Tool { .. }) | Request::Server(ServerRequest::Upload { .. })
    );
    if text.len() > LONGEST_REQUEST && !may_be_long {
        return Err(format!("The page sent a message of over {} kB.", LONGEST_REQUEST >> 10));
    }
    Ok(request)
}
