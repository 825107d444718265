//! Makes a recording of a match that is being watched.

use hivestate_sim::Take;

use crate::protocol::ToolNotice;
use crate::{LARGEST_DROP, Notice};

/// A copy of a match, to be played again from its start and recorded. That takes a while, and needs nothing else.
pub struct RecordingJob {
    pub(super) take: Take,
}

impl RecordingJob {
    /// Does the work, and gives what to send to the page: the recording, or why there is none.
    pub fn run(self) -> Vec<Notice> {
        let mut bytes = Vec::new();
        if let Err(error) = self.take.record(&mut bytes, false) {
            return vec![Notice::remark(format!("Cannot make a recording: {error}."))];
        }
        let mut notices = Vec::new();
        if bytes.len() > LARGEST_DROP {
            notices.push(Notice::remark(
                "This recording is too large to drop on a page. Open it with the command `replay`.",
            ));
        }
        notices.push(ToolNotice::Recording { bytes: bytes.into() }.into());
        notices
    }
}
