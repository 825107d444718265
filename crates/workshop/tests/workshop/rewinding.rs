//! Going back, explaining a think, the timeline and breaks.

use hivestate_sim::Setup;
use serde_json::json;

use crate::host::Host;
use crate::race::race;

#[test]
fn a_match_that_is_inspected_and_rewound_ends_with_the_hash_of_one_that_nobody_watched() {
    let mut host = Host::racing();
    host.ask(json!({ "type": "watch", "agent": 0 }));
    host.beats(200);
    host.seek(70);
    assert_eq!(host.tick(), 70);
    assert_eq!(host.distance(1), 70.0);
    assert_eq!(host.tools()["end"], 200);
    host.play_to_the_end();

    let mut unwatched = race().start(&Setup::default()).unwrap();
    while !unwatched.is_over() {
        unwatched.tick();
    }
    assert_eq!(host.last("ended")["hash"], unwatched.summary().hash);
}

#[test]
fn a_long_way_back_takes_several_beats_and_shows_nothing_on_the_way() {
    let mut host = Host::racing();
    host.beats(100);
    host.use_tool(json!({ "type": "seek", "tick": 50 }));
    host.notices.clear();
    for _ in 0..4 {
        host.beat_within(10);
    }
    assert!(host.notices.is_empty());
    host.beats(1);
    assert_eq!(host.tick(), 50);
    assert_eq!(host.last("snapshot")["jumps"], 1);
}

#[test]
fn nobody_can_seek_past_what_has_been_played() {
    let mut host = Host::racing();
    host.beats(10);
    host.seek(u32::MAX);
    assert_eq!(host.tick(), 10);
}

#[test]
fn an_agent_that_is_picked_in_a_pause_has_its_last_think_explained() {
    let mut host = Host::racing();
    host.beats(31);
    host.ask(json!({ "type": "pause", "paused": true }));
    host.ask(json!({ "type": "watch", "agent": 0 }));
    host.beats(1);
    let inspection = &host.tools()["inspection"];
    assert_eq!(inspection["senses"], json!([["covered", "0"]]));
    assert_eq!(inspection["explanation"]["verdicts"][0]["fate"]["kind"], "fired");
    assert_eq!(host.tick(), 31);
}

#[test]
fn a_break_pauses_on_the_tick_of_the_state_however_fast_the_match_goes() {
    let mut host = Host::racing();
    host.use_tool(json!({ "type": "break", "states": [[0, "sprinting"]], "watched_only": false }));
    host.play_to_the_end();
    assert_eq!(host.message("remark"), "Paused: agent 1 entered sprinting.");
    assert_eq!(host.tick(), 31);
    assert_eq!(host.tools()["inspection"]["tick"], 30);
}

#[test]
fn the_timeline_has_each_state_and_each_notable_event() {
    let mut host = Host::racing();
    host.play_to_the_end();
    host.use_tool(json!({ "type": "recall", "after": 1 }));
    let entries = host.last("recalled")["entries"].as_array().unwrap();
    let told: Vec<_> =
        entries.iter().map(|entry| json!([entry["tick"], entry["agent"], entry["label"]])).collect();
    assert_eq!(told, [json!([31, 0, "sprinting"]), json!([300, 1, "finished"])]);
}
