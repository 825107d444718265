//! The messages with which a match is chosen.

use serde::{Deserialize, Serialize};

use super::Word;

/// A match as the page picks it: by names from its game's card, never by paths.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[doc(hidden)]
pub struct Choices {
    pub(crate) game: String,
    /// Text, since JavaScript's numbers cannot hold every seed. Empty asks for a new one.
    pub(crate) seed: String,
    pub(crate) level: Option<String>,
    pub(crate) preset: Option<String>,
    /// One for each side. A brain that the page has lent goes by its key.
    pub(crate) minds: Vec<String>,
    /// `KEY=VALUE` pairs.
    pub(crate) settings: Vec<String>,
    /// A scenario decides all but the seed and the mind of the side under test.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) scenario: Option<ScenarioChoice>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct ScenarioChoice {
    pub course: String,
    pub file: String,
    /// Its place in that file, from 0.
    pub number: usize,
}

/// Where in a match to pause, and whom to watch there.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Spot {
    pub(crate) tick: u32,
    pub(crate) agent: Option<u32>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct GameCard {
    pub title: String,
    pub about: &'static str,
    pub seats: u32,
    /// Without one, the page draws the game from its scenes.
    pub has_own_look: bool,
    pub notable_events: &'static [&'static str],
    /// There are none in a game whose agents no person can play.
    pub pilot_buttons: Option<&'static [&'static str]>,
    pub takes_clicks: bool,
    /// Each side's name, and the minds that it can have.
    pub sides: Vec<(&'static str, Vec<Offer>)>,
    pub levels: Vec<Offer>,
    pub presets: Vec<Offer>,
    pub defaults: Choices,
    /// What is played with no preset, and then under each one.
    pub usual: Vec<UsualChoices>,
    /// For the editor to complete.
    pub words: Vec<Word>,
    /// The text of a new brain.
    pub starter: String,
    /// The sides whose minds have a ladder to climb.
    pub ladder_sides: Vec<usize>,
}

/// The level and the minds that go with a preset. When the preset changes, they replace those of the one before.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct UsualChoices {
    pub preset: Option<&'static str>,
    pub level: Option<&'static str>,
    pub minds: Vec<&'static str>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Offer {
    pub name: String,
    pub about: String,
}

/// Why files are sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Purpose {
    /// To be shown at once.
    #[default]
    Play,
    /// A map is for the list of levels, since the match is still being chosen.
    Offer,
    /// It is the text of an earlier `Notice::Map`, for the match that is asked for next.
    Restore,
    /// They are the files of a course that the page has kept, or that is served beside it.
    Course,
}

/// What the person has said to the questions about dropped files.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Answers {
    pub(crate) file: Option<String>,
    pub(crate) walls: Vec<String>,
    pub(crate) scale: Option<f32>,
}

/// What must be known before dropped files can be opened. The page sends them again with the answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Question {
    WhichFile { files: Vec<String> },
    WhichWalls { file: String, layers: Vec<String>, scale: f32 },
}
