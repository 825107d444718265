//! How a probe is set up.

use std::path::PathBuf;

use crate::format::Header;

const DEFAULT_MEMORY: usize = 64 << 20;
const LEAST_MEMORY: usize = 1 << 20;

/// What [`Probe::start`](crate::Probe::start) is given. Start with [`new`](Self::new), and chain the other methods.
#[derive(Clone)]
#[must_use]
pub struct Options {
    pub(super) header: Header,
    pub(super) file: Option<PathBuf>,
    pub(super) memory: usize,
}

impl Options {
    /// For a probe that keeps the recent past of the game of this name in memory.
    pub fn new(game: &str) -> Self {
        Self { header: Header { game: game.into(), is_y_up: false }, file: None, memory: DEFAULT_MEMORY }
    }

    /// Also writes all of it to this file, in place of whatever the file holds.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.file = Some(path.into());
        self
    }

    /// Keeps this many bytes of the past, and forgets what is older. The default is 64 MiB, and the least is 1 MiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes.max(LEAST_MEMORY);
        self
    }

    /// Has the page draw the game with y pointing up. Otherwise it points down.
    pub fn y_up(mut self) -> Self {
        self.header.is_y_up = true;
        self
    }
}
