//! Somebody in a shared room, online or not.

use std::time::{Duration, Instant};

use hivestate_workshop::{Notice as MatchNotice, Viewer};

use crate::protocol::Notice;
use crate::rooms::visit::PageLink;
use crate::throttle::Throttle;

/// A page answers a ping every second, also in a hidden tab. One that has been silent this long has lost its network.
const SILENCE: Duration = Duration::from_secs(5);

pub(super) struct Member {
    pub name: String,
    /// Its secret for getting this place back.
    pub key: String,
    pub viewer: Viewer,
    pub wants_seat: bool,
    pub is_host: bool,
    /// There is none while its page is closed.
    pub page: Option<PageLink>,
    pub heard_at: Instant,
    /// As the others were last told.
    pub is_online: bool,
    /// Likewise. One whose page has gone stays in the list for a while, as away.
    pub is_listed: bool,
    pub chat_throttle: Throttle,
}

impl Member {
    pub fn new(key: String) -> Self {
        Self {
            name: String::new(),
            key,
            viewer: Viewer::default(),
            wants_seat: false,
            is_host: false,
            page: None,
            heard_at: Instant::now(),
            is_online: false,
            is_listed: false,
            chat_throttle: Throttle::new(1.0, 3.0),
        }
    }

    pub fn is_reachable(&self) -> bool {
        self.page.is_some() && self.was_heard_lately()
    }

    /// It is also true just after the page has closed, since it may only be reloading.
    pub fn was_heard_lately(&self) -> bool {
        self.heard_at.elapsed() < SILENCE
    }

    pub fn seat(&self) -> Option<u32> {
        self.viewer.agent.map(|agent| agent.0)
    }

    pub fn post(&self, notice: impl Into<Notice>) {
        if let Some(page) = &self.page {
            page.outbox.post(notice);
        }
    }

    pub fn remark(&self, message: impl Into<String>) {
        self.post(MatchNotice::remark(message));
    }
}
