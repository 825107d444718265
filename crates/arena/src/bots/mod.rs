//! Bots as processes.

mod clock;
mod log;
mod process;
mod program;
mod python;
mod runtime;
#[cfg_attr(
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")
    )),
    path = "no_sandbox.rs"
)]
mod sandbox;
pub(crate) mod submission;
mod tree;
mod warden;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hivestate_sim::{GameEntry, InputError, Source};
use serde::{Deserialize, Serialize};

use program::{Program, is_script};
pub use python::python_starter;
use sandbox::Sandbox;
use submission::Submission;

/// What bots are held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct BotOptions {
    /// With none, a bot is awaited for ever, as one in a debugger must be.
    pub limits: Option<TimeLimits>,
    /// With this, bots run in a sandbox and may use so many MiB of memory.
    pub sandbox: Option<u32>,
}

/// The time that a bot may take, by the wall clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct TimeLimits {
    /// From its launch until it is ready.
    pub start: Duration,
    /// For each think.
    pub think: Duration,
    /// For all that its thinks take beyond that, in one match.
    pub bank: Duration,
}

impl Default for BotOptions {
    fn default() -> Self {
        Self { limits: Some(TimeLimits::default()), sandbox: None }
    }
}

impl Default for TimeLimits {
    fn default() -> Self {
        Self {
            start: Duration::from_secs(10),
            think: Duration::from_millis(30),
            bank: Duration::from_secs(5),
        }
    }
}

impl BotOptions {
    /// Refuses a sandbox that cannot be had here.
    pub fn check(&self) -> Result<(), InputError> {
        if self.sandbox.is_some()
            && let Err(cause) = Sandbox::get()
        {
            return Err(InputError::new(format!("the sandbox cannot be had, so nothing is run: {cause}")));
        }
        Ok(())
    }
}

/// A built-in name, a brain file, a `.py`, `.js` or `.mjs` file, a folder with one of those, or `exec:COMMAND`.
pub fn read_mind(game: &GameEntry, name: &Path, options: &BotOptions) -> Result<Source, InputError> {
    let text = name.to_string_lossy();
    let program = match text.strip_prefix("exec:") {
        Some(line) => Program::from_line(line, *options),
        None if is_script(name) => Program::from_file(name, *options),
        None if name.is_dir() && game.info.brains.iter().all(|brain| brain.name != text) => {
            let submission = Submission::read(game, name, &text, *options)
                .map_err(|cause| InputError::new(format!("cannot load {text}: {cause}")))?;
            submission.check_machine()?;
            return Ok(submission.source());
        }
        None => return game.brain(name),
    };
    options.check()?;
    let program = program.map_err(|cause| InputError::new(format!("cannot run {text}: {cause}")))?;
    Ok(Source::bot(&text, Some(Arc::new(program))))
}
