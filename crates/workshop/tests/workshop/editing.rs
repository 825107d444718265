//! Edits from the page, and the comparison with the match as it was.

use serde_json::{Value, json};

use crate::host::{Host, brain_that_runs};

fn edited_at_tick_10() -> Host {
    let mut host = Host::racing();
    host.beats(20);
    host.seek(10);
    host.use_tool(json!({ "type": "apply", "side": 0, "text": brain_that_runs(2.0) }));
    host.ask(json!({ "type": "pause", "paused": false }));
    host.beats(5);
    host
}

/// The old value and the new.
fn row<'a>(rows: &'a Value, name: &str) -> [&'a str; 2] {
    let row = rows.as_array().unwrap().iter().find(|row| row[0] == name).unwrap();
    [row[1].as_str().unwrap(), row[2].as_str().unwrap()]
}

#[test]
fn an_edit_in_the_past_forks_the_match_and_is_compared_with_the_old_one() {
    let host = edited_at_tick_10();
    assert_eq!(host.tools()["end"], 15);
    assert_eq!(host.tools()["edition"], 2);
    let comparison = &host.tools()["comparison"];
    assert_eq!(comparison["forked_at"], 10);
    assert_eq!(row(&comparison["now"], "left"), ["0.0", "10.0"]);
    assert_eq!(row(&comparison["finally"], "right"), ["300.0", "160.0"]);
    assert_eq!(comparison["ghosts"], json!([[0.0, 0.0], [15.0, 1.0]]));
}

#[test]
fn going_back_to_the_old_match_undoes_the_edit_also_for_a_restart() {
    let mut host = edited_at_tick_10();
    host.use_tool(json!({ "type": "keep", "is_new": false }));
    host.beats(1);
    assert_eq!(host.tick(), 10);
    assert_eq!(host.tools()["end"], 20);
    host.start("late");
    host.beats(5);
    assert_eq!(host.distance(0), 0.0);
}

#[test]
fn an_edit_that_is_kept_outlasts_a_restart_but_not_the_choice_of_another_mind() {
    let mut host = edited_at_tick_10();
    host.use_tool(json!({ "type": "keep", "is_new": true }));
    host.start("late");
    host.beats(5);
    assert_eq!(host.distance(0), 10.0);
    host.start("steady");
    host.beats(5);
    assert_eq!(host.distance(0), 5.0);
}

#[test]
fn a_text_with_a_mistake_is_marked_and_does_not_play() {
    let mut host = Host::racing();
    let text = "brain mine for race\ndo fly(1)";
    host.use_tool(json!({ "type": "check", "game": "race", "text": text, "number": 7 }));
    assert_eq!(host.last("checked")["number"], 7);
    assert_eq!(host.last("checked")["findings"][0]["line"], 2);

    host.use_tool(json!({ "type": "apply", "side": 1, "text": text }));
    host.beats(3);
    assert_eq!(host.message("remark"), "That brain has a mistake, so the last good one plays on.");
    assert_eq!(host.distance(1), 3.0);
}
