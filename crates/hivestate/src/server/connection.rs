//! One page's WebSocket. The page is always in one room: its own, or a shared one.

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;

use super::protocol::{Notice, Request};
use super::room::{Arrival, Room, Visit};
use super::throttle::Throttle;
use super::{MOST_PAGES, Shared};

const LONGEST_REQUEST: usize = 16 << 10;
/// Well above a key for each tick and a moving thumb. A page that sends more is cut off.
const REQUESTS_A_SECOND: f32 = 300.0;
const REQUESTS_AT_ONCE: f32 = 600.0;
/// Buffers on the way would hold seconds of stale snapshots for a slow page. Past this many, they merge in the outbox.
const MOST_UNSEEN: u32 = 24;

pub async fn accept(State(shared): State<Shared>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(LONGEST_REQUEST).max_frame_size(LONGEST_REQUEST).on_upgrade(
        |mut socket| async move {
            if let Err(message) = serve(&mut socket, &shared).await {
                _ = send(&mut socket, &Notice::Trouble { message }).await;
            }
        },
    )
}

/// An error is the last thing that the page is told.
async fn serve(socket: &mut WebSocket, shared: &Shared) -> Result<(), String> {
    let full = |_| format!("The server is full: it serves {MOST_PAGES} pages at once. Try again later.");
    let _place = shared.free_places.try_acquire().map_err(full)?;
    let mut throttle = Throttle::new(REQUESTS_A_SECOND, REQUESTS_AT_ONCE);
    let mut visit = own_room(shared).await?;
    send(socket, &shared.catalog.welcome()).await?;
    let (mut sent, mut seen) = (1_u32, 0);
    loop {
        let outbox = visit.outbox.clone();
        tokio::select! {
            notice = outbox.next(), if sent.wrapping_sub(seen) < MOST_UNSEEN => {
                send(socket, &notice).await?;
                sent = sent.wrapping_add(1);
            }
            received = socket.recv() => match received {
                _ if !throttle.allows() => return Err("The page sent too much at once.".into()),
                Some(Ok(Message::Text(text))) => match parse(&text)? {
                    Request::Seen { notices } => seen = notices,
                    request => route(request, &mut visit, shared).await,
                },
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                _ => return Ok(()),
            },
            () = visit.ended() => return Err("The room has closed, or your place in it was taken up in another tab.".into()),
        }
    }
}

fn parse(text: &str) -> Result<Request, String> {
    serde_json::from_str(text).map_err(|error| format!("The server did not understand the page: {error}."))
}

/// Requests to change rooms are handled here, and the rest by the room.
async fn route(request: Request, visit: &mut Visit, shared: &Shared) {
    let moved = match request {
        Request::Leave => own_room(shared).await,
        Request::Host { choices, name } => {
            match Room::open_shared(shared.catalog.clone(), &shared.directory, choices) {
                Ok(door) => door.enter(Arrival { name, ..Arrival::default() }).await,
                Err(message) => Err(message),
            }
        }
        Request::Join { code, name, key, insists, spectate } => match shared.directory.find(&code) {
            Some(door) => {
                door.enter(Arrival { name, key, insists, spectates: spectate, ..Arrival::default() }).await
            }
            None => Err("There is no room with that code. It may have closed.".into()),
        },
        request => return visit.ask(request),
    };
    match moved {
        Ok(new) => *visit = new,
        Err(message) => visit.outbox.post(Notice::Declined { message }),
    }
}

async fn own_room(shared: &Shared) -> Result<Visit, String> {
    Room::open_private(shared.catalog.clone())?.enter(Arrival::default()).await
}

async fn send(socket: &mut WebSocket, notice: &Notice) -> Result<(), String> {
    let bytes = rmp_serde::to_vec_named(notice).map_err(|error| error.to_string())?;
    socket.send(Message::Binary(bytes.into())).await.map_err(|error| error.to_string())
}
