//! Making a recording, and opening one.

use serde_json::json;

use crate::host::{Host, brain_that_runs};

/// A mind in Rust against a brain that is edited at tick 10, for 100 ticks.
fn recording() -> Vec<u8> {
    let mut host = Host::plain();
    host.start("hare");
    host.beats(10);
    host.use_tool(json!({ "type": "apply", "side": 1, "text": brain_that_runs(3.0) }));
    host.beats(90);
    host.use_tool(json!({ "type": "record" }));
    serde_json::from_value(host.last("recording")["bytes"].clone()).unwrap()
}

#[test]
fn a_recording_from_one_workshop_plays_in_another_with_its_edits() {
    let mut host = Host::plain();
    host.drop_file("race.recording", &recording());
    assert_eq!(host.last("started")["is_recording"], true);
    host.play_to_the_end();
    assert_eq!(host.tick(), 100);
    assert_eq!([host.distance(0), host.distance(1)], [200.0, 280.0]);
    assert_eq!(host.tools()["is_film"], false);
    assert_eq!(host.last("minds")["minds"][1]["brain"]["saved"], brain_that_runs(3.0));
    assert!(host.last("remark").is_null());
}

#[test]
fn a_cut_recording_says_so_and_one_with_no_header_leaves_the_match_alone() {
    let whole = recording();
    let mut host = Host::racing();
    host.drop_file("race.recording", &whole[..10]);
    assert!(host.message("trouble").contains("race.recording"));
    assert_eq!(host.last("started")["is_recording"], false);
    host.drop_file("race.recording", &whole[..whole.len() - 1]);
    let told = format!("{} {}", host.message("remark"), host.message("trouble"));
    assert!(told.contains("cut short"), "{told}");
}
