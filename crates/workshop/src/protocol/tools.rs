//! The messages of the tools in the page's drawer: the inspector, the timeline and the editor.

use hivestate_sim::{Inspection, TimelineEntry};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{EditorAnswer, EditorQuestion, JudgeRequest, Mark, Report};
use crate::{Chart, NodeBox};

/// What one of the tools in the page's drawer asks for.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[doc(hidden)]
pub enum ToolRequest {
    /// The drawer has opened or closed. While it is open, the watched agent is inspected.
    #[non_exhaustive]
    Show {
        /// Which of the two.
        is_open: bool,
    },
    /// Pauses at a tick that has been played.
    #[non_exhaustive]
    Seek {
        /// Which.
        tick: u32,
    },
    /// Asks for the timeline.
    #[non_exhaustive]
    Recall {
        /// The last tick that the page knows about.
        after: u32,
    },
    /// Pauses whenever an agent enters one of some states, or comes to one of some nodes.
    #[non_exhaustive]
    Break {
        /// Each with the side whose brain it is in.
        states: Vec<(usize, String)>,
        /// The breaks on nodes of trees.
        #[serde(default)]
        nodes: Vec<NodeBreak>,
        /// Whether only the watched agent counts.
        watched_only: bool,
    },
    /// Asks for the errors and warnings in a text.
    #[non_exhaustive]
    Check {
        /// The game that it must be for.
        game: String,
        /// The brain.
        text: String,
        /// It comes back with the findings.
        number: u32,
        /// The side that it is for. Only a probe's brains can be for different games.
        #[serde(default)]
        side: usize,
    },
    /// Asks something else about a text, which may have mistakes.
    #[non_exhaustive]
    Analyse {
        /// The game that it is for.
        game: String,
        /// The brain.
        text: String,
        /// It comes back with the answer.
        number: u32,
        /// The side that it is for.
        #[serde(default)]
        side: usize,
        /// What is asked.
        question: EditorQuestion,
    },
    /// Has a side play on from the present tick with another brain.
    #[non_exhaustive]
    Apply {
        /// Which side.
        side: usize,
        /// The brain.
        text: String,
    },
    /// Asks at which of a probe's thinks another brain would first have chosen otherwise.
    #[non_exhaustive]
    Try {
        /// Which side.
        side: usize,
        /// The brain.
        text: String,
    },
    /// Goes to the newest frame of a probe's game, and lets the game play on.
    CatchUp,
    /// Writes a brain to a side's file.
    #[non_exhaustive]
    Save {
        /// Which side.
        side: usize,
        /// The brain.
        text: String,
    },
    /// Ends the comparison between the edited match and the old one.
    #[non_exhaustive]
    Keep {
        /// Whether the edited match is the one to play on in.
        is_new: bool,
    },
    /// Asks for a recording of all that has been played.
    Record,
    /// Lends one of the brains that the page keeps, for the requests that follow.
    #[non_exhaustive]
    Lend {
        /// What those requests call it, in place of the name of a mind.
        key: String,
        /// The name that it plays under.
        name: String,
        /// The brain.
        text: String,
    },
    /// Asks for the course that comes with the games.
    Course,
    /// Has a mind judged over many matches, in place of whatever was being judged.
    #[non_exhaustive]
    Judge {
        /// With none, the judging is only cancelled.
        request: Option<JudgeRequest>,
        /// It comes back with each report.
        number: u32,
    },
    /// Asks for a link to the tick on show.
    Share,
    /// Shows the moment that a link is to.
    #[non_exhaustive]
    OpenLink {
        /// What follows the `#` in its address.
        fragment: String,
    },
}

/// A break on a node of a tree.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[non_exhaustive]
pub struct NodeBreak {
    /// The side whose brain it is in.
    pub side: usize,
    /// One of the brain's `node_keys`. It goes on standing for its node when the brain is edited.
    pub key: String,
    /// When to pause.
    pub moment: Moment,
}

/// What a node does that a break waits for.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Moment {
    /// It is ticked, and was not running.
    Starts,
    /// It is ticked, and succeeds.
    Succeeds,
    /// It is ticked, and fails.
    Fails,
    /// It was running, and is stopped.
    Halted,
}

/// A break, and where it is in the brain that plays at this tick.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct PlacedBreak {
    pub asked: NodeBreak,
    /// There is none if this brain lacks the node. The break then waits for a brain that has it.
    pub node: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToolNotice {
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
        #[cfg_attr(test, ts(type = "Array<import('./sim').TimelineEntry>"))]
        entries: Vec<TimelineEntry>,
    },
    Checked {
        number: u32,
        findings: Vec<Mark>,
    },
    /// There may be nothing to say, as about a place in a comment.
    Analysed {
        number: u32,
        answer: Option<EditorAnswer>,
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
    /// How the judging stands. It comes whenever that changes.
    Judged {
        number: u32,
        report: Report,
    },
    /// The judging has ended with no result.
    NotJudged {
        number: u32,
        message: String,
    },
    /// What to put after the `#` of the page's address.
    Link {
        fragment: String,
    },
    NoLink {
        message: String,
    },
}

/// What the open drawer is sent with each frame.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct ToolState {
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
    /// The nodes of that replaced brain, which the explanation counts.
    pub replaced_nodes: Option<Vec<NodeBox>>,
    pub node_breaks: Vec<PlacedBreak>,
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
    pub is_rust: bool,
    /// The key under which the page lent it, if it is one of the page's own.
    pub lent_as: Option<String>,
    /// There is none for a bot, a mind in Rust, or a file that this page may not read.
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
    /// What a break knows each of the chart's nodes by.
    pub node_keys: Vec<String>,
    pub findings: Vec<Mark>,
}
