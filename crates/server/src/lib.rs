//! Serves the page, for any list of games. The server simulates, and the page only draws and takes input.
//!
//! Each page is in a room, which is a thread. A private room drives a [`Workshop`](hivestate_workshop::Workshop).
//! A shared room has several players and no workshop.

mod assets;
mod connection;
mod files;
mod guard;
mod lan;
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
use rooms::Directory;
use sharing::Resources;

const MOST_PAGES: usize = 256;

/// A server that has its port, and is ready to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    is_open_to_lan: bool,
    state: ServerState,
}

/// What all connections and rooms share.
#[derive(Clone)]
struct ServerState {
    catalog: Arc<Catalog>,
    files: Arc<HostFiles>,
    directory: Arc<Directory>,
    resources: Resources,
    free_places: Arc<Semaphore>,
    /// A page that shows this may read and write the files on the command line. With no files, there is none.
    token: Option<Arc<str>>,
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
        let (listener, address) = listen(asked_port, is_open_to_lan).map_err(|error| {
            let port = asked_port.unwrap_or(Self::DEFAULT_PORT);
            InputError::new(format!(
                "cannot listen on port {port}: {error}; pick another with --port, or any with --port 0"
            ))
        })?;
        let public_address =
            if is_open_to_lan { lan::addresses(address.port()).into_iter().next() } else { None };
        let mut state = ServerState::new(catalog, files, public_address);
        if state.catalog.has_files() {
            state.token = Some(secrets::key().map_err(InputError::new)?.into());
        }
        Ok(Self { listener, address, is_open_to_lan, state })
    }

    /// The port that it listens on.
    pub fn port(&self) -> u16 {
        self.address.port()
    }

    /// The address to open on this machine. It has the owner's token in it, if there is one.
    pub fn address(&self) -> String {
        let fragment = match &self.state.token {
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
            .with_state(self.state);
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
            free_places: Arc::new(Semaphore::new(MOST_PAGES)),
            token: None,
        }
    }
}

fn listen(asked_port: Option<u16>, is_open_to_lan: bool) -> io::Result<(TcpListener, SocketAddr)> {
    let interface = if is_open_to_lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let listener = match TcpListener::bind((interface, asked_port.unwrap_or(Server::DEFAULT_PORT))) {
        Err(error) if asked_port.is_none() && error.kind() == ErrorKind::AddrInUse => {
            TcpListener::bind((interface, 0))?
        }
        bound => bound?,
    };
    let address = listener.local_addr()?;
    Ok((listener, address))
}
