//! What the page and the server say to each other. It is private to the two, which ship together.

use hivestate_sim::{Controls, Forfeit};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::workshop_protocol::{Bench, Word, WorkshopNotice, WorkshopRequest};

/// From the page, as JSON.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// With `seated`, the room's players play the game's seats. Without, minds do, as behind the title screen.
    Start {
        choices: Choices,
        seated: bool,
    },
    /// Starts what the command line asked for: its recording, or its match at a tick.
    Open,
    /// Files of these names and sizes follow, in binary messages. A name may be a path within a dropped folder.
    Upload {
        files: Vec<(String, u32)>,
        #[serde(default)]
        purpose: Purpose,
        #[serde(default)]
        answers: Answers,
    },
    Workshop {
        request: WorkshopRequest,
    },
    /// Opens a room that others can join, with this match waiting in its lobby.
    Host {
        choices: Choices,
        name: String,
    },
    /// Changes the match that waits in the lobby.
    Propose {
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
    Pause {
        paused: bool,
    },
    TogglePause,
    /// Keeps a match that is nobody else's still while a dialog covers it, and leaves its pause as it is.
    Hold {
        held: bool,
    },
    Step,
    Speed {
        speed: f32,
    },
    /// Steps along the usual speeds. The page may not have heard the present one yet, so it cannot name the next.
    ChangeSpeed {
        steps: i8,
    },
    Watch {
        agent: Option<u32>,
    },
    TakeOver {
        agent: Option<u32>,
    },
    Click {
        at: [f32; 2],
    },
    Control {
        #[cfg_attr(test, ts(type = "import('./sim').Controls"))]
        controls: Controls,
        /// Counts up, so that the page can tell which of its inputs a snapshot includes.
        #[serde(default)]
        number: u32,
    },
}

/// Something that made a game easier, so that it sets no best time.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
#[serde(rename_all = "snake_case")]
pub enum Easing {
    Slowed,
    Stepped,
    Rewound,
    EditedBrain,
    SettingsFile,
    Absent,
}

/// Why files are sent.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// To be shown at once.
    #[default]
    Play,
    /// A map is for the list of levels, since the match is still being chosen.
    Offer,
    /// It is the text of an earlier `Notice::Map`, for the match that is asked for next.
    Restore,
}

/// What the user has said to the questions about dropped files.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct Answers {
    pub file: Option<String>,
    pub walls: Vec<String>,
    pub scale: Option<f32>,
}

/// What must be known before dropped files can be opened. The page sends them again with the answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Question {
    WhichFile { files: Vec<String> },
    WhichWalls { file: String, layers: Vec<String>, scale: f32 },
}

/// From the server, as MessagePack.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    /// Comes first. `open` is the game to start without showing the title screen. With `has_opening`, the page asks
    /// the server to start it.
    Welcome {
        games: Vec<GameCard>,
        open: Option<&'static str>,
        has_opening: bool,
    },
    Started {
        choices: Choices,
        is_recording: bool,
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        scenery: ByteBuf,
        /// How the game is played with these settings. An old recording may have settings that mean nothing now.
        rules: Option<String>,
    },
    /// `events` are all those since the last snapshot that was sent.
    Snapshot {
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        frame: ByteBuf,
        #[cfg_attr(test, ts(type = "Array<{ tick: number, kind: string }>"))]
        events: Vec<serde_json::Value>,
        paused: bool,
        speed: f32,
        /// The number of the page's last input that has been played.
        played: u32,
        /// Goes up when this frame does not follow on from the last.
        jumps: u32,
        bench: Option<Box<Bench>>,
    },
    Workshop {
        notice: WorkshopNotice,
    },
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
    /// A dropped map, in our own format. The page keeps it, so that it outlasts the room and the server.
    Map {
        name: String,
        text: String,
    },
    Question {
        question: Question,
    },
    Pong,
    /// Something to show for a moment, such as why a request was not granted.
    Remark {
        message: String,
    },
    Ended {
        /// The final hash, if `hivestate run` would print the same.
        hash: Option<String>,
        #[cfg_attr(test, ts(type = "Array<import('./sim').Forfeit>"))]
        forfeits: Vec<Forfeit>,
        /// Why the game sets no best time for this page's player.
        easing: Option<Easing>,
    },
    Trouble {
        message: String,
    },
}

/// A match as the page picks it: by names from its game's card, never by paths.
#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct Choices {
    pub game: String,
    /// Text, since JavaScript's numbers cannot hold every seed. Empty asks for a new one.
    pub seed: String,
    pub level: Option<String>,
    pub preset: Option<String>,
    /// One for each side.
    pub minds: Vec<String>,
    /// `KEY=VALUE` pairs.
    pub settings: Vec<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct GameCard {
    pub title: &'static str,
    pub about: &'static str,
    pub seats: u32,
    /// Each side's name, and the minds that it can have.
    pub sides: Vec<(&'static str, Vec<Offer>)>,
    pub levels: Vec<Offer>,
    pub presets: Vec<Offer>,
    pub defaults: Choices,
    /// For the editor to complete.
    pub words: Vec<Word>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct Offer {
    pub name: String,
    pub about: &'static str,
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
