//! Serves the page, for any list of games. The server simulates, and the page only draws and takes input.
//!
//! Each page is in a room, which is a thread. A private room drives a [`Workshop`](hivestate_workshop::Workshop).
//! A shared room has several players and no workshop.
//!
//! A game in another engine needs only [`inspect`], which serves the workshop on that game's probe.

mod assets;
mod connection;
mod files;
mod guard;
mod lan;
mod probing;
mod protocol;
mod rooms;
mod secrets;
mod sharing;
mod throttle;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use hivestate_sim::InputError;
use hivestate_workshop::Catalog;
use tokio::sync::Semaphore;

use files::HostFiles;
pub use files::LaunchFiles;
use probing::Probed;
pub use probing::inspect;
use rooms::Directory;
use sharing::Resources;

const MOST_PAGES: usize = 256;

/// A server that has its port, and is ready to run.
#[doc(hidden)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    is_open_to_lan: bool,
    gate: Gate,
}

/// What all connections share.
#[derive(Clone)]
struct Gate {
    served: Served,
    free_places: Arc<Semaphore>,
    /// A page that shows this may read and write the files on the command line, or steer a probe's game. With
    /// neither, there is none.
    token: Option<Arc<str>>,
}

#[derive(Clone)]
enum Served {
    Games(ServerState),
    Probe(Arc<Probed>),
}

/// What the rooms of our own games share.
#[derive(Clone)]
struct ServerState {
    catalog: Arc<Catalog>,
    files: Arc<HostFiles>,
    directory: Arc<Directory>,
    resources: Resources,
}

impl Server {
    /// The port that is tried first, unless another is asked for.
    pub const DEFAULT_PORT: u16 = 7447;

    /// Listens on loopback, unless it is open to the local network.
    /// A port that was asked for must be had; the default one gives way to any other.
    pub fn bind(
        catalog: Catalog,
        files: Box<dyn LaunchFiles>,
        asked_port: Option<u16>,
        is_open_to_lan: bool,
    ) -> Result<Self, InputError> {
        Self::bind_for(asked_port, is_open_to_lan, catalog.has_files(), |port| {
            let public_address = if is_open_to_lan { lan::addresses(port).into_iter().next() } else { None };
            Served::Games(ServerState::new(catalog, files, public_address))
        })
    }

    /// `served` is given the port.
    fn bind_for(
        asked_port: Option<u16>,
        is_open_to_lan: bool,
        needs_token: bool,
        served: impl FnOnce(u16) -> Served,
    ) -> Result<Self, InputError> {
        let (listener, address) = listen(asked_port, is_open_to_lan).map_err(|error| {
            let port = asked_port.unwrap_or(Self::DEFAULT_PORT);
            InputError::new(format!(
                "cannot listen on port {port}: {error}; pick another with --port, or any with --port 0"
            ))
        })?;
        let gate = Gate {
            served: served(address.port()),
            free_places: Arc::new(Semaphore::new(MOST_PAGES)),
            token: if needs_token { Some(secrets::key().map_err(InputError::new)?.into()) } else { None },
        };
        Ok(Self { listener, address, is_open_to_lan, gate })
    }

    /// The port that it listens on.
    pub fn port(&self) -> u16 {
        self.address.port()
    }

    /// The address to open on this machine. It has the owner's token in it, if there is one.
    pub fn address(&self) -> String {
        let fragment = match &self.gate.token {
            Some(token) => format!("#host={token}"),
            None => String::new(),
        };
        format!("http://{}:{}/{fragment}", Ipv4Addr::LOCALHOST, self.port())
    }

    /// What to tell those on the local network: a QR code, and the addresses.
    pub fn invitation(&self) -> String {
        lan::invitation(self.port())
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        tokio::runtime::Runtime::new()?.block_on(self.serve())
    }

    async fn serve(self) -> io::Result<()> {
        let routes = Router::new()
            .route("/socket", get(connection::accept))
            .fallback(get(assets::serve))
            .layer(middleware::from_fn_with_state(self.is_open_to_lan, guard::only_our_page))
            .with_state(self.gate);
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        // Frames are small and late ones are useless, so they are not gathered into packets.
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        axum::serve(listener, routes).await
    }
}

impl ServerState {
    fn new(catalog: Catalog, files: Box<dyn LaunchFiles>, public_address: Option<String>) -> Self {
        Self {
            files: Arc::new(HostFiles::new(files, &catalog)),
            catalog: Arc::new(catalog),
            directory: Arc::new(Directory::new(public_address)),
            resources: Resources::default(),
        }
    }
}

/// Windows gives the second for a port that the system has set aside, as it does for virtual machines.
const PORT_IS_TAKEN: [ErrorKind; 2] = [ErrorKind::AddrInUse, ErrorKind::PermissionDenied];

fn listen(asked_port: Option<u16>, is_open_to_lan: bool) -> io::Result<(TcpListener, SocketAddr)> {
    let interface = if is_open_to_lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let listener = match TcpListener::bind((interface, asked_port.unwrap_or(Server::DEFAULT_PORT))) {
        Err(error) if asked_port.is_none() && PORT_IS_TAKEN.contains(&error.kind()) => {
            TcpListener::bind((interface, 0))?
        }
        bound => bound?,
    };
    let address = listener.local_addr()?;
    Ok((listener, address))
}
