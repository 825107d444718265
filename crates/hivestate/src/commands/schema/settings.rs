//! The schema of each setting, from what its game says of it.

use hivestate_brain::{Type, Vocabulary};
use hivestate_sim::{GameEntry, Setting, SettingValue};
use serde_json::{Map, Value, json};

/// The settings of all these games. One whose name several games use may have the value of any of them.
pub fn properties(games: &[GameEntry]) -> Map<String, Value> {
    let mut properties = Map::new();
    for game in games {
        let words = game.vocabulary();
        for setting in game.settings() {
            let owner = if games.len() > 1 { format!("{}: ", game.info.name) } else { String::new() };
            let about = format!("{owner}{} It is {}.", setting.about, setting.allowed);
            let mut schema = values_of(&setting, &words);
            schema["description"] = about.as_str().into();
            if let Some(earlier) = properties.get(setting.name) {
                let both = format!("{}\n\n{about}", earlier["description"].as_str().unwrap_or_default());
                schema = json!({ "description": both, "anyOf": [earlier, schema] });
            }
            properties.insert(setting.name.into(), schema);
        }
    }
    properties
}

fn values_of(setting: &Setting, words: &Vocabulary) -> Value {
    let plain_types = [(f32::EXPECTED, "number"), (u32::EXPECTED, "integer"), (bool::EXPECTED, "boolean")];
    let (expected, range) = setting.allowed.split_once(" from ").unwrap_or((&setting.allowed, ""));
    let Some((_, ty)) = plain_types.into_iter().find(|(plain, _)| *plain == expected) else {
        return match options_of(setting, words) {
            Some(options) => json!({ "type": "string", "enum": options, "default": setting.default }),
            // Only the game can read a type of its own.
            None => json!({ "type": ["string", "number", "boolean", "array"], "default": setting.default }),
        };
    };
    let mut schema = json!({ "type": ty });
    let unbounded = (if ty == "integer" { "0" } else { "" }, "");
    let (least, most) = range.split_once(" to ").unwrap_or(unbounded);
    for (keyword, text) in [("default", setting.default.as_str()), ("minimum", least), ("maximum", most)] {
        // JSON has no infinity.
        if let Ok(value) = text.parse::<Value>() {
            schema[keyword] = value;
        }
    }
    schema
}

/// The words of a setting that brains know as a choice. They may know an option by a longer name, or know more options.
fn options_of<'a>(setting: &'a Setting, words: &Vocabulary) -> Option<Vec<&'a str>> {
    let Type::Choice(choice) = words.settings().iter().find(|noun| noun.name == setting.name)?.ty else {
        return None;
    };
    let known = &words.choices()[choice.index()].options;
    let mut options = Vec::new();
    for word in setting.allowed.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
        let long_name = format!("{}_{word}", setting.name);
        if !options.contains(&word) && known.iter().any(|option| option == word || *option == long_name) {
            options.push(word);
        }
    }
    Some(options)
}
