//! Breaks on the nodes of trees, and what becomes of them when a brain is edited.

use serde_json::{Value, json};

use crate::host::Host;

const RELAY: &str = "selector {
  if covered >= 30 { keep run(3) }
  sequence {
    do run(1) until covered >= 10
    check covered >= 10
    keep run(2)
  }
}";

/// A paused match with this brain, whose page has been told of it.
fn paused(body: &str) -> Host {
    let mut host = Host::with_brain(body, true);
    host.ask(json!({ "type": "pause", "paused": true }));
    host.beats(1);
    host
}

fn break_on(host: &mut Host, node: usize, moment: &str) {
    let key = host.brain()["node_keys"][node].clone();
    ask_for_break(host, json!({ "side": 0, "key": key, "moment": moment }), false);
}

fn ask_for_break(host: &mut Host, node_break: Value, watched_only: bool) {
    host.use_tool(
        json!({ "type": "break", "states": [], "nodes": [node_break], "watched_only": watched_only }),
    );
}

/// The number that a node has after an edit, if its break finds it.
fn node_after_edit(before: &str, node: usize, after: &str) -> Option<u64> {
    let mut host = paused(before);
    break_on(&mut host, node, "starts");
    host.beats(1);
    assert_eq!(host.tools()["node_breaks"][0]["node"], node);
    host.edit(after);
    host.beats(1);
    host.tools()["node_breaks"][0]["node"].as_u64()
}

#[test]
fn a_break_pauses_on_the_tick_that_its_node_starts_succeeds_fails_or_is_halted() {
    let cases = [
        (6, "starts", 11, "started line 7, `keep run(2)`"),
        (4, "succeeds", 11, "succeeded at line 5, `do run(1) until covered >= 10`"),
        (1, "fails", 1, "failed at line 3, `if covered >= 30`"),
        (3, "halted", 21, "was halted at line 4, `sequence`"),
    ];
    for (node, moment, tick, deed) in cases {
        let mut host = paused(RELAY);
        break_on(&mut host, node, moment);
        host.play_to_the_end();
        assert_eq!(host.message("remark"), format!("Paused: agent 1 {deed}."));
        assert_eq!(host.tick(), tick);
        assert_eq!(host.tools()["inspection"]["tick"], tick - 1);
    }
}

#[test]
fn a_node_that_goes_on_running_does_not_start_again() {
    let mut host = paused(RELAY);
    break_on(&mut host, 6, "starts");
    host.play_to_the_end();
    host.play_to_the_end();
    assert_eq!(host.frame()["over"], true);
}

#[test]
fn a_break_is_for_one_side_and_may_be_for_the_watched_agent_alone() {
    for (side, watched_only, pauses) in [(0, false, true), (0, true, false), (1, false, false)] {
        let mut host = paused(RELAY);
        host.ask(json!({ "type": "watch", "agent": 1 }));
        let key = host.brain()["node_keys"][6].clone();
        ask_for_break(&mut host, json!({ "side": side, "key": key, "moment": "starts" }), watched_only);
        host.play_to_the_end();
        assert_eq!(host.tick() == 11, pauses, "side {side}, watched only {watched_only}");
    }
}

#[test]
fn a_break_follows_its_node_through_an_edit_and_back_in_time() {
    let mut host = paused(RELAY);
    break_on(&mut host, 6, "starts");
    for _ in 0..5 {
        host.ask(json!({ "type": "step" }));
        host.beats(1);
    }
    // The leaf that runs at the edit gets the number that the break's node had.
    host.edit(&RELAY.replace("selector {", "selector {\n check covered < 0\n check covered < -1"));
    host.play_to_the_end();
    assert_eq!(host.message("remark"), "Paused: agent 1 started line 9, `keep run(2)`.");
    assert_eq!(host.tick(), 11);
    assert_eq!(host.tools()["node_breaks"][0]["node"], 8);
    host.seek(2);
    assert_eq!(host.tools()["node_breaks"][0]["node"], 6);
}

#[test]
fn in_the_past_the_tick_before_an_edit_is_judged_by_the_old_brain() {
    let mut host = Host::with_brain(RELAY, true);
    host.beats(11);
    let key = host.brain()["node_keys"][6].clone();
    host.edit("sequence { keep run(3) }");
    host.beats(5);
    host.seek(0);
    ask_for_break(&mut host, json!({ "side": 0, "key": key, "moment": "starts" }), false);
    host.play_to_the_end();
    assert_eq!(host.message("remark"), "Paused: agent 1 started line 7, `keep run(2)`.");
}

