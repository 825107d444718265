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
            if let Some(Notice::Snapshot { events: unsent, jumps: earlier_jumps, .. }) = waiting.back_mut() {
                events.splice(..0, unsent.drain(..).filter(|_| jumps == earlier_jumps));
                waiting.pop_back();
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn unsent_snapshots_become_one_with_the_newest_frame_and_the_latest_events_in_order() {
        let outbox = Outbox::default();
        for tick in 0..1000_u32 {
            let frame = tick.to_le_bytes().to_vec().into();
            outbox.post(Notice::Snapshot {
                frame,
                events: vec![json!(tick)],
                paused: false,
                speed: 1.0,
                played: 0,
                jumps: 0,
                bench: None,
            });
        }
        let waiting = Vec::from(std::mem::take(&mut *outbox.waiting()));
        let [Notice::Snapshot { frame, events, .. }] = &waiting[..] else {
            panic!("{} notices", waiting.len())
        };
        assert_eq!(frame[..], 999_u32.to_le_bytes());
        assert_eq!(*events, (1000 - MOST_EVENTS..1000).map(|tick| json!(tick)).collect::<Vec<_>>());
    }
}
