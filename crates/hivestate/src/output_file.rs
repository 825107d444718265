//! Writes a file so that a failure half way leaves an existing one as it was.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use hivestate_arena::files::replace;

use crate::failure::Failure;

pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    replace(path, contents).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::ReaderLeft,
        _ => Failure::new(format!("cannot write {}: {error}", path.display())),
    })
}
