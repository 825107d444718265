//! Notices on their way to one page. A slow page gets the newest snapshot, and never holds its room up.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hivestate_workshop::{Backlog, HostNotice, Notice as MatchNotice};
use tokio::sync::Notify;

use crate::protocol::Notice;

#[derive(Default)]
pub struct Outbox {
    waiting: Mutex<Backlog<Notice>>,
    arrival: Notify,
}

impl Outbox {
    pub fn post(&self, notice: impl Into<Notice>) {
        self.waiting().push(notice.into());
        self.arrival.notify_one();
    }

    pub async fn next(&self) -> Notice {
        loop {
            if let Some(notice) = self.waiting().pop() {
                return notice;
            }
            self.arrival.notified().await;
        }
    }

    fn waiting(&self) -> MutexGuard<'_, Backlog<Notice>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl HostNotice for Notice {
    fn of_the_workshop(&mut self) -> Option<&mut MatchNotice> {
        match self {
            Self::Match(notice) => Some(notice),
            Self::Server(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use hivestate_workshop::{Ending, Snapshot};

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
        std::iter::from_fn(|| outbox.waiting().pop()).map(type_of).collect()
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