#[test]
fn a_node_is_found_when_what_is_around_it_or_inside_it_changes() {
    let guarded = "selector {\n if covered > 5 { keep run(1) }\n}";
    assert_eq!(
        node_after_edit(guarded, 2, "selector {\n if covered > 9 { try { keep run(1) } }\n}"),
        Some(3)
    );
    assert_eq!(
        node_after_edit(guarded, 1, "selector {\n wait 1s\n if covered > 5 { keep run(2) }\n}"),
        Some(2)
    );
}

#[test]
fn nodes_with_the_same_text_are_told_apart_by_what_is_around_them_or_inside_them() {
    let near = "if covered < 5 { keep run(1) }";
    let far = "if covered > 9 { keep run(1) }";
    let before = format!("selector {{\n{near}\n{far}\n}}");
    assert_eq!(node_after_edit(&before, 2, &format!("selector {{\n{far}\n{near}\n}}")), Some(4));
    assert_eq!(node_after_edit(&before, 2, &format!("selector {{\n{far}\n}}")), None);

    let slow = "sequence { keep run(1) }";
    let fast = "sequence { keep run(2) }";
    let before = format!("selector {{\n{slow}\n{fast}\n}}");
    assert_eq!(node_after_edit(&before, 1, &format!("selector {{\n{fast}\n{slow}\n}}")), Some(3));
    assert_eq!(node_after_edit(&before, 1, &format!("selector {{\n{fast}\n}}")), None);
}

#[test]
fn a_line_of_a_behaviour_has_a_break_for_each_run() {
    let dash = "behaviour dash(stride: number) { do run(stride) until covered > 9 }";
    let before = format!("{dash}\nsequence {{\n run dash(1)\n run dash(2)\n}}");
    let after = format!("{dash}\nsequence {{\n run dash(3)\n run dash(1)\n run dash(2)\n}}");
    assert_eq!(node_after_edit(&before, 4, &after), Some(6));
}

#[test]
fn a_node_that_cannot_be_told_from_its_twin_is_lost_and_not_mistaken() {
    let twins = "sequence {\n wait 1s\n wait 1s\n}";
    assert_eq!(node_after_edit(twins, 2, &format!("selector {{ keep run(1) }}\n{twins}")), Some(4));
    assert_eq!(node_after_edit(twins, 2, "sequence {\n wait 1s\n wait 1s\n wait 1s\n}"), None);
    assert_eq!(node_after_edit(twins, 1, "sequence {\n wait 1s\n}"), None);
}

#[test]
fn a_node_is_not_mistaken_for_one_like_it_in_another_state() {
    let before = "state one { sequence { keep run(1) } }\nstate two { sequence { keep run(1) } }";
    assert_eq!(node_after_edit(before, 3, "state one { sequence { keep run(1) } }\nstate two { }"), None);
}

#[test]
fn a_guest_who_has_a_key_learns_nothing_of_a_file_from_a_break() {
    let key = paused(RELAY).brain()["node_keys"][6].clone();
    let mut guest = Host::with_brain(RELAY, false);
    ask_for_break(&mut guest, json!({ "side": 0, "key": key, "moment": "starts" }), false);
    guest.play_to_the_end();
    assert_eq!(guest.frame()["over"], true);
    assert_eq!(guest.tools()["node_breaks"][0]["node"], Value::Null);
    let told = json!(guest.notices).to_string();
    assert!(!told.contains("covered") && !told.contains("run(2)"), "{told}");
}

#[test]
fn breaks_past_the_limit_are_left_out_with_a_remark() {
    let mut host = paused(RELAY);
    let nodes = vec![json!({ "side": 0, "key": "", "moment": "fails" }); 65];
    host.use_tool(json!({ "type": "break", "states": [], "nodes": nodes, "watched_only": false }));
    host.beats(1);
    assert_eq!(host.message("remark"), "Only the first 64 breaks on nodes count.");
    assert_eq!(host.tools()["node_breaks"].as_array().unwrap().len(), 64);
}
