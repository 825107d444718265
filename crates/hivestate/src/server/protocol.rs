//! What the page and the server say to each other. It is private to the two, which ship together.

use hivestate_sim::Controls;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// From the page, as JSON.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Start {
        choices: Choices,
    },
    Pause {
        paused: bool,
    },
    Step,
    Speed {
        speed: f32,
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
    },
}

/// From the server, as MessagePack.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    /// Comes first. `open` is the game to start without showing the title screen.
    Welcome {
        games: Vec<GameCard>,
        open: Option<&'static str>,
    },
    Started {
        choices: Choices,
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        scenery: ByteBuf,
    },
    /// `events` are all those since the last snapshot that was sent.
    Snapshot {
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        frame: ByteBuf,
        #[cfg_attr(test, ts(type = "Array<{ tick: number, kind: string }>"))]
        events: Vec<serde_json::Value>,
        paused: bool,
        speed: f32,
    },
    /// The match's final hash, the same that `hivestate run` prints.
    Ended {
        hash: String,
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
    pub sides: Vec<&'static str>,
    pub minds: Vec<Offer>,
    pub levels: Vec<Offer>,
    pub presets: Vec<Offer>,
    pub defaults: Choices,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct Offer {
    pub name: String,
    pub about: &'static str,
}
