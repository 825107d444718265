//! Errors as `--json` prints them.

use hivestate_sim::InputError;
use serde_json::{Map, Value, json};

/// The fields that every error has, whether it ends a command or is part of a report.
///
/// `error` is the whole text, as a terminal shows it. `file`, `line`, `column`, `message` and `help` are those of the
/// first mistake, and are null where there is none to give. `diagnostics` has every mistake.
pub fn error_fields(error: &InputError) -> Map<String, Value> {
    let first = error.diagnostics().first();
    let mut fields = Map::new();
    fields.insert("error".into(), json!(error.to_string()));
    fields.insert("file".into(), json!(first.and_then(|first| first.file.as_ref())));
    fields.insert("line".into(), json!(first.and_then(|first| first.line)));
    fields.insert("column".into(), json!(first.and_then(|first| first.column)));
    fields.insert("message".into(), json!(first.map(|first| &first.message)));
    fields.insert("help".into(), json!(first.and_then(|first| first.help.as_ref())));
    fields.insert("diagnostics".into(), json!(error.diagnostics()));
    fields
}

/// The same for a command line that does not fit the grammar.
pub fn usage_error_fields(error: &clap::Error) -> Map<String, Value> {
    // Clap gives the cause only as the first paragraph of its report. Tips and the usage follow.
    let report = error.to_string();
    let cause = report.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let words: Vec<_> = cause.split_whitespace().collect();
    let mut fields = error_fields(&InputError::new(words.join(" ")));
    fields.insert("error".into(), json!(report.trim_end()));
    fields
}
