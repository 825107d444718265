//! `hivestate completions`: a script for a shell to load.

use std::io::{self, Write};

use clap_complete::Shell;

use crate::cli;
use crate::failure::Failure;

pub fn completions(shell: Shell) -> Result<(), Failure> {
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli::grammar(), "hivestate", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
