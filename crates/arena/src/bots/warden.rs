//! Holds a sandboxed bot to its caps. It has a thread of its own, since a bot also runs while its rival is awaited
//! and while the match is paused.

use std::io;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use super::sandbox;
use super::tree::Root;

const BETWEEN_WEIGHINGS: Duration = Duration::from_millis(50);
/// A bot that seems over a cap is weighed again after this. While a process starts another, its memory can show twice.
const SECOND_LOOK: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub(super) struct Warden {
    root: Root,
    mebibytes: u32,
    breach: Arc<OnceLock<String>>,
}

impl Warden {
    /// Watches the bot until it has ended.
    pub fn watch(root: Root, mebibytes: u32) -> io::Result<Self> {
        let warden = Self { root, mebibytes, breach: Arc::default() };
        let watcher = warden.clone();
        thread::Builder::new().name("bot warden".into()).spawn(move || {
            while watcher.running_root().is_some() {
                watcher.inspect();
                thread::sleep(BETWEEN_WEIGHINGS);
            }
        })?;
        Ok(warden)
    }

    /// Weighs the bot now, and ends it if it is over a cap.
    pub fn inspect(&self) {
        if self.weigh().is_ok() {
            return;
        }
        thread::sleep(SECOND_LOOK);
        if let Err(breach) = self.weigh() {
            _ = self.breach.set(breach);
            // All in the sandbox dies with bubblewrap.
            _ = self.root.lock().kill();
        }
    }

    /// The cap for which the bot was ended, if it was.
    pub fn verdict(&self) -> Result<(), String> {
        match self.breach.get() {
            Some(breach) => Err(breach.clone()),
            None => Ok(()),
        }
    }

    fn weigh(&self) -> Result<(), String> {
        match self.running_root() {
            Some(id) => sandbox::check_usage(id, self.mebibytes),
            None => Ok(()),
        }
    }

    /// Once a process has ended, its id may be given to another.
    fn running_root(&self) -> Option<u32> {
        let mut root = self.root.lock();
        if matches!(root.try_wait(), Ok(None)) { Some(root.id()) } else { None }
    }
}
