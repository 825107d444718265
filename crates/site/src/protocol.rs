//! The few messages of `crates/server/src/protocol.rs` that mean something where there are no shared rooms.

use hivestate_workshop::{Answers, HostNotice, Purpose};
use serde::{Deserialize, Serialize};

/// What the page says to the host itself.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum HostRequest {
    /// Files of these names and sizes follow.
    Upload {
        files: Vec<(String, u32)>,
        #[serde(default)]
        purpose: Purpose,
        #[serde(default)]
        answers: Answers,
    },
    /// How many notices the page has dealt with so far.
    Seen { notices: u32 },
    /// The page wants to open or to enter a shared room.
    #[serde(alias = "host")]
    Join,
    /// It is none of these, so it is for the workshop.
    #[serde(other)]
    Other,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Notice {
    Room(RoomNotice),
    Match(Box<hivestate_workshop::Notice>),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum RoomNotice {
    /// The page is on its own, so the room is always nil.
    Room {
        room: (),
    },
    TurnedAway {
        message: &'static str,
    },
}

impl HostNotice for Notice {
    fn of_the_workshop(&mut self) -> Option<&mut hivestate_workshop::Notice> {
        match self {
            Self::Match(notice) => Some(notice),
            Self::Room(_) => None,
        }
    }
}
