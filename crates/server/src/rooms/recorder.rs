//! Makes a room's recordings on another thread, one at a time.

use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use hivestate_workshop::{Notice, RecordingJob};

use crate::connection::Outbox;

#[derive(Default)]
pub(super) struct Recorder {
    thread: Option<JoinHandle<()>>,
}

impl Recorder {
    /// The page is sent the recording, or why there is none.
    pub fn start(&mut self, job: RecordingJob, outbox: &Arc<Outbox>) {
        if self.thread.as_ref().is_some_and(|thread| !thread.is_finished()) {
            return outbox.post(Notice::remark("A recording is being made already."));
        }
        let destination = outbox.clone();
        let record = move || {
            for notice in job.run() {
                destination.post(notice);
            }
        };
        match Builder::new().name("recorder".into()).spawn(record) {
            Ok(thread) => self.thread = Some(thread),
            Err(error) => outbox.post(Notice::remark(format!("Cannot make a recording: {error}."))),
        }
    }
}
