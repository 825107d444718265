//! What a named object stands for.

use hivestate_nav::Point;

use super::model::Object;
use crate::Marker;

/// `Red Base`, `spawn_blue 2` and a `kit` are what they say. Anything else is a landmark, which no game uses.
pub(super) fn of(object: &Object, at: Point) -> Option<Marker> {
    let name = object.labels().next()?;
    let mut spaced = String::new();
    for letter in object.labels().flat_map(|label| label.chars().chain([' '])) {
        spaced.extend((letter.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(letter);
    }
    let spaced = spaced.to_lowercase();
    let mut words: Vec<_> =
        spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let side = ["red", "blue"].into_iter().find(|side| words.contains(side));
    words.retain(|&word| Some(word) != side);
    words.sort_unstable();
    words.dedup();
    let kind = match (&words[..], side) {
        ([kind @ ("base" | "flag" | "spawn")], Some(_))
        | ([kind @ ("kit" | "professor" | "student")], None) => kind,
        (["power", "up"] | ["powerup"], None) => "power_up",
        _ => "landmark",
    };
    Some(Marker { name: Some(name.into()), ..Marker::new(kind, side.filter(|_| kind != "landmark"), at) })
}
