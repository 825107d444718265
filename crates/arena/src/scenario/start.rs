//! A scenario's `start`, such as `start = { seconds = 170, score = { red = 2, blue = 1 } }`.
//!
//! Both parts reach the game as placements, so recordings and links play them again as they do any other.

use std::ops::Range;

use hivestate_sim::{GameEntry, GameInfo, InputError, Placement};
use toml::Value;

use super::WrittenPlacement;
use super::file::Reader;

const SCORE: &str = "`score` must be a number, or a number for each side, as in { red = 2, blue = 1 }";

impl Reader<'_> {
    pub(super) fn start(&self, game: &GameEntry, side: usize) -> Result<Vec<WrittenPlacement>, InputError> {
        let written = |placement, span: Range<usize>| WrittenPlacement {
            placement,
            line: self.line(span.start),
            is_start: true,
        };
        let mut placements = Vec::new();
        if let Some(seconds) = self.key(|keys| &keys.start.seconds) {
            placements.push(written(clock(*seconds.get_ref()), seconds.span()));
        }
        if let Some(score) = self.key(|keys| &keys.start.score) {
            let placement = scores(score.get_ref(), &game.info, side);
            placements
                .push(written(placement.map_err(|cause| self.error(score.span(), &cause))?, score.span()));
        }
        Ok(placements)
    }
}

fn clock(seconds: f32) -> Placement {
    Placement { name: "clock".into(), at: [0.0; 2], details: vec![("seconds".into(), seconds)] }
}

/// A number alone is the score of the side under test.
fn scores(written: &Value, game: &GameInfo, side: usize) -> Result<Placement, String> {
    let number = |value: &Value| value.clone().try_into::<f32>().map_err(|_| SCORE);
    let mut details = Vec::new();
    if let Value::Table(scores) = written {
        let sides = || game.sides.iter().map(|side| side.name);
        for (name, score) in scores {
            if sides().all(|side| side != name) {
                return Err(InputError::unknown("side", name, sides()).headline().into());
            }
            details.push((name.clone(), number(score)?));
        }
    } else {
        details.push((game.sides[side].name.into(), number(written)?));
    }
    Ok(Placement { name: "score".into(), at: [0.0; 2], details })
}
