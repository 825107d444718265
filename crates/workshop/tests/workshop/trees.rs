//! Trees and scores in the chart, the inspector, an edit and a recording.

use serde_json::{Value, json};

use crate::host::Host;

const PACED: &str = "best {
  margin 0.125
  score ramp(covered, 0, 40) -> resume sprinting
  score 0.5 if covered < 90 -> warming_up
  score 0.01 do log(\"stuck\")
}
state warming_up {
  sequence laps {
    do run(1) until covered >= 10
    keep run(2)
  }
}
state sprinting { do run(3) }";

fn field_of_each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

fn statuses(host: &Host) -> Value {
    field_of_each(&host.tools()["inspection"]["explanation"]["nodes"], "status")
}

fn winners(host: &Host) -> Value {
    field_of_each(&host.tools()["inspection"]["explanation"]["bests"][0]["options"], "is_winner")
}

fn assert_each_result_can_be_gone_back_to(host: &mut Host) {
    host.seek(19);
    assert_eq!(statuses(host), json!(["halted", "not_run", "halted"]));
    assert_eq!(winners(host), json!([true, false, false]));
    host.seek(11);
    assert_eq!(statuses(host), json!(["running", "succeeded", "running"]));
    assert_eq!(winners(host), json!([false, true, false]));
    host.seek(3);
    assert_eq!(statuses(host), json!(["running", "running", "not_run"]));
    assert_eq!(host.frame()["states"][0], "warming_up › laps: run");
}

#[test]
fn the_chart_has_each_states_trees_and_an_arrow_for_each_option_with_a_target() {
    let mut host = Host::with_brain(PACED, true);
    host.beats(1);
    let chart = &host.brain()["chart"];
    assert_eq!(field_of_each(&chart["states"], "trees"), json!([[], [0], []]));
    let root = json!({
        "line": 9, "state": 1, "parent": null, "children": [1, 2],
        "keyword": "sequence", "name": "laps", "text": "sequence laps", "is_leaf": false,
    });
    assert_eq!(chart["nodes"][0], root);
    assert_eq!(field_of_each(&chart["nodes"], "line"), json!([9, 10, 11]));
    let labels = json!(["4 (resume): score ramp(covered, 0, 40)", "5: score 0.5 if covered < 90"]);
    assert_eq!(field_of_each(&chart["arrows"], "label"), labels);
    assert_eq!(field_of_each(&chart["arrows"], "best"), json!([2, 2]));
}

#[test]
fn each_nodes_result_and_each_winner_can_be_gone_back_to() {
    let mut host = Host::with_brain(PACED, true);
    host.play_to_the_end();
    assert_each_result_can_be_gone_back_to(&mut host);
}

#[test]
fn a_recording_explains_its_trees_and_scores_in_another_workshop() {
    let mut host = Host::with_brain(PACED, true);
    host.beats(40);
    host.use_tool(json!({ "type": "record" }));
    let bytes: Vec<u8> = serde_json::from_value(host.last("recording")["bytes"].clone()).unwrap();
    let mut other = Host::plain();
    other.drop_file("paced.recording", &bytes);
    other.ask(json!({ "type": "watch", "agent": 0 }));
    assert_each_result_can_be_gone_back_to(&mut other);
    assert_eq!(other.tools()["is_film"], false);
}

#[test]
fn an_edit_keeps_a_sequence_where_it_was_and_a_wait_counting() {
    let body = "sequence {\n do run(3)\n wait 1s\n keep run(1)\n}";
    let mut host = Host::with_brain(body, true);
    host.beats(20);
    host.edit(&format!("# Faster.\n{}", body.replace("run(1)", "run(2)")));
    host.beats(15);
    assert_eq!(host.distance(0), 3.0 + 5.0 * 2.0);
}

#[test]
fn a_think_from_before_an_edit_comes_with_the_nodes_that_it_counts() {
    let mut host = Host::with_brain(PACED, true);
    host.beats(5);
    host.seek(3);
    host.edit("selector { keep run(2) }");
    host.beats(1);
    assert_eq!(field_of_each(&host.brain()["chart"]["nodes"], "keyword"), json!(["selector", "keep"]));
    assert_eq!(field_of_each(&host.tools()["replaced_nodes"], "keyword"), json!(["sequence", "do", "keep"]));
    assert_eq!(statuses(&host), json!(["running", "running", "not_run"]));
    host.ask(json!({ "type": "step" }));
    host.beats(1);
    assert_eq!(host.tools()["replaced_nodes"], Value::Null);
    assert_eq!(statuses(&host), json!(["running", "running"]));
}

#[test]
fn a_large_tree_is_sent_with_every_fifth_frame_and_always_in_a_pause() {
    let body = format!("selector {{\n{} keep run(1)\n}}", "check covered < 0\n".repeat(300));
    let mut host = Host::with_brain(&body, true);
    host.beats(12);
    let with_tools = host.notices.iter().filter(|notice| notice["tools"].is_object());
    assert_eq!(with_tools.map(|snapshot| &snapshot["frame"]["tick"]).collect::<Vec<_>>(), [5, 10]);
    host.ask(json!({ "type": "pause", "paused": true }));
    host.beats(1);
    assert_eq!(host.tools()["inspection"]["tick"], 11);
}
