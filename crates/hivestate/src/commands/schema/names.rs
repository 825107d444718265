//! The names that the games give to their sides, minds, levels, presets and markers.

use hivestate_level::Marker;
use hivestate_sim::GameEntry;
use serde_json::{Value, json};

/// A name that an editor may offer.
pub struct Suggestion {
    name: &'static str,
    about: String,
}

impl Suggestion {
    fn new(game: &GameEntry, name: &'static str, about: &str) -> Self {
        Self { name, about: format!("{}: {about}", game.info.name) }
    }
}

/// Lets a key have these values, and no others.
pub fn allow_only<'a>(key: &mut Value, names: impl IntoIterator<Item = &'a str>) {
    let mut distinct = Vec::new();
    for name in names {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    // An `enum` may not be empty.
    if distinct.is_empty() {
        key["not"] = json!({});
    } else {
        key["enum"] = json!(distinct);
    }
}

/// Offers these values for a key that takes any text, such as a path.
pub fn suggest(key: &mut Value, suggestions: Vec<Suggestion>) {
    let mut distinct: Vec<Suggestion> = Vec::new();
    for suggestion in suggestions {
        match distinct.iter_mut().find(|earlier| earlier.name == suggestion.name) {
            Some(earlier) if earlier.about == suggestion.about => {}
            Some(earlier) => earlier.about += &format!("\n\n{}", suggestion.about),
            None => distinct.push(suggestion),
        }
    }
    if distinct.is_empty() {
        return;
    }
    let names: Vec<_> = distinct.iter().map(|suggestion| suggestion.name).collect();
    let abouts: Vec<_> = distinct.iter().map(|suggestion| &suggestion.about).collect();
    // Taplo offers a key once for each of its forms, so the names are one form, and not one each.
    key["anyOf"] = json!([
        { "description": key["description"], "enum": names, "x-taplo": { "docs": { "enumValues": abouts } } },
        { "description": key["description"], "type": "string" },
    ]);
}

pub fn sides(games: &[GameEntry]) -> impl Iterator<Item = &'static str> {
    games.iter().flat_map(|game| game.info.sides).map(|side| side.name)
}

pub fn presets(games: &[GameEntry]) -> impl Iterator<Item = &'static str> {
    games.iter().flat_map(|game| game.info.presets).map(|preset| preset.name)
}

pub fn marker_kinds(games: &[GameEntry]) -> impl Iterator<Item = &'static str> {
    let own_kinds = games.iter().flat_map(|game| game.info.markers).map(|kind| kind.name);
    own_kinds.chain(Marker::KINDS.iter().copied())
}

pub fn marker_sides(games: &[GameEntry]) -> Vec<Suggestion> {
    let mut suggestions = Vec::new();
    for game in games {
        let sides = game.info.markers.iter().flat_map(|kind| kind.sides);
        suggestions.extend(sides.map(|side| Suggestion::new(game, side, "One of its sides.")));
    }
    suggestions
}

pub fn minds(games: &[GameEntry]) -> Vec<Suggestion> {
    let mut suggestions = Vec::new();
    for game in games {
        suggestions.extend(game.minds().map(|mind| Suggestion::new(game, mind.name, mind.about)));
    }
    suggestions
}

pub fn levels(games: &[GameEntry]) -> Vec<Suggestion> {
    let mut suggestions = Vec::new();
    for game in games {
        suggestions
            .extend(game.info.levels.iter().map(|level| Suggestion::new(game, level.name, level.about())));
    }
    suggestions
}
