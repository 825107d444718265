//! The binary, tested as a process.

mod mistakes;
mod program;
mod run;
#[cfg(feature = "page")]
mod server;
mod trace;
