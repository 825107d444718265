//! The simulation: a [`Game`] owns the rules, a [`Mind`] decides for a side, and a [`Match`] runs the two.
//! Nothing here has a clock, a socket or a process, and the same inputs give the same match.
//!
//! A [`GameEntry`] stands for any game, a [`Source`] for any mind, and a [`Runner`] plays a match between them.
//!
//! # Features
//!
//! All three are on by default. With none, the crate uses no file and no thread.
//!
//! - `files` reads brains, levels, settings and recordings from the disk.
//! - `threads` shares the work of a large match among rayon's threads. The match is the same without it.
//! - `snippets` has errors and warnings quote the lines that they are about. Without it, each is one line.

mod bots;
mod dice;
mod game;
mod game_info;
mod history;
mod hosting;
mod input;
mod ladder;
mod level_rules;
mod lexicon;
mod map;
mod minds;
mod recording;
mod running;
mod scene;
mod senses;
mod tick;
mod units;

pub use bots::{Bot, BotThought, Bots, Forfeit, Launcher, QuestionTally};
pub use dice::Dice;
pub use game::{Event, EventField, Game, Insight, Placement, Refusal, Role, Whereabouts};
pub use game_info::{BuiltIn, GameInfo, PresetDefaults, Side};
pub use history::{FilmReason, Footprint, StateChanges, Take, TimelineEntry};
pub use hosting::{
    AnyMatch, Frame, GameEntry, Input, Inspection, MatchEvent, MatchResult, PastLog, Show, Summary, Watched,
};
pub use input::{
    Diagnostic, InputError, LevelFile, RelatedPlace, Setting, SettingValue, Settings, Setup, Severity,
    Source, UnreadMap, stored_level,
};
pub use ladder::Ladder;
pub use level_rules::{Furnisher, LevelRules};
pub use lexicon::Lexicon;
pub use map::Map;
pub use minds::{
    AgentLogic, AgentOrders, Controls, Mind, MindInfo, MindKind, Orders, PerAgent, Percept, StateLabel, Turn,
    brain_mind,
};
pub use recording::{Recording, Verification};
pub use running::{NEVER, Ranking, RefusedCommands, Runner, ShouldStop, SideResult};
pub use scene::{Backdrop, Bar, Colour, Entity, Scene, Score, Shape, SideColour, Standings, Terrain};
pub use senses::{Eye, Observation, Seen, Sightings};
pub use tick::{Audience, Happening, Match, Report, StateHasher, Step, World};
pub use units::{AgentId, Ticks};
