//! The simulation: a [`Game`] owns the rules, a [`Mind`] decides for a side, and a [`Match`] runs the two.
//! Nothing here has a clock, a socket or a process, and the same inputs give the same match on any platform.

mod bots;
mod dice;
mod game;
mod history;
mod hosting;
mod input;
mod lexicon;
mod minds;
mod recording;
mod senses;
mod tick;
mod units;

pub use bots::{Bot, BotThought, Bots, Forfeit, Launcher};
pub use dice::Dice;
pub use game::{BuiltIn, Event, Game, GameInfo, Insight, Placement, Refusal, Role, Side, Whereabouts};
pub use history::{Entry, StateChanges, Take};
pub use hosting::{AnyMatch, GameEntry, Input, Inspection, Summary, Terrain};
pub use input::{InputError, LevelFile, Setting, SettingValue, Settings, Setup, Source};
pub use lexicon::Lexicon;
pub use minds::{AgentLogic, AgentOrders, Controls, Mind, Orders, PerAgent, Percept, Turn, brain_mind};
pub use recording::{Recording, Verification};
pub use senses::{Eye, Observation, Seen, Sightings};
pub use tick::{Happening, Match, Report, StateHasher, Step, World};
pub use units::{AgentId, Ticks};
