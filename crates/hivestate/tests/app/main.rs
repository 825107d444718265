//! The binary, tested as a process.

mod check;
mod diagnose;
mod levels;
mod mistakes;
mod program;
mod replay;
mod run;
mod scenarios;
#[cfg(feature = "page")]
mod server;
mod trace;
mod tutorial;
