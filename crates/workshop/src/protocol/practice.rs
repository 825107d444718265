//! The messages about a person's own brains: opening them, judging them, and the challenges that they are written for.

use serde::{Deserialize, Serialize};

use super::{Choices, Spot};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct OpenedBrain {
    /// The name of its file, with no folder and no extension.
    pub name: String,
    pub game: &'static str,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct CourseCard {
    /// That of the course which comes with the games is empty.
    pub name: String,
    pub files: Vec<FileCard>,
    /// Why some files are left out.
    pub complaints: Vec<String>,
}

/// One scenario file of a course.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct FileCard {
    pub name: String,
    /// The side under test in its first scenario.
    pub side: usize,
    /// The match of that scenario, on its first seed.
    pub opening: Choices,
    /// There is none in a file of plain tests.
    pub challenge: Option<ChallengeCard>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct ChallengeCard {
    pub title: String,
    pub text: String,
    pub goal: String,
    pub hints: Vec<String>,
    pub starter: String,
}

/// A question that takes many matches to answer.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum JudgeRequest {
    /// Is the mind of this side better than the rival, under these choices?
    Compare { choices: Choices, side: usize, rival: String },
    /// How far up the ladder does the mind of this side get?
    Ladder { choices: Choices, side: usize },
    /// Does this mind pass the scenarios of a file? With none, each tests the mind that it names.
    Scenarios { course: String, file: String, mind: Option<String> },
}

/// The answer to such a question, or as much of it as is known.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Report {
    /// What is played.
    pub about: String,
    /// From 0 to 1. It may leap to the end, since a clear answer ends the matches early.
    pub progress: f32,
    /// One for each rival or scenario.
    pub rows: Vec<Row>,
    /// It is `pending` until all is played.
    pub standing: Standing,
    /// The answer, once there is one.
    pub conclusion: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Row {
    pub name: String,
    pub standing: Standing,
    /// A sentence each.
    pub details: Vec<String>,
    /// The matches that went worst.
    pub replays: Vec<Replay>,
}

/// How the judged mind has done.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Pending,
    Good,
    Bad,
    Unclear,
}

/// A match to watch.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Replay {
    pub label: String,
    pub choices: Choices,
    /// The side of the judged mind.
    pub side: usize,
    pub at: Option<Spot>,
}
