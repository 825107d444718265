//! Notices that a page has not been sent yet. A slow page gets the newest snapshot, and never holds its match up.

use std::collections::VecDeque;

use crate::protocol::ToolNotice;
use crate::{Notice, Snapshot};

/// A host sends no more while the page has this many notices still to deal with. Otherwise the buffers on the way
/// would hold seconds of stale snapshots, which merge in a [`Backlog`].
pub const MOST_UNSEEN: u32 = 24;
/// A page that falls further behind than this misses the oldest.
const MOST_NOTICES: usize = 256;

/// What a host sends to its page: the workshop's notices, and any of its own.
pub trait HostNotice {
    /// The workshop's notice, if this is one.
    fn of_the_workshop(&mut self) -> Option<&mut Notice>;
}

/// A queue of notices, in which a snapshot takes the place of the one before it, and so does a report.
pub struct Backlog<N> {
    waiting: VecDeque<N>,
}

impl<N> Default for Backlog<N> {
    fn default() -> Self {
        Self { waiting: VecDeque::new() }
    }
}

impl<N: HostNotice> Backlog<N> {
    /// Adds a notice at the end.
    pub fn push(&mut self, mut notice: N) {
        if let Some(Notice::Snapshot(snapshot)) = notice.of_the_workshop()
            && let Some(unsent) = self.take_last_snapshot()
        {
            snapshot.supersede(unsent);
        }
        // Each report has all that the earlier ones had, and one may come with every beat.
        if is_report(&mut notice) {
            self.waiting.retain_mut(|waiting| !is_report(waiting));
        }
        if self.waiting.len() == MOST_NOTICES {
            self.waiting.pop_front();
        }
        self.waiting.push_back(notice);
    }

    /// Takes the oldest notice.
    pub fn pop(&mut self) -> Option<N> {
        self.waiting.pop_front()
    }

    /// There is none if something else about the match has come after it, such as its end.
    fn take_last_snapshot(&mut self) -> Option<Snapshot> {
        let last = self.waiting.iter_mut().rposition(is_about_the_match)?;
        let Some(Notice::Snapshot(snapshot)) = self.waiting[last].of_the_workshop() else { return None };
        let snapshot = std::mem::take(snapshot);
        self.waiting.remove(last);
        Some(snapshot)
    }
}

/// Snapshots merge across the rest, or a stalled page in a busy room would hold many.
fn is_about_the_match(notice: &mut impl HostNotice) -> bool {
    !is_report(notice) && !matches!(notice.of_the_workshop(), None | Some(Notice::Remark { .. }))
}

fn is_report(notice: &mut impl HostNotice) -> bool {
    matches!(notice.of_the_workshop(), Some(Notice::Tool { notice: ToolNotice::Judged { .. } }))
}
