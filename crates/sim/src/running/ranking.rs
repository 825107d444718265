//! Who has won. The engine decides this in the same way for every game.

use serde::Serialize;

use crate::{AnyMatch, GameInfo};

/// How the sides of a match stand. A side that has forfeited loses, whatever its score and whatever the game's own
/// outcome says. Of the other sides, the one with the highest score wins.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// The name of the side that has won, or that leads if the match is not over. There is none in a draw, when every
    /// side has forfeited, or in a game of one side.
    pub winner: Option<&'static str>,
    /// Each side, in the game's order.
    pub sides: Vec<SideResult>,
}

/// How one side has done.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SideResult {
    /// The side's name.
    pub side: &'static str,
    /// Its [score](crate::Game::score).
    pub score: f64,
    /// Whether its mind has forfeited.
    pub forfeited: bool,
}

impl Ranking {
    /// The ranking of a match of this game, as it stands.
    pub fn of(game: &GameInfo, playing: &dyn AnyMatch) -> Self {
        let forfeits = playing.summary().forfeits;
        let mut sides = Vec::new();
        for (index, side) in game.sides.iter().enumerate() {
            let forfeited = forfeits.iter().any(|forfeit| forfeit.side == side.name);
            sides.push(SideResult { side: side.name, score: playing.score(index), forfeited });
        }
        Self { winner: winner_among(&sides), sides }
    }

    /// The winner's place among the game's sides.
    pub fn winning_side(&self) -> Option<usize> {
        self.sides.iter().position(|result| Some(result.side) == self.winner)
    }
}

impl SideResult {
    fn beats(&self, other: &Self) -> bool {
        !self.forfeited && (other.forfeited || self.score > other.score)
    }
}

fn winner_among(sides: &[SideResult]) -> Option<&'static str> {
    if sides.len() < 2 {
        return None;
    }
    let beats_the_rest =
        |one: &&SideResult| sides.iter().all(|other| other.side == one.side || one.beats(other));
    sides.iter().find(beats_the_rest).map(|winner| winner.side)
}
