//! Notices on their way to one page. A slow page gets the newest snapshot, and never holds its room up.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hivestate_workshop::{Notice as MatchNotice, Snapshot};
use tokio::sync::Notify;

use crate::protocol::Notice;

/// A page that falls further behind than this misses the oldest.
const MOST_NOTICES: usize = 256;

#[derive(Default)]
pub struct Outbox {
    waiting: Mutex<VecDeque<Notice>>,
    arrival: Notify,
}

impl Outbox {
    pub fn post(&self, notice: impl Into<Notice>) {
        let mut notice = notice.into();
        let mut waiting = self.waiting();
        if let Notice::Match(MatchNotice::Snapshot(snapshot)) = &mut notice
            && let Some(unsent) = take_last_snapshot(&mut waiting)
        {
            snapshot.supersede(unsent);
        }
        if waiting.len() == MOST_NOTICES {
            waiting.pop_front();
        }
        waiting.push_back(notice);
        self.arrival.notify_one();
    }

    pub async fn next(&self) -> Notice {
        loop {
            if let Some(notice) = self.waiting().pop_front() {
                return notice;
            }
            self.arrival.notified().await;
        }
    }

    fn waiting(&self) -> MutexGuard<'_, VecDeque<Notice>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// There is none if something else about the match has come after it, such as its end.
fn take_last_snapshot(waiting: &mut VecDeque<Notice>) -> Option<Snapshot> {
    let last = waiting.iter().rposition(is_about_the_match)?;
    let Notice::Match(MatchNotice::Snapshot(snapshot)) = &mut waiting[last] else { return None };
    let snapshot = std::mem::take(snapshot);
    waiting.remove(last);
    Some(snapshot)
}

/// Snapshots merge across the rest, or a stalled page in a busy room would hold many.
fn is_about_the_match(notice: &Notice) -> bool {
    !matches!(notice, Notice::Server(_) | Notice::Match(MatchNotice::Remark { .. }))
}

#[cfg(test)]
mod tests {
    use hivestate_workshop::Ending;

    use super::*;
    use crate::protocol::{ChatLine, ServerNotice};

    fn snapshot() -> Notice {
        MatchNotice::Snapshot(Snapshot::default()).into()
    }

    fn types_left_after(notices: impl IntoIterator<Item = Notice>) -> Vec<String> {
        let outbox = Outbox::default();
        for notice in notices {
            outbox.post(notice);
        }
        let type_of = |notice| serde_json::to_value(notice).unwrap()["type"].as_str().unwrap().to_string();
        outbox.waiting.into_inner().unwrap().into_iter().map(type_of).collect()
    }

    #[test]
    fn unsent_snapshots_become_one() {
        assert_eq!(types_left_after((0..1000).map(|_| snapshot())), ["snapshot"]);
    }

    #[test]
    fn snapshots_merge_across_news_of_the_company() {
        let room = ServerNotice::Room { room: None }.into();
        let chat = ServerNotice::Chat(ChatLine { name: "Ada".into(), seat: None, text: "Run".into() }).into();
        let left = types_left_after([snapshot(), room, snapshot(), chat, snapshot()]);
        assert_eq!(left, ["room", "chat", "snapshot"]);
    }

    #[test]
    fn snapshots_do_not_merge_across_the_end_of_a_match() {
        let end = MatchNotice::Ended(Ending::default()).into();
        assert_eq!(types_left_after([snapshot(), end, snapshot()]), ["snapshot", "ended", "snapshot"]);
    }
}
