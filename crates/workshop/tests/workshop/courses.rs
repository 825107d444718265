//! Courses that are dropped on the page, and the checking of their challenges.

use serde_json::{Value, json};

use crate::host::{Host, brain_of, brain_that_runs};

const CHALLENGE: &str = r#"
game = "race"
side = "right"
mind = "unpublished.brain"
against = "rival.brain"
seconds = 6
seeds = 3
expect = ["never enters resting", "emits finished within 5.5s"]

[challenge]
title = "<b>Sprint</b>"
text = "Run."
goal = "Finish."
hints = ["Faster."]
starter = "brain mine for race"
"#;
const PLAIN: &str = "game = 'race'\nmind = 'steady'\nseconds = 11\nexpect = ['emits finished']\n";

fn host_with_course() -> Host {
    let mut host = Host::plain();
    host.drop_files(&[
        ("week 1/10-plain.scenario", PLAIN.as_bytes()),
        ("week 1/2-sprint.scenario", CHALLENGE.as_bytes()),
        ("week 1/rival.brain", brain_that_runs(0.5).as_bytes()),
    ]);
    assert_eq!(host.message("trouble"), "");
    host
}

fn check(host: &mut Host, text: &str) -> Value {
    host.lend("mine", text);
    host.judge(json!({ "type": "scenarios", "course": "week 1", "file": "week 1/2-sprint.scenario", "mind": "own:mine" }))
}

#[test]
fn a_dropped_folder_is_a_course_in_the_order_that_people_count_in() {
    let host = host_with_course();
    let course = &host.last("course")["course"];
    assert_eq!(course["name"], "week 1");
    assert_eq!(course["files"][0]["challenge"]["title"], "<b>Sprint</b>");
    assert_eq!(course["files"][0]["side"], 1);
    assert_eq!(course["files"][1]["challenge"], Value::Null);
    assert_eq!(host.last("course")["files"].as_array().unwrap().len(), 3);
    assert_eq!(host.last("brains"), &Value::Null, "its opponents are not the person's brains");
}

#[test]
fn a_failure_opens_the_tick_that_shows_why() {
    let mut host = host_with_course();
    assert_eq!(
        check(&mut host, &brain_of("state running { do run(2) }\nstate resting {}"))["standing"],
        "good"
    );

    let report =
        check(&mut host, &brain_of("state running { do run(3)\nafter 1s -> resting }\nstate resting {}"));
    assert_eq!(report["standing"], "bad");
    let failure = &report["rows"][0]["replays"][0];
    host.ask(json!({ "type": "start", "choices": failure["choices"], "at": failure["at"], "seated": false }));
    host.beats(2);
    assert_eq!(host.tick(), 31);
    assert_eq!(host.distance(0), 15.5, "the course's own rival runs");
    assert_eq!(host.tools()["inspection"]["agent"], 1);
    assert_eq!(host.tools()["inspection"]["explanation"]["active"], json!(["resting"]));
}

#[test]
fn a_plain_scenario_tests_the_mind_that_it_names() {
    let mut host = host_with_course();
    let request = |file| json!({ "type": "scenarios", "course": "week 1", "file": file, "mind": null });
    assert_eq!(host.judge(request("week 1/10-plain.scenario"))["conclusion"], "Passed.");
    host.judge(request("week 1/2-sprint.scenario"));
    assert!(host.message("not_judged").contains("names no mind that came with it"));
}

#[test]
fn a_mistake_in_a_course_is_told_with_its_file_and_line() {
    let mut host = Host::plain();
    host.drop_file("sprint.scenario", CHALLENGE.as_bytes());
    let trouble = host.message("trouble");
    assert!(trouble.contains("sprint.scenario:5") && trouble.contains("rival.brain"), "{trouble}");
    assert_eq!(host.last("course"), &Value::Null);
}

#[test]
fn a_file_with_a_mistake_does_not_hide_the_rest_of_its_course() {
    let mut host = Host::plain();
    host.drop_files(&[("week/1.scenario", CHALLENGE.as_bytes()), ("week/2.scenario", PLAIN.as_bytes())]);
    let course = &host.last("course")["course"];
    assert_eq!(course["files"][0]["name"], "week/2.scenario");
    assert!(course["complaints"][0].as_str().unwrap().contains("week/1.scenario:5"), "{course}");
}
