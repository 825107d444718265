//! Output whose reader may leave early, as `head` does, while the command still has a verdict to give or work to do.

use std::io::{self, ErrorKind, Write};

/// Drops what is written after the reader has left. Any other error is passed on.
pub struct MayClose<W>(pub W);

/// Standard output, for a command whose exit status must not depend on whether anybody reads it.
pub fn stdout() -> impl Write {
    MayClose(io::stdout())
}

impl<W: Write> Write for MayClose<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        forgive_closing(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        forgive_closing(self.0.flush(), ())
    }
}

/// Takes a closed pipe for a success with this result.
pub fn forgive_closing<T>(written: io::Result<T>, result: T) -> io::Result<T> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(result),
        other => other,
    }
}
