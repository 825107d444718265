//! The schema of each kind of file: the keys that its reader's types declare, with the names that the games allow.
//!
//! Taplo completes from plain properties, and not from an `if`. So the properties allow what any of the games does, and
//! an `if` for each game then holds a file to the one that it names.

use std::slice;

use hivestate_sim::GameEntry;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Value, json};

use super::names::{self, allow_only, suggest};
use super::{settings, tidying};

/// The newest draft that both Taplo and Tombi read in full.
const DRAFT: &str = "http://json-schema.org/draft-07/schema#";

pub fn level(games: &[GameEntry]) -> Value {
    let mut level = derived(hivestate_level::level_schema);
    let keys = &mut level["properties"];
    name_markers(&mut keys["markers"]["items"]["properties"], games);
    name_markers(&mut keys["legend"]["additionalProperties"]["properties"], games);
    level
}

pub fn scenario(games: &[GameEntry]) -> Value {
    let mut file = derived(hivestate_arena::scenario_schema);
    let keys = &mut file["properties"];
    keys["legend"] = level(games)["properties"]["legend"].take();
    name_games_and_sides(keys, games);
    name_minds_and_rules(keys, games);
    suggest(&mut keys["level"], names::levels(games));
    suggest(&mut keys["challenge"]["properties"]["start_from"], names::minds(games));

    let mut listed = json!({ "type": "object", "additionalProperties": false, "properties": keys });
    if let Value::Object(own_keys) = &mut listed["properties"] {
        own_keys.retain(|key, _| key != "scenario" && key != "challenge");
    }
    hold_to_named_game(&mut listed, games, rules_of);
    file["properties"]["scenario"]["items"] = listed;
    hold_to_named_game(&mut file, games, |game| {
        let mut keys = rules_of(game);
        // A listed scenario has the file's game, unless it names its own.
        let inheriting = json!({
            "if": { "required": ["game"], "additionalProperties": true },
            "else": some_keys(keys.clone()),
            "additionalProperties": true,
        });
        keys["scenario"] = json!({ "items": inheriting });
        keys
    });
    file
}

pub fn assignment(games: &[GameEntry]) -> Value {
    let mut file = derived(hivestate_classroom::assignment_schema);
    name_games_and_sides(&mut file["properties"], games);
    let opponent = &mut file["properties"]["opponent"]["items"]["properties"];
    name_minds_and_rules(opponent, games);
    opponent["levels"]["items"]["description"] = "A built-in level or a file.".into();
    suggest(&mut opponent["levels"]["items"], names::levels(games));
    hold_to_named_game(&mut file, games, |game| {
        let rules = rules_of(game);
        json!({ "side": rules["side"], "opponent": { "items": some_keys(rules.clone()) } })
    });
    file
}

pub fn settings(game: &GameEntry) -> Value {
    json!({
        "$schema": DRAFT,
        "title": format!("Settings of {}", game.info.title),
        "type": "object",
        "properties": settings::properties(slice::from_ref(game)),
        "additionalProperties": false,
    })
}

/// Every part is written out where it is used, so that it can be filled in there.
fn derived(describe: fn(SchemaGenerator) -> Schema) -> Value {
    let mut options = SchemaSettings::draft07().with_transform(RecursiveTransform(tidying::tidy));
    options.inline_subschemas = true;
    describe(options.into_generator()).to_value()
}

fn name_markers(keys: &mut Value, games: &[GameEntry]) {
    allow_only(&mut keys["kind"], names::marker_kinds(games));
    suggest(&mut keys["side"], names::marker_sides(games));
}

fn name_games_and_sides(keys: &mut Value, games: &[GameEntry]) {
    allow_only(&mut keys["game"], games.iter().map(|game| game.info.name));
    allow_only(&mut keys["side"], names::sides(games));
}

fn name_minds_and_rules(keys: &mut Value, games: &[GameEntry]) {
    suggest(&mut keys["mind"], names::minds(games));
    suggest(&mut keys["against"], names::minds(games));
    allow_only(&mut keys["preset"], names::presets(games));
    keys["settings"]["properties"] = settings::properties(games).into();
    keys["settings"]["additionalProperties"] = false.into();
}

/// What one game allows of the keys that differ from game to game.
fn rules_of(game: &GameEntry) -> Value {
    let games = slice::from_ref(game);
    let mut keys = json!({
        "settings": { "properties": settings::properties(games), "additionalProperties": false },
    });
    allow_only(&mut keys["side"], names::sides(games));
    allow_only(&mut keys["preset"], names::presets(games));
    keys
}

/// A table of which only these keys are described. Tombi allows no others unless it is told to.
fn some_keys(keys: Value) -> Value {
    json!({ "properties": keys, "additionalProperties": true })
}

/// The conditions are a chain of `else`, since Taplo offers no keys for a table that has an `allOf`.
fn hold_to_named_game(table: &mut Value, games: &[GameEntry], keys_of: fn(&GameEntry) -> Value) {
    if games.len() == 1 {
        return;
    }
    let mut link = table;
    for game in games {
        link["if"] = some_keys(json!({ "game": { "const": game.info.name } }));
        link["if"]["required"] = json!(["game"]);
        link["then"] = some_keys(keys_of(game));
        link["else"] = some_keys(json!({}));
        link = &mut link["else"];
    }
}
