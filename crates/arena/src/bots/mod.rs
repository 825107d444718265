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

use hivestate_sim::{GameEntry, InputError, Source};

use crate::BotOptions;
use crate::file_kinds::is_script;
use program::Program;
pub use python::python_starter;
use sandbox::Sandbox;
use submission::Submission;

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

/// The name of a built-in brain or a Rust mind, a brain file, a `.py`, `.js` or `.mjs` file, a folder with one of
/// those files, or `exec:COMMAND`.
pub fn read_mind(game: &GameEntry, name: &Path, options: &BotOptions) -> Result<Source, InputError> {
    game.mind(name, Path::new(""), |name| {
        let text = name.to_string_lossy();
        if let Some(line) = text.strip_prefix("exec:") {
            options.check()?;
            bot_from(&text, Program::from_line(line, *options)).map(Some)
        } else if is_script(name) || name.is_dir() {
            read_script_or_folder(game, name, options).map(Some)
        } else {
            Ok(None)
        }
    })
}

/// A folder is read as a tournament reads it, so it may also hold a brain.
pub(crate) fn read_script_or_folder(
    game: &GameEntry,
    path: &Path,
    options: &BotOptions,
) -> Result<Source, InputError> {
    let name = path.to_string_lossy();
    if is_script(path) {
        options.check()?;
        return bot_from(&name, Program::from_file(path, *options)).map_err(|error| error.in_file(&name));
    }
    let submission = Submission::read(game, path, &name, *options).map_err(|cause| cause.about(&name))?;
    submission.check_machine()?;
    Ok(submission.source())
}

fn bot_from(name: &str, program: Result<Program, String>) -> Result<Source, InputError> {
    let program = program.map_err(|cause| InputError::new(format!("cannot run {name}: {cause}")))?;
    Ok(Source::bot(name, Some(Arc::new(program))))
}
