//! The workshop's part of what the page and the server say to each other.

use hivestate_sim::{Inspection, TimelineEntry};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::chart::Chart;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WorkshopRequest {
    /// While it is open, the watched agent is inspected.
    Show {
        is_open: bool,
    },
    /// Pauses at a tick that has been played.
    Seek {
        tick: u32,
    },
    /// Asks for the timeline after a tick.
    Recall {
        after: u32,
    },
    /// Pauses when an agent enters one of these states of its side, or only when the watched one does.
    Break {
        states: Vec<(usize, String)>,
        watched_only: bool,
    },
    /// `number` comes back with the findings.
    Check {
        game: String,
        text: String,
        number: u32,
    },
    /// Has a side play on from the present tick with this brain.
    Apply {
        side: usize,
        text: String,
    },
    /// Writes it to the side's file.
    Save {
        side: usize,
        text: String,
    },
    /// Ends the comparison, and plays on in the new match or in the old.
    Keep {
        is_new: bool,
    },
    Record,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WorkshopNotice {
    /// One for each side, whenever any changes.
    Minds {
        minds: Vec<MindCard>,
    },
    Mesh {
        triangles: Vec<[[f32; 2]; 3]>,
    },
    /// The entries after a tick, up to `end`, of one edition of the match.
    Recalled {
        edition: u32,
        after: u32,
        end: u32,
        #[cfg_attr(test, ts(type = "Array<import('./sim').Entry>"))]
        entries: Vec<TimelineEntry>,
    },
    Checked {
        number: u32,
        findings: Vec<Mark>,
    },
    /// This page's text is in the file that has this [`BrainCard::id`], and reads back as `text`.
    Saved {
        id: String,
        text: String,
    },
    Recording {
        #[cfg_attr(test, ts(type = "Uint8Array<ArrayBuffer>"))]
        bytes: ByteBuf,
    },
}

/// What the open workshop is sent with each frame.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Bench {
    /// The latest tick that can be gone to.
    pub end: u32,
    /// Goes up with each fork.
    pub edition: u32,
    /// The match is a recording that can only be watched.
    pub is_film: bool,
    #[cfg_attr(test, ts(type = "import('./sim').Inspection | null"))]
    pub inspection: Option<Inspection>,
    /// The text of the brain that the inspection explains, if an edit has replaced it since that think.
    pub replaced_brain: Option<String>,
    pub comparison: Option<ComparisonCard>,
}

/// The match without the edits, beside the one with them. Each row is a name, the old value and the new.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct ComparisonCard {
    pub forked_at: u32,
    /// There is none in a match with a bot, which cannot play in two at once.
    pub now: Option<Vec<[String; 3]>>,
    /// There is none until both have been played out.
    pub finally: Option<Vec<[String; 3]>>,
    /// Where the agents would have been.
    pub ghosts: Vec<[f32; 2]>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct MindCard {
    pub name: String,
    pub is_file: bool,
    pub is_bot: bool,
    /// There is none for a file that this page may not read.
    pub brain: Option<BrainCard>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct BrainCard {
    /// Tells it from every other brain that can be edited. The browser keeps unsaved text under it.
    pub id: String,
    /// The text of the file, the built-in or the recording.
    pub saved: String,
    /// The text that plays at this tick, which the chart and the findings are about.
    pub running: String,
    pub is_recorded: bool,
    /// Why the saved text does not load.
    pub errors: Vec<Mark>,
    pub chart: Chart,
    pub findings: Vec<Mark>,
}

/// An error or a finding, between two offsets in UTF-16.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Mark {
    pub from: usize,
    pub to: usize,
    pub line: usize,
    pub is_error: bool,
    pub message: String,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Word {
    pub name: String,
    #[cfg_attr(test, ts(type = "'sense' | 'field' | 'action' | 'message' | 'option' | 'function'"))]
    pub kind: &'static str,
    /// Its type or its signature.
    pub detail: String,
    pub about: String,
}
