//! What several commands print as JSON: errors and explanations.

use hivestate_brain::{Brain, Explanation, Term};
use hivestate_sim::InputError;
use serde::Serialize;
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

/// It goes through text, or an `f32` such as 0.1 would grow the digits of an `f64`.
pub fn with_short_numbers(value: &impl Serialize) -> Value {
    serde_json::to_string(value).and_then(|text| text.parse()).unwrap_or_default()
}

/// Names with their values, as an object.
pub fn values_by_name(values: &[(String, String)]) -> Value {
    values.iter().cloned().collect()
}

/// An explanation as the page gets it, and what a script would otherwise have to piece together: the `text` of each
/// rule and node, and the `parent` of each node.
pub fn explanation_as_json(explanation: &Explanation, brain: Option<&Brain>) -> Value {
    let text_of = |terms: &[Term]| terms.iter().map(Term::to_string).collect::<String>();
    let mut json = with_short_numbers(explanation);
    for (index, verdict) in explanation.verdicts.iter().enumerate() {
        json["verdicts"][index]["text"] = json!(text_of(&verdict.terms));
    }
    let mut outlines = brain.into_iter().flat_map(Brain::nodes);
    for (index, verdict) in explanation.nodes.iter().enumerate() {
        let parent = outlines.next().and_then(|outline| outline.parent);
        json["nodes"][index]["text"] = json!(text_of(&verdict.terms));
        json["nodes"][index]["parent"] = json!(parent.map(|parent| parent.index()));
    }
    json["variables"] = values_by_name(&explanation.variables);
    json["lets"] = values_by_name(&explanation.lets);
    json
}
