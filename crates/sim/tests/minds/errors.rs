//! Mistakes and warnings, as data and as text.

use hivestate_sim::{Diagnostic, InputError, Severity, Source};
use serde_json::json;

use crate::race::{brain, game};

fn misspelt() -> InputError {
    game().compile(&brain("run(coverd)")).err().unwrap().note("in the first race")
}

#[test]
fn a_mistake_in_a_brain_has_its_place_as_fields() {
    let error = misspelt();
    let expected = json!([{
        "severity": "error",
        "code": null,
        "message": error.headline(),
        "file": "test.brain",
        "line": 3,
        "column": 10,
        "span": { "start": 42, "end": 48 },
        "help": "did you mean `covered`?",
        "notes": ["in the first race"],
        "related": [],
    }]);
    assert_eq!(json!(error.diagnostics()), expected);
    let line = "test.brain:3:10: error: unknown name `coverd`; did you mean `covered`?; in the first race";
    assert_eq!(error.diagnostics()[0].one_line(), line);
}

#[cfg(feature = "snippets")]
#[test]
fn its_report_quotes_the_line() {
    let expected = "\
error: unknown name `coverd`
 --> test.brain:3:10
  |
3 |   do run(coverd)
  |          ^^^^^^ did you mean `covered`?
  = note: in the first race";
    assert_eq!(misspelt().to_string(), expected);
    assert_eq!(format!("{:?}", misspelt()), expected);
}

#[cfg(not(feature = "snippets"))]
#[test]
fn without_snippets_its_report_is_one_line() {
    assert_eq!(misspelt().to_string(), misspelt().diagnostics()[0].one_line());
}

#[test]
fn a_warning_has_its_code_and_the_other_rules_that_have_a_part_in_it() {
    let text =
        "brain test for race\nstate A {\n  when covered > 1 -> B\n  when covered > 2 -> B\n}\nstate B {\n}\n";
    let source = Source::new("test.brain", text);
    let findings = game().compile(&source).unwrap().check();
    let warning = Diagnostic::of_finding(&source, &findings.list[0]);
    assert_eq!(warning.severity, Severity::Warning);
    assert_eq!(warning.line, Some(4));
    assert_eq!(warning.related[0].line, 3);
    assert!(warning.one_line().starts_with("test.brain:4:3: warning[dead-rule]: "), "{}", warning.one_line());
    assert_eq!(source.warning(&findings.list[0]), warning.to_string());
}

#[test]
fn columns_count_characters_and_a_span_is_kept_within_the_text() {
    let source = Source::new("a.toml", "one\nété = 1");
    let inside_a_letter = InputError::at(&source, 8..500, "no", None);
    let diagnostic = &inside_a_letter.diagnostics()[0];
    assert_eq!(json!([diagnostic.line, diagnostic.column]), json!([2, 3]));
    assert_eq!(diagnostic.span, Some(7..13));
}

#[test]
fn a_place_is_given_only_to_a_mistake_that_has_none() {
    let scenario = Source::new("a.scenario", "\nmind = 'lost'");
    let placed = InputError::new("it is lost").placed_at(&scenario, 8..14);
    assert_eq!(placed.diagnostics()[0].one_line(), "a.scenario:2:8: error: it is lost");
    let on_a_line = InputError::new("it is lost").at_line("input", 4);
    assert_eq!(on_a_line.diagnostics()[0].one_line(), "input:4: error: it is lost");
    assert_eq!(misspelt().placed_at(&scenario, 8..14), misspelt());
    #[cfg(feature = "snippets")]
    assert_eq!(placed.to_string(), "error: it is lost");
}

#[test]
fn a_message_cannot_steer_a_terminal() {
    let error = InputError::new("unknown mind `\x1b[2J\u{202e}`\nand more");
    assert_eq!(error.headline(), "unknown mind `␛[2J�`");
    assert_eq!(error.diagnostics()[0].one_line(), "error: unknown mind `␛[2J�` and more");
}
