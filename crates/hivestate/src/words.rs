//! Values and times as people read them.

use hivestate_sim::{Forfeit, Ticks};
use serde_json::Value;

/// As in `1:05`.
pub fn clock(time: Ticks) -> String {
    let seconds = time.0 / Ticks::SECOND.0;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// As in `1 rule` and `2 rules`.
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 {
        return format!("1 {noun}");
    }
    let ending = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// As in `ctf, bees or professor`.
pub fn alternatives(names: &[impl AsRef<str>]) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// A JSON value with no quotes or braces, as in `red 5, blue 0`.
pub fn in_words(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Object(fields) => {
            let parts: Vec<_> =
                fields.iter().map(|(name, value)| format!("{name} {}", in_words(value))).collect();
            parts.join(", ")
        }
        other => other.to_string(),
    }
}

/// The reason, and under it what the bot last printed.
pub fn forfeit_in_words(forfeit: &Forfeit) -> String {
    let mut text = forfeit.reason.clone();
    for line in &forfeit.output {
        text += "\n  | ";
        text += line;
    }
    text
}
