//! The numbers that a viewer shows during a match, and at its end.

use serde::{Deserialize, Serialize};

use super::Colour;
use crate::Game;

/// A number with a name.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct Score {
    /// Whose it is, or what it counts.
    pub label: String,
    /// The number.
    pub value: f64,
    /// The colour to write it in.
    #[serde(default)]
    pub colour: Colour,
}

impl Score {
    /// A number with a name.
    pub fn new(label: impl Into<String>, value: impl Into<f64>, colour: Colour) -> Self {
        Self { label: label.into(), value: value.into(), colour }
    }

    /// The score of each of a game's sides.
    pub(crate) fn of_sides<G: Game>(game: &G) -> Vec<Self> {
        let mut scores = Vec::new();
        for (index, side) in G::INFO.sides.iter().enumerate() {
            scores.push(Self::new(side.name, game.score(index), Colour::of_side(&G::INFO, index)));
        }
        scores
    }
}

/// How a match that is drawn from scenes has ended.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct Standings {
    /// The final score of each side.
    pub scores: Vec<Score>,
    /// The winner's place in `scores`. There is none after a draw, or in a game of one side.
    pub winner: Option<usize>,
}

impl Standings {
    /// The score of each side, and the place among them of the side that has won, if one has.
    pub fn new(scores: Vec<Score>, winner: Option<usize>) -> Self {
        Self { scores, winner }
    }
}
