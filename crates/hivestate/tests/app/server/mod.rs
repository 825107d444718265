//! The server, over real sockets.

mod alone;
mod client;
mod fair_play;
mod limits;
mod rooms;
mod workshop;

pub use workshop::open_page;
