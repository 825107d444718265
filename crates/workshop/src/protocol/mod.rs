//! What the page and a workshop say to each other.
//!
//! The page ships together with this crate, and the serialized form of these messages changes with it.
//! A host only passes them on.

mod choosing;
mod editing;
mod practice;
mod probing;
mod tools;

use hivestate_sim::{Controls, Forfeit, InputError, MatchEvent};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub use choosing::{
    Answers, Choices, GameCard, Offer, Purpose, Question, ScenarioChoice, Spot, UsualChoices,
};
pub use editing::{Change, Colour, EditorAnswer, EditorQuestion, Mark, QuickFix, Suggestion, Word, WordKind};
pub use practice::{
    ChallengeCard, CourseCard, FileCard, JudgeRequest, OpenedBrain, Replay, Report, Row, Standing,
};
pub use probing::ProbeCard;
#[cfg(feature = "probe")]
pub use probing::TrialCard;
pub use tools::{
    BrainCard, ComparisonCard, MindCard, Moment, NodeBreak, PlacedBreak, ToolNotice, ToolRequest, ToolState,
};

/// What the page asks for. A host only reads one from JSON and passes it on, so its variants promise nothing.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts", rename = "MatchRequest"))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Starts a match.
    #[non_exhaustive]
    #[doc(hidden)]
    Start {
        /// Which match.
        choices: Choices,
        /// Whether people play the game's seats. Otherwise minds do, as behind the title screen.
        seated: bool,
        /// With none, it plays from its first tick.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        at: Option<Spot>,
    },
    /// Starts what the host was launched with: its recording, or its match at a tick.
    #[doc(hidden)]
    Open,
    /// Uses one of the tools in the page's drawer.
    #[serde(rename = "workshop")]
    #[doc(hidden)]
    Tool {
        /// Which, and how.
        request: ToolRequest,
    },
    /// Pauses, or plays on.
    #[doc(hidden)]
    Pause {
        /// Which of the two.
        paused: bool,
    },
    /// Does the opposite of what it does now.
    #[doc(hidden)]
    TogglePause,
    /// Keeps a match that is nobody else's still while a dialog covers it, and leaves its pause as it is.
    #[doc(hidden)]
    Hold {
        /// Whether a dialog is open.
        held: bool,
    },
    /// Pauses after one more tick.
    #[doc(hidden)]
    Step,
    /// Sets the speed.
    #[doc(hidden)]
    Speed {
        /// Real time is 1.
        speed: f32,
    },
    /// Steps along the usual speeds. The page may not have heard the present one yet, so it cannot name the next.
    #[doc(hidden)]
    ChangeSpeed {
        /// Below zero is slower.
        steps: i8,
    },
    /// Follows an agent.
    #[doc(hidden)]
    Watch {
        /// Which, or none.
        agent: Option<u32>,
    },
    /// Borrows an agent from its mind, to play it by hand.
    #[doc(hidden)]
    TakeOver {
        /// Which, or none to give it back.
        agent: Option<u32>,
    },
    /// The person has clicked the ground.
    #[doc(hidden)]
    Click {
        /// Where.
        at: [f32; 2],
    },
    /// What the person is pressing, for one tick.
    #[doc(hidden)]
    Control {
        /// The keys.
        #[cfg_attr(test, ts(type = "import('./sim').Controls"))]
        controls: Controls,
        /// Counts up, so that the page can tell which of its inputs a snapshot includes.
        #[serde(default)]
        number: u32,
    },
}

/// What the page is told. A host only serialises one and passes it on, so its variants promise nothing.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts", rename = "MatchNotice"))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Notice {
    /// What can be played. It comes first.
    #[doc(hidden)]
    Welcome(Welcome),
    /// A match has begun.
    #[doc(hidden)]
    Started(Started),
    /// The match as it stands.
    #[doc(hidden)]
    Snapshot(Snapshot),
    /// The match is over.
    #[doc(hidden)]
    Ended(Ending),
    /// News for the tools in the page's drawer.
    #[serde(rename = "workshop")]
    #[non_exhaustive]
    #[doc(hidden)]
    Tool {
        /// The news.
        notice: ToolNotice,
    },
    /// A dropped map, in our own format. The page keeps it, so that it outlasts the host.
    #[non_exhaustive]
    #[doc(hidden)]
    Map {
        /// The name of its file.
        name: String,
        /// The level.
        text: String,
    },
    /// Dropped brains, for the page to keep.
    #[non_exhaustive]
    #[doc(hidden)]
    Brains {
        /// At least one.
        brains: Vec<OpenedBrain>,
        /// Whether nothing else was opened with them.
        are_alone: bool,
    },
    /// A course that can now be played.
    #[non_exhaustive]
    #[doc(hidden)]
    Course {
        /// What is in it.
        course: CourseCard,
        /// If it has just been dropped: the name and the text of each file, for the page to keep.
        files: Option<Vec<(String, String)>>,
    },
    /// Dropped files cannot be opened until the person has said more.
    #[non_exhaustive]
    #[doc(hidden)]
    Question {
        /// What to ask.
        question: Question,
    },
    /// Something to show for a moment, such as why a request was not granted.
    #[non_exhaustive]
    #[doc(hidden)]
    Remark {
        /// A sentence or two.
        message: String,
    },
    /// A mistake to show until the person has dealt with it.
    #[non_exhaustive]
    #[doc(hidden)]
    Trouble {
        /// The place and the cause.
        message: String,
    },
}

