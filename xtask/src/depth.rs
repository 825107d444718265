//! `cargo xtask depth`: builds the program in `depth/`, and hands it the arguments.

use std::process::Command;

use crate::{Outcome, shell};

/// With the app named too, the libraries have the features of its build, and are not compiled again.
const BUILD: &str =
    "cargo build --locked --release --package hivestate --package hivestate-depth --bin depth";

pub fn run(arguments: &[&str]) -> Outcome {
    let program = shell::build_binary("depth", BUILD)?;
    // It stays in the caller's folder, since the arguments may name files.
    shell::finish("depth", Command::new(program).args(arguments))
}
