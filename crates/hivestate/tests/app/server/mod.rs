//! The server, over real sockets.

mod alone;
mod budget;
mod client;
mod dropped;
mod fair_play;
#[cfg(target_os = "linux")]
mod lan;
mod limits;
mod one_brain;
mod probes;
mod recordings;
mod rooms;
mod sharing;
mod stalls;
mod workshop;

pub use workshop::open_page;
