//! `hivestate lsp`, through real pipes.

mod capabilities;
mod client;
mod editing;
mod neovim;
mod protocol;

use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// A process whose messages are read as they come, so that a silent one fails its test and does not hang it.
struct Peer<T> {
    process: Child,
    messages: Receiver<T>,
}

impl<T: Send + 'static> Peer<T> {
    fn new(process: Child, read: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || std::iter::from_fn(read).try_for_each(|message| sender.send(message).ok()));
        Self { process, messages }
    }

    fn receive(&self) -> T {
        self.messages.recv_timeout(Duration::from_secs(120)).expect("a message comes")
    }
}

impl<T> Drop for Peer<T> {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
