//! The side of a probe that runs in the game. Taps fill a batch, and each frame hands it to the writer's thread.

mod agent;
mod batch;
mod capture;
mod control;
mod options;
mod roll;
mod shared;
mod writer;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};

pub use agent::{AgentRecorder, Call};
pub use control::{BreakTest, Breaks, Control, EditAnswer, Hit};
pub use options::Options;
pub use shared::Shared;
use writer::Writer;

use crate::ProbeError;
use crate::history::{History, SharedHistory};

/// A probe that is on. Dropping it finishes the file, though taps and pages may still hold the rest.
pub struct Running {
    pub shared: Arc<Shared>,
    pub history: SharedHistory,
    writer: Mutex<Option<JoinHandle<Result<(), ProbeError>>>>,
}

impl Running {
    pub fn start(options: Options) -> Result<Self, ProbeError> {
        let history = SharedHistory::new(History::new(options.header.clone(), options.memory));
        let (sender, batches) = mpsc::channel();
        let shared = Arc::new(Shared::new(sender, options.memory));
        let writer = Writer::new(&options, history.clone(), shared.backlog.clone())?;
        let thread = thread::Builder::new().name("probe".into()).spawn(move || writer.run(&batches));
        let thread =
            thread.map_err(|error| ProbeError(format!("the probe cannot start its thread: {error}")))?;
        Ok(Self { shared, history, writer: Mutex::new(Some(thread)) })
    }

    /// Only the first call can fail.
    pub fn finish(&self) -> Result<(), ProbeError> {
        // The lock is kept, so that a second caller also waits until the file is whole.
        let mut writer = lock(&self.writer);
        let Some(thread) = writer.take() else { return Ok(()) };
        self.shared.stop();
        thread.join().unwrap_or_else(|_| Err(ProbeError("the probe's thread has panicked".into())))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            eprintln!("error: {error}");
        }
    }
}

/// A game that panics in one system should still get its record.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
