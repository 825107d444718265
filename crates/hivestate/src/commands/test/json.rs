//! The results as one JSON object.

use hivestate_arena::Scenario;
use serde_json::{Value, json};

use super::{Case, Played, coverage, marks};
use crate::json::error_fields;

/// With submissions, the cases are those of each in turn.
pub(super) fn report(scenarios: &[Scenario], cases: &[Case], has_submissions: bool) -> Value {
    let tested: Vec<_> = cases.iter().filter(|case| case.why_skipped().is_none()).collect();
    let passed = cases.iter().filter(|case| case.has_passed()).count();
    let mut report = json!({
        "passed": passed,
        "failed": tested.len() - passed,
        "cases": tested.into_iter().map(case).collect::<Vec<_>>(),
        "coverage": coverage::of_each_brain(cases),
    });
    if has_submissions {
        report["full_marks"] = json!(marks::full_marks(scenarios));
        report["submissions"] = cases.chunks(scenarios.len()).map(submission).collect();
    }
    report
}

fn case(case: &Case) -> Value {
    let Scenario { name, game, file, line, marks, .. } = case.scenario;
    let mut fields = json!({
        "mind": case.name,
        "scenario": { "name": name, "game": game.info.name, "file": file, "line": line, "marks": marks },
        "passed": case.has_passed(),
        "marks": case.marks_earned(),
    });
    match &case.played {
        Ok(Played { trial, .. }) => {
            fields["seed"] = json!(trial.seed);
            fields["failures"] = json!(trial.failures);
            if !case.has_passed() {
                fields["tick"] = json!(trial.tick);
                fields["agent"] = json!(trial.agent);
            }
            if !trial.forfeits.is_empty() {
                fields["forfeits"] = json!(trial.forfeits);
            }
        }
        Err(error) => add(&mut fields, error_fields(error)),
    }
    fields
}

fn submission(row: &[Case]) -> Value {
    let mut fields = json!({
        "name": row[0].name,
        "marks": row.iter().map(Case::marks_earned).collect::<Vec<_>>(),
        "total": marks::total(row),
    });
    if let Value::Object(whose) = json!(row[0].authorship) {
        add(&mut fields, whose);
    }
    if let Some(error) = marks::first_error(row) {
        add(&mut fields, error_fields(error));
    }
    fields
}

fn add(object: &mut Value, fields: impl IntoIterator<Item = (String, Value)>) {
    for (name, value) in fields {
        object[name] = value;
    }
}
