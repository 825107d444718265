//! Lets work that has released the GIL answer Ctrl-C.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Taking the GIL more often would slow down both this thread and the others.
const PATIENCE: Duration = Duration::from_millis(50);

pub struct Interrupt(Instant);

impl Interrupt {
    pub fn new() -> Self {
        Self(Instant::now())
    }

    pub fn check(&mut self) -> PyResult<()> {
        if self.0.elapsed() < PATIENCE {
            return Ok(());
        }
        self.0 = Instant::now();
        Python::attach(|python| python.check_signals())
    }
}

/// A writer that fails on Ctrl-C. Its error turns back into the `KeyboardInterrupt`.
pub struct Interruptible<'a>(pub &'a mut dyn Write, pub Interrupt);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
