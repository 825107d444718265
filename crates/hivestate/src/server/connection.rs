//! One page's WebSocket.

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use tokio::sync::oneshot;

use super::outbox::Outbox;
use super::protocol::{Notice, Request};
use super::room::Room;
use super::{MOST_ROOMS, Shared};

const LONGEST_REQUEST: usize = 16 << 10;
/// A page with more requests waiting than this is flooding its room, and is cut off.
const MOST_WAITING: usize = 1024;

pub async fn accept(State(shared): State<Shared>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(LONGEST_REQUEST).max_frame_size(LONGEST_REQUEST).on_upgrade(
        |mut socket| async move {
            if let Err(message) = host(&mut socket, shared).await {
                _ = send(&mut socket, &Notice::Trouble { message }).await;
            }
        },
    )
}

/// Gives the page a room for as long as it stays. An error is the last thing that the page is told.
async fn host(socket: &mut WebSocket, shared: Shared) -> Result<(), String> {
    let full =
        |_| format!("The server is full: it serves {MOST_ROOMS} pages at once. Close one and try again.");
    let permit = shared.free_rooms.try_acquire_owned().map_err(full)?;
    let (requests, inbox) = sync_channel(MOST_WAITING);
    let outbox = Arc::new(Outbox::default());
    outbox.post(shared.catalog.welcome());
    let room = Room::new(shared.catalog, outbox.clone());
    // Dropped with the room's thread, also if that panics.
    let (running, mut stopped) = oneshot::channel::<()>();
    let spawned = std::thread::Builder::new().name("room".into()).spawn(move || {
        let _held = (permit, running);
        room.run(&inbox);
    });
    spawned.map_err(|error| format!("The server cannot open a room: {error}."))?;
    loop {
        tokio::select! {
            notice = outbox.next() => send(socket, &notice).await?,
            received = socket.recv() => match received {
                Some(Ok(Message::Text(text))) => pass_on(&text, &requests)?,
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                _ => return Ok(()),
            },
            _ = &mut stopped => return Err("The match stopped because of a fault in Hivestate.".into()),
        }
    }
}

fn pass_on(text: &str, requests: &SyncSender<Request>) -> Result<(), String> {
    let request = serde_json::from_str(text)
        .map_err(|error| format!("The server did not understand the page: {error}."))?;
    requests.try_send(request).map_err(|_| "The page sent too much at once.".into())
}

async fn send(socket: &mut WebSocket, notice: &Notice) -> Result<(), String> {
    let bytes = rmp_serde::to_vec_named(notice).map_err(|error| error.to_string())?;
    socket.send(Message::Binary(bytes.into())).await.map_err(|error| error.to_string())
}
