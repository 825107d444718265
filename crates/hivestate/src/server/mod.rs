//! The server. It simulates, and the page only draws and takes input.

mod assets;
mod catalog;
mod connection;
mod guard;
mod outbox;
mod protocol;
mod room;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use tokio::sync::Semaphore;

use crate::failure::{Failure, remark};
pub use catalog::Catalog;

const DEFAULT_PORT: u16 = 7447;
/// Each open page has a room, and each room a thread.
const MOST_ROOMS: usize = 64;

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    catalog: Catalog,
}

#[derive(Clone)]
struct Shared {
    catalog: Arc<Catalog>,
    free_rooms: Arc<Semaphore>,
}

impl Server {
    /// Listens on loopback. A port that was asked for must be had; the default one gives way to any other.
    pub fn bind(catalog: Catalog, asked: Option<u16>) -> Result<Self, Failure> {
        let port = asked.unwrap_or(DEFAULT_PORT);
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match listen(port) {
            Err(error) if asked.is_none() && error.kind() == ErrorKind::AddrInUse => {
                remark(format!("Port {port} is busy, so another is used."));
                listen(0)
            }
            result => result,
        };
        let bound =
            listener.and_then(|listener| Ok(Self { address: listener.local_addr()?, listener, catalog }));
        bound.map_err(|error| {
            Failure::new(format!(
                "cannot listen on port {port}: {error}; pick another with --port, or any with --port 0"
            ))
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends.
    pub fn run(self) -> Result<(), Failure> {
        let served = tokio::runtime::Runtime::new().and_then(|runtime| runtime.block_on(self.serve()));
        served.map_err(|error| Failure::new(format!("the server stopped: {error}")))
    }

    async fn serve(self) -> io::Result<()> {
        let shared =
            Shared { catalog: Arc::new(self.catalog), free_rooms: Arc::new(Semaphore::new(MOST_ROOMS)) };
        let routes = Router::new()
            .route("/socket", get(connection::accept))
            .fallback(get(assets::serve))
            .layer(middleware::from_fn(guard::only_our_page))
            .with_state(shared);
        self.listener.set_nonblocking(true)?;
        // Frames are small and late ones are useless, so they are not gathered into packets.
        let listener =
            tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
        axum::serve(listener, routes).await
    }
}
