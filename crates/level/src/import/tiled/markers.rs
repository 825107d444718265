//! What an object's name and class say that it is.

use hivestate_nav::Point;

use super::model::Object;
use crate::Marker;

const SIDES: [&str; 2] = ["red", "blue"];

/// `Red Base`, `spawn_blue 2` and a `kit` are what they say. Anything else is a landmark, which no game uses.
pub(super) fn of(object: &Object, at: Point) -> Option<Marker> {
    let name = object.labels().next()?;
    let labels: Vec<Label> = object.labels().map(Label::read).collect();
    // One label may say it all, whatever the other says. If none does, a `spawn` may be named for its side.
    let any_side = labels.iter().find_map(|label| label.side);
    let alone = labels.iter().find_map(|label| label.marker(label.side, at));
    let marker = alone.or_else(|| labels.iter().find_map(|label| label.marker(label.side.or(any_side), at)));
    Some(Marker { name: Some(name.into()), ..marker.unwrap_or_else(|| Marker::new("landmark", None, at)) })
}

/// A name or a class.
struct Label {
    side: Option<&'static str>,
    /// The others, in lower case and sorted.
    words: Vec<String>,
}

impl Label {
    fn read(text: &str) -> Self {
        let mut spaced = String::new();
        for letter in text.chars() {
            if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(letter);
        }
        let words = spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
        let mut words: Vec<_> = words.map(str::to_lowercase).collect();
        let side = SIDES.into_iter().find(|side| words.iter().any(|word| word == side));
        words.retain(|word| Some(word.as_str()) != side);
        words.sort_unstable();
        words.dedup();
        Self { side, words }
    }

    fn marker(&self, side: Option<&str>, at: Point) -> Option<Marker> {
        let words = self.words.join(" ");
        let kind = match (words.as_str(), side) {
            (kind @ ("base" | "flag" | "spawn"), Some(_))
            | (kind @ ("kit" | "professor" | "student"), None) => kind,
            ("power up" | "powerup", None) => "power_up",
            _ => return None,
        };
        Some(Marker::new(kind, side, at))
    }
}
