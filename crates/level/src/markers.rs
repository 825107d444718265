//! Markers, and the kinds of them that a game declares.

use std::ops::Range;

use hivestate_nav::Point;

use crate::import::Kinds;
use crate::{Level, LevelError};

/// A place that means something to a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// What it is, such as `base` or `kit`.
    pub kind: String,
    /// Whose it is, such as `red`.
    pub side: Option<String>,
    /// What its author called it, in a map from another tool.
    pub name: Option<String>,
    /// Where it is.
    pub at: Point,
    /// Its bytes in the file. They are none if it was not written there.
    pub span: Range<usize>,
}

impl Marker {
    /// The kind of a marker that only names a place. No game uses it, and it need not be on the floor.
    pub const LANDMARK: &str = "landmark";

    /// A marker that is in no file, for a game to add to a level.
    pub fn new(kind: &str, side: Option<&str>, at: Point) -> Self {
        Self { kind: kind.into(), side: side.map(Into::into), name: None, at, span: 0..0 }
    }

    /// Whether it is of the kind [`LANDMARK`](Self::LANDMARK).
    pub fn is_landmark(&self) -> bool {
        self.kind == Self::LANDMARK
    }
}

/// A kind of marker that a game uses.
///
/// ```
/// use hivestate_level::{Level, MarkerKind};
///
/// const KINDS: &[MarkerKind] = &[MarkerKind::new("coin"), MarkerKind::new("den").for_sides(&["foxes", "hens"])];
///
/// let level = Level::parse("grid = '..c..'\nlegend = { c = { kind = 'coim' } }")?;
/// assert!(level.check_kinds_with(KINDS).unwrap_err().message.starts_with("unknown marker `coim`"));
/// # Ok::<(), hivestate_level::LevelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarkerKind {
    /// What a level file gives as the marker's `kind`.
    pub name: &'static str,
    /// Each such marker must belong to one of these. With none, it needs no side.
    pub sides: &'static [&'static str],
    /// Whether an object of this kind in a Tiled map is read as a landmark, until [`Level::adopt_landmarks`] takes it up.
    pub is_adopted: bool,
}

impl MarkerKind {
    /// A kind that belongs to no side. Write its name in lower case, with `_` between the words.
    pub const fn new(name: &'static str) -> Self {
        Self { name, sides: &[], is_adopted: false }
    }

    /// The same kind, but each marker of it must belong to one of these sides.
    pub const fn for_sides(self, sides: &'static [&'static str]) -> Self {
        Self { sides, ..self }
    }

    /// The same kind, but a Tiled map is read as if there were no such kind, so a `blue plate` stays a landmark.
    ///
    /// It suits a kind that only some settings use, or one that is added to a game for which maps have been drawn
    /// already. When the game wants such markers, it calls [`Level::adopt_landmarks`].
    pub const fn adopted(self) -> Self {
        Self { is_adopted: true, ..self }
    }
}

impl Level {
    /// The markers of one kind, in file order.
    pub fn markers_of(&self, kind: &str) -> impl Iterator<Item = &Marker> {
        self.markers.iter().filter(move |marker| marker.kind == kind)
    }

    /// The places of the markers of one kind, in file order. Given a side, it has only that side's.
    pub fn places_of(&self, kind: &str, side: Option<&str>) -> Vec<Point> {
        let wanted = self.markers_of(kind).filter(|marker| side.is_none() || marker.side.as_deref() == side);
        wanted.map(|marker| marker.at).collect()
    }

    /// Turns each landmark whose name says that it is of this kind, as `Red Stand 2` does, into such a marker.
    pub fn adopt_landmarks(&mut self, kind: MarkerKind) {
        let kinds = Kinds::only(kind);
        for landmark in self.markers.iter_mut().filter(|marker| marker.is_landmark()) {
            if let Some(name) = &landmark.name
                && let Some(named) = kinds.marker_named(name, landmark.at)
            {
                landmark.kind = named.kind;
                landmark.side = named.side;
            }
        }
    }

    /// Refuses a marker that is of none of a game's kinds, as after a slip of the pen.
    ///
    /// The standard [`Marker::KINDS`] always pass, since a random level or an imported maze has them whatever the game.
    pub fn check_kinds_with(&self, kinds: &[MarkerKind]) -> Result<(), LevelError> {
        let mut known = Vec::new();
        for kind in kinds.iter().filter(|kind| !kind.is_adopted) {
            if !Marker::KINDS.contains(&kind.name) && !known.contains(&kind.name) {
                known.push(kind.name);
            }
        }
        known.extend(Marker::KINDS);
        // These are seldom what was meant, so the message lists them last.
        for kind in kinds {
            if !known.contains(&kind.name) {
                known.push(kind.name);
            }
        }
        for marker in &self.markers {
            if !known.contains(&marker.kind.as_str()) {
                let cause = format!("unknown marker `{}`: choose from {}", marker.kind, known.join(", "));
                return Err(LevelError::at(marker.span.clone(), cause));
            }
        }
        Ok(())
    }

    /// Refuses a marker that has none of the sides that its kind needs.
    pub fn check_sides(&self, kinds: &[MarkerKind]) -> Result<(), LevelError> {
        for marker in &self.markers {
            let Some(kind) = kinds.iter().find(|kind| kind.name == marker.kind) else { continue };
            let has_a_known_side = marker.side.as_deref().is_some_and(|side| kind.sides.contains(&side));
            if !kind.sides.is_empty() && !has_a_known_side {
                let choices: Vec<_> = kind.sides.iter().map(|side| format!("`side = {side:?}`")).collect();
                let article = if kind.name.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
                let cause = format!("{article} {} needs {}", kind.name, choices.join(" or "));
                return Err(LevelError::at(marker.span.clone(), cause));
            }
        }
        Ok(())
    }

    /// What to call a marker in a message. Its place is in cells.
    pub fn describe(&self, Marker { kind, side, name, at, .. }: &Marker) -> String {
        let name = name.as_ref().map(|name| format!(" {name:?}")).unwrap_or_default();
        let side = side.as_ref().map(|side| format!("{side} ")).unwrap_or_default();
        format!("the {side}{kind}{name} at ({:.1}, {:.1})", at[0] / self.cell, at[1] / self.cell)
    }
}
