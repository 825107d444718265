//! The binary, tested as a process.

mod bots;
mod check;
mod compare;
mod diagnose;
#[cfg(target_os = "linux")]
mod disk;
mod levels;
mod mistakes;
mod program;
mod replay;
mod run;
mod scenarios;
#[cfg(feature = "page")]
mod server;
mod tournament;
mod trace;
mod tutorial;
