//! A capture-the-flag mind written in Rust. This program takes every command of `hivestate`, and knows the mind by name:
//!
//! ```sh
//! cargo run --release -p rust-mind -- play --red sprinter
//! cargo run --release -p rust-mind -- compare sprinter classic
//! ```

mod sprinter;

use std::process::ExitCode;

use hivestate::sim::{GameEntry, PerAgent};
use hivestate_games::ctf::Ctf;
use sprinter::Sprinter;

fn main() -> ExitCode {
    let about = "Runs for the flag, and swings at whoever it passes.";
    let ctf = GameEntry::of::<Ctf>().with_mind("sprinter", about, || PerAgent::new(Sprinter::default()));
    hivestate::main(&[ctf])
}
