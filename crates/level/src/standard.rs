//! The markers that the file format itself fixes.
//!
//! A level's text must give the same level in every program, since recordings and tournaments store only the text. So
//! no game has a say in a grid's letters, in the sides that `mirror` swaps, or in the markers of a random level or of
//! an imported maze. All of those use the kinds here. Any game may use them, and a game that does not passes them over.

use crate::{Level, LevelError, Marker, MarkerKind};

pub(crate) const SIDES: &[&str] = &["red", "blue"];

/// The kinds that an object in a Tiled map can be, whatever the game.
pub(crate) const KINDS: &[MarkerKind] = &[
    MarkerKind::new("base").for_sides(SIDES),
    MarkerKind::new("flag").for_sides(SIDES),
    MarkerKind::new("spawn").for_sides(SIDES),
    MarkerKind::new("kit"),
    MarkerKind::new("power_up"),
    MarkerKind::new("professor"),
    MarkerKind::new("student"),
];

/// A letter that every grid may use, and the marker that it stands for.
pub(crate) struct Letter {
    pub letter: char,
    pub kind: &'static str,
    pub side: Option<&'static str>,
}

pub(crate) const LETTERS: [Letter; 10] = [
    Letter { letter: 'R', kind: "base", side: Some("red") },
    Letter { letter: 'B', kind: "base", side: Some("blue") },
    Letter { letter: 'r', kind: "spawn", side: Some("red") },
    Letter { letter: 'b', kind: "spawn", side: Some("blue") },
    Letter { letter: '1', kind: "flag", side: Some("red") },
    Letter { letter: '2', kind: "flag", side: Some("blue") },
    Letter { letter: '+', kind: "kit", side: None },
    Letter { letter: '*', kind: "power_up", side: None },
    Letter { letter: 'P', kind: "professor", side: None },
    Letter { letter: 'S', kind: "student", side: None },
];

impl Marker {
    /// The standard kinds, which the file format itself gives rise to. A game adds its own with [`MarkerKind`].
    pub const KINDS: &[&str] =
        &["base", "flag", "spawn", "kit", "power_up", "professor", "student", Self::LANDMARK];

    /// The letter that stands for it in a grid with no legend, if there is one.
    #[doc(hidden)]
    pub fn standard_letter(&self) -> Option<char> {
        let fits = |letter: &Letter| {
            letter.kind == self.kind && (letter.side.is_none() || letter.side == self.side.as_deref())
        };
        LETTERS.into_iter().find(fits).map(|letter| letter.letter)
    }
}

impl Level {
    /// Refuses a marker that is of none of the standard [`Marker::KINDS`], as after a slip of the pen.
    pub fn check_kinds(&self) -> Result<(), LevelError> {
        self.check_kinds_with(&[])
    }
}

/// The side of a marker's twin in a level that has `mirror`.
pub(crate) fn mirrored_side(side: &str) -> &str {
    match side {
        "red" => "blue",
        "blue" => "red",
        other => other,
    }
}
