//! What the page is told of a game that it sees through a probe. Each frame of that game is a tick.

use serde::Serialize;

use super::Spot;

/// It comes with each snapshot.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct ProbeCard {
    /// The oldest frame that is kept.
    pub first: u32,
    /// The game's time at the frame on show.
    pub seconds: f64,
    /// On average.
    pub frames_a_second: f32,
    /// Whether the game is still running.
    pub is_live: bool,
    /// Whether the frame on show keeps up with the game.
    pub is_following: bool,
    /// Whether the scenes are mirrored, so that the game's y points up. An explanation's places are not.
    pub is_y_up: bool,
    /// The agents that have lanes at this frame, and the watched one. In a crowd, the scene has no names.
    pub names: Vec<(u32, String)>,
    /// A sentence on what the inspected think did not record.
    pub caveat: Option<String>,
    pub trial: Option<TrialCard>,
}

/// How the last edit that was tried on the past has fared.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct TrialCard {
    pub side: usize,
    /// A sentence or two, with code between backticks.
    pub text: String,
    /// The think that they are about.
    pub think: Option<Spot>,
}
