//! Values and times as people read them.

use hivestate_sim::Ticks;
use serde_json::Value;

/// As in `1:05`.
pub fn clock(time: Ticks) -> String {
    let seconds = time.0 / Ticks::SECOND.0;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// As in `red 2, blue 1`.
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
