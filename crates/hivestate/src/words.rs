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
    let ending = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

pub fn in_words(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| format!("{name} {}", in_words(value)))
            .collect::<Vec<_>>()
            .join(", "),
        other => other.to_string(),
    }
}

/// The reason, and under it what the bot last printed.
pub fn forfeit_in_words(forfeit: &Forfeit) -> String {
    forfeit.output.iter().fold(forfeit.reason.clone(), |text, line| text + "\n  | " + line)
}
