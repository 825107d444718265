//! Writes a file so that a failure half way leaves an existing one as it was.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use hivestate_arena::files::{self, replace};
use hivestate_sim::InputError;

use crate::failure::Failure;
use crate::pipe::{MayClose, forgive_closing};

/// If the file is a pipe and its reader leaves, the command goes on to its other files and its verdict.
pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), InputError> {
    let written = replace(path, |out| contents(&mut MayClose(out)));
    forgive_closing(written, ()).map_err(|error| cannot_write(path, &error))
}

/// The same for a command that has nothing else to write, and so ends as soon as a pipe's reader leaves.
pub fn stream(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    replace(path, contents).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::ReaderLeft,
        _ => cannot_write(path, &error).into(),
    })
}

/// Takes what came of [`write`] for each of a command's files, and names all that failed.
pub fn all_written(outcomes: Vec<Result<(), InputError>>) -> Result<(), Failure> {
    Ok(files::all_written(outcomes, "put that right or choose another name, and run it again")?)
}

fn cannot_write(path: &Path, error: &io::Error) -> InputError {
    InputError::new(format!("cannot write {}: {error}", path.display())).in_file(&path.to_string_lossy())
}
