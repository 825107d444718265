//! A mind that is written in Rust.

use serde_json::json;

use crate::host::{Host, brain_that_runs};

#[test]
fn a_mind_in_rust_is_inspected_rewound_and_compared_with_but_not_edited() {
    let mut host = Host::plain();
    host.start("hare");
    host.ask(json!({ "type": "watch", "agent": 0 }));
    host.beats(90);
    host.seek(20);
    assert_eq!(host.distance(0), 40.0);
    assert_eq!(host.frame()["states"][0], "bounding");
    assert_eq!(host.tools()["inspection"]["senses"], json!([["covered", "38"]]));
    assert_eq!(host.last("minds")["minds"][0]["is_rust"], true);

    host.use_tool(json!({ "type": "apply", "side": 0, "text": brain_that_runs(3.0) }));
    assert_eq!(host.message("remark"), "A mind that is written in Rust cannot be edited here.");

    host.use_tool(json!({ "type": "apply", "side": 1, "text": brain_that_runs(3.0) }));
    host.beats(1);
    let finally = host.tools()["comparison"]["finally"].as_array().unwrap();
    assert!(finally.contains(&json!(["right", "150.0", "302.0"])), "{finally:?}");
}
