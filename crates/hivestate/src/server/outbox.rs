//! Notices on their way to one page. A slow page gets the newest snapshot, and never holds its room up.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use super::protocol::Notice;

/// A page that falls further behind than these misses the oldest.
const MOST_EVENTS: usize = 512;
const MOST_NOTICES: usize = 256;

#[derive(Default)]
pub struct Outbox {
    waiting: Mutex<VecDeque<Notice>>,
    arrival: Notify,
}

impl Outbox {
    pub fn post(&self, mut notice: Notice) {
        let mut waiting = self.waiting();
        if let Notice::Snapshot { events, jumps, .. } = &mut notice {
            if let Some(last) = waiting.iter().rposition(is_about_the_match)
                && let Notice::Snapshot { events: unsent, jumps: earlier_jumps, .. } = &mut waiting[last]
            {
                events.splice(..0, unsent.drain(..).filter(|_| jumps == earlier_jumps));
                waiting.remove(last);
            }
            events.drain(..events.len().saturating_sub(MOST_EVENTS));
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

/// Snapshots merge across the rest, or a stalled page in a busy room would hold many.
fn is_about_the_match(notice: &Notice) -> bool {
    !matches!(
        notice,
        Notice::Room { .. } | Notice::Chat(_) | Notice::ChatRefused { .. } | Notice::Remark { .. }
    )
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::server::protocol::ChatLine;

    fn snapshot(tick: u32) -> Notice {
        let (frame, events) = (tick.to_le_bytes().to_vec().into(), vec![json!(tick)]);
        Notice::Snapshot { frame, events, paused: false, speed: 1.0, played: 0, jumps: 0, bench: None }
    }

    fn left_after(notices: impl IntoIterator<Item = Notice>) -> Vec<Notice> {
        let outbox = Outbox::default();
        notices.into_iter().for_each(|notice| outbox.post(notice));
        outbox.waiting.into_inner().unwrap().into()
    }

    #[test]
    fn unsent_snapshots_become_one_with_the_newest_frame_and_the_latest_events_in_order() {
        let waiting = left_after((0..1000).map(snapshot));
        let [Notice::Snapshot { frame, events, .. }] = &waiting[..] else {
            panic!("{} notices", waiting.len())
        };
        assert_eq!(frame[..], 999_u32.to_le_bytes());
        assert_eq!(*events, (1000 - MOST_EVENTS..1000).map(|tick| json!(tick)).collect::<Vec<_>>());
    }

    #[test]
    fn snapshots_merge_across_news_of_the_company() {
        let chat = Notice::Chat(ChatLine { name: "Ada".into(), seat: None, text: "Run".into() });
        let waiting = left_after([snapshot(0), Notice::Room { room: None }, snapshot(1), chat, snapshot(2)]);
        let [Notice::Room { .. }, Notice::Chat(_), Notice::Snapshot { events, .. }] = &waiting[..] else {
            panic!("{} notices", waiting.len())
        };
        assert_eq!(*events, [json!(0), json!(1), json!(2)]);
    }

    #[test]
    fn snapshots_do_not_merge_across_the_end_of_a_match() {
        let end = Notice::Ended { hash: None, forfeits: Vec::new(), easing: None };
        let waiting = left_after([snapshot(0), end, snapshot(1)]);
        assert!(matches!(
            waiting[..],
            [Notice::Snapshot { .. }, Notice::Ended { .. }, Notice::Snapshot { .. }]
        ));
    }
}