impl Notice {
    /// A [`Remark`](Self::Remark).
    pub fn remark(message: impl Into<String>) -> Self {
        Self::Remark { message: message.into() }
    }

    /// A [`Trouble`](Self::Trouble).
    pub fn trouble(message: impl Into<String>) -> Self {
        Self::Trouble { message: message.into() }
    }
}

impl From<InputError> for Notice {
    fn from(error: InputError) -> Self {
        Self::trouble(error.to_string())
    }
}

impl From<ToolNotice> for Notice {
    fn from(notice: ToolNotice) -> Self {
        Self::Tool { notice }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Welcome {
    /// The name of the host's command, for advice on what to type.
    pub(crate) program: String,
    pub(crate) games: Vec<GameCard>,
    /// The game to start without showing the title screen.
    pub(crate) open: Option<&'static str>,
    /// Whether the page should leave the first match to the host, and ask for it with `Open`.
    pub(crate) has_opening: bool,
    /// Whether the games come with challenges.
    pub(crate) has_course: bool,
    /// Whether the one game runs in another engine, and is seen through its probe. There is then no match to choose.
    pub(crate) is_probe: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Started {
    pub(crate) choices: Choices,
    /// By side, what to call each mind.
    pub(crate) mind_names: Vec<String>,
    /// A match from a link counts as one, since its choices cannot start it again either.
    pub(crate) is_recording: bool,
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub(crate) scenery: ByteBuf,
    /// How the game is played with these settings. An old recording may have settings that mean nothing now.
    pub(crate) rules: Option<String>,
}

/// One frame of a match, and what has happened since the last.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[doc(hidden)]
pub struct Snapshot {
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub(crate) frame: ByteBuf,
    /// All those since the last snapshot that was sent.
    #[cfg_attr(test, ts(type = "Array<{ tick: number, kind: string }>"))]
    pub(crate) events: Vec<MatchEvent>,
    pub(crate) paused: bool,
    pub(crate) speed: f32,
    /// The number of the page's last input that has been played.
    pub(crate) played: u32,
    /// Goes up when this frame does not follow on from the last.
    pub(crate) jumps: u32,
    /// There is none while the page's drawer is closed. A large one comes only with some frames of a running match.
    pub(crate) tools: Option<Box<ToolState>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) probe: Option<Box<ProbeCard>>,
}

impl Snapshot {
    /// A page that falls further behind than this many events misses the oldest.
    const MOST_EVENTS: usize = 512;

    /// Takes the place of one that a slow page has not been sent yet, and so carries its events too.
    pub(crate) fn supersede(&mut self, mut unsent: Self) {
        // After a jump, the earlier events are of another time.
        if unsent.jumps == self.jumps {
            unsent.events.append(&mut self.events);
            self.events = unsent.events;
            self.tools = self.tools.take().or(unsent.tools);
        }
        self.drop_oldest_events();
    }

    pub(crate) fn drop_oldest_events(&mut self) {
        let surplus = self.events.len().saturating_sub(Self::MOST_EVENTS);
        self.events.drain(..surplus);
    }
}

/// What a viewer is told of a match that is over, beyond its last frame.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[doc(hidden)]
pub struct Ending {
    /// The final hash, if the command `run` would print the same.
    pub(crate) hash: Option<String>,
    #[cfg_attr(test, ts(type = "Array<import('./sim').Forfeit>"))]
    pub(crate) forfeits: Vec<Forfeit>,
    /// Why the game sets no best time for this page's player.
    pub(crate) easing: Option<Easing>,
}

/// Something that made a game easier, so that it sets no best time.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(rename_all = "snake_case")]
pub enum Easing {
    Slowed,
    Stepped,
    Rewound,
    EditedBrain,
    SettingsFile,
    Absent,
}

#[cfg(test)]
mod tests {
    use hivestate_sim::Ticks;

    use super::*;

    fn event(tick: u32) -> MatchEvent {
        MatchEvent::new(Ticks(tick), "beat", None)
    }

    fn snapshot(tick: u32, jumps: u32) -> Snapshot {
        let frame = tick.to_le_bytes().to_vec().into();
        Snapshot { frame, events: vec![event(tick)], jumps, ..Snapshot::default() }
    }

    #[test]
    fn unsent_snapshots_become_one_with_the_newest_frame_and_the_latest_events_in_order() {
        let mut waiting = snapshot(0, 0);
        for tick in 1..1000 {
            let unsent = std::mem::replace(&mut waiting, snapshot(tick, 0));
            waiting.supersede(unsent);
        }
        let latest: Vec<_> = (1000 - Snapshot::MOST_EVENTS..1000).map(|tick| event(tick as u32)).collect();
        assert_eq!(waiting.frame[..], 999_u32.to_le_bytes());
        assert_eq!(waiting.events, latest);
    }

    #[test]
    fn events_from_before_a_jump_are_not_carried_over() {
        let mut after_the_jump = snapshot(3, 1);
        after_the_jump.supersede(snapshot(90, 0));
        assert_eq!(after_the_jump.events, [event(3)]);
    }
}
