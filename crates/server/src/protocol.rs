//! What the page and the server say to each other. It is private to the two, which ship together.
//!
//! The messages about a match are the workshop's. The server adds those about rooms and about the connection.

use hivestate_workshop::{Answers, Choices, Purpose};
use serde::{Deserialize, Serialize};

/// From the page, as JSON.
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts", untagged))]
pub enum Request {
    Server(ServerRequest),
    Match(#[cfg_attr(test, ts(type = "import('./workshop').MatchRequest"))] hivestate_workshop::Request),
}

impl Request {
    /// Serde's own search through the two kinds would lose the cause of an error.
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        match serde_json::from_str(text)? {
            ServerRequest::Other => Ok(Self::Match(serde_json::from_str(text)?)),
            request => Ok(Self::Server(request)),
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerRequest {
    /// Files of these names and sizes follow, in binary messages. A name may be a path within a dropped folder.
    Upload {
        files: Vec<(String, u32)>,
        #[serde(default)]
        #[cfg_attr(test, ts(type = "import('./workshop').Purpose"))]
        purpose: Purpose,
        #[serde(default)]
        #[cfg_attr(test, ts(type = "import('./workshop').Answers"))]
        answers: Answers,
    },
    /// Opens a room that others can join, with this match waiting in its lobby.
    Host {
        #[cfg_attr(test, ts(type = "import('./workshop').Choices"))]
        choices: Choices,
        name: String,
    },
    /// Changes the match that waits in the lobby.
    Propose {
        #[cfg_attr(test, ts(type = "import('./workshop').Choices"))]
        choices: Choices,
    },
    /// `key` is that of an earlier visit, whose seat is wanted back. A page that `insists` knows that visit to be
    /// its own, and not that of a tab which it was copied from.
    Join {
        code: String,
        name: String,
        key: Option<String>,
        #[serde(default)]
        insists: bool,
        spectate: bool,
    },
    /// A spectator asks for a seat.
    Sit,
    Leave,
    Chat {
        text: String,
    },
    /// How many notices the page has dealt with so far.
    Seen {
        notices: u32,
    },
    /// Says that the page is still there, and asks for a `Pong`.
    Ping,
    /// It is none of these, so it may be about the match.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Other,
}

/// From the server, as MessagePack.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
#[serde(untagged)]
pub enum Notice {
    Server(ServerNotice),
    Match(#[cfg_attr(test, ts(type = "import('./workshop').MatchNotice"))] hivestate_workshop::Notice),
}

impl From<ServerNotice> for Notice {
    fn from(notice: ServerNotice) -> Self {
        Self::Server(notice)
    }
}

impl From<hivestate_workshop::Notice> for Notice {
    fn from(notice: hivestate_workshop::Notice) -> Self {
        Self::Match(notice)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerNotice {
    /// Who is in the shared room. None means that the page is on its own.
    Room {
        room: Option<RoomCard>,
    },
    /// Why the page was not let into a shared room.
    TurnedAway {
        message: String,
    },
    Chat(ChatLine),
    /// What was last said in the room, for a page that has just come in.
    ChatHistory {
        lines: Vec<ChatLine>,
    },
    /// The oldest message of this page that had no answer yet was not passed on.
    ChatRefused {
        message: String,
    },
    Pong,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct RoomCard {
    pub code: String,
    /// The address that others open, if the server is open to the local network.
    pub address: Option<String>,
    pub is_in_lobby: bool,
    pub members: Vec<MemberCard>,
    /// This page's place in `members`, and its secret for getting that place back.
    pub you: u32,
    pub key: String,
    /// How long the place of a page that has lost its connection is sure to be kept.
    pub kept_seconds: u32,
    /// In characters.
    pub longest_chat: u32,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct ChatLine {
    pub name: String,
    pub seat: Option<u32>,
    pub text: String,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct MemberCard {
    pub name: String,
    /// A spectator has none.
    pub seat: Option<u32>,
    pub is_online: bool,
    pub is_host: bool,
}
