//! The server. It simulates, and the page only draws and takes input.

mod assets;
mod catalog;
mod connection;
mod directory;
mod editing;
mod guard;
mod lan;
mod outbox;
mod packer;
mod protocol;
mod room;
mod sharing;
mod throttle;
mod upload;
mod workshop_protocol;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use tokio::sync::Semaphore;

use crate::failure::{Failure, remark};
pub use catalog::Catalog;
use directory::Directory;
use sharing::Resources;

const DEFAULT_PORT: u16 = 7447;
const MOST_PAGES: usize = 256;

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    catalog: Catalog,
    is_open_to_lan: bool,
    token: Option<Arc<str>>,
}

#[derive(Clone)]
struct Shared {
    catalog: Arc<Catalog>,
    directory: Arc<Directory>,
    resources: Resources,
    free_places: Arc<Semaphore>,
    /// A page that shows this may read and write the files on the command line. With no files, there is none.
    token: Option<Arc<str>>,
}

impl Server {
    /// Listens on loopback, unless it is open to the local network.
    /// A port that was asked for must be had; the default one gives way to any other.
    pub fn bind(catalog: Catalog, asked: Option<u16>, is_open_to_lan: bool) -> Result<Self, Failure> {
        let port = asked.unwrap_or(DEFAULT_PORT);
        let listen = |port| {
            TcpListener::bind((
                if is_open_to_lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST },
                port,
            ))
        };
        let listener = match listen(port) {
            Err(error) if asked.is_none() && error.kind() == ErrorKind::AddrInUse => {
                remark(format!("Port {port} is busy, so another is used."));
                listen(0)
            }
            result => result,
        };
        let token =
            catalog.has_files().then(directory::key).transpose().map_err(Failure::new)?.map(Into::into);
        let bound = listener.and_then(|listener| {
            Ok(Self { address: listener.local_addr()?, listener, catalog, is_open_to_lan, token })
        });
        bound.map_err(|error| {
            Failure::new(format!(
                "cannot listen on port {port}: {error}; pick another with --port, or any with --port 0"
            ))
        })
    }

    /// The address to open on this machine.
    pub fn address(&self) -> String {
        let token = self.token.as_ref().map(|token| format!("#host={token}"));
        format!("http://{}:{}/{}", Ipv4Addr::LOCALHOST, self.address.port(), token.unwrap_or_default())
    }

    /// What to tell those on the local network.
    pub fn invitation(&self) -> String {
        lan::invitation(self.address.port())
    }

    /// Serves until the process ends.
    pub fn run(self) -> Result<(), Failure> {
        let served = tokio::runtime::Runtime::new().and_then(|runtime| runtime.block_on(self.serve()));
        served.map_err(|error| Failure::new(format!("the server stopped: {error}")))
    }

    async fn serve(self) -> io::Result<()> {
        let public_address =
            self.is_open_to_lan.then(|| lan::addresses(self.address.port()).into_iter().next()).flatten();
        let shared = Shared {
            catalog: Arc::new(self.catalog),
            directory: Arc::new(Directory::new(public_address)),
            resources: Resources::default(),
            free_places: Arc::new(Semaphore::new(MOST_PAGES)),
            token: self.token,
        };
        let routes = Router::new()
            .route("/socket", get(connection::accept))
            .fallback(get(assets::serve))
            .layer(middleware::from_fn_with_state(self.is_open_to_lan, guard::only_our_page))
            .with_state(shared);
        self.listener.set_nonblocking(true)?;
        // Frames are small and late ones are useless, so they are not gathered into packets.
        let listener =
            tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
        axum::serve(listener, routes).await
    }
}
