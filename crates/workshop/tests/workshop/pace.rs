//! How many ticks a beat plays.

use serde_json::json;

use crate::host::Host;

#[test]
fn a_beat_plays_as_many_ticks_as_the_speed_says() {
    let mut host = Host::racing();
    host.beats(3);
    assert_eq!(host.tick(), 3);
    host.ask(json!({ "type": "change_speed", "steps": 2 }));
    host.beats(3);
    assert_eq!(host.tick(), 15);
    host.ask(json!({ "type": "speed", "speed": 0.25 }));
    host.beats(8);
    assert_eq!(host.tick(), 17);
}

#[test]
fn ticks_that_the_budget_had_no_time_for_are_not_made_up() {
    let mut host = Host::racing();
    host.ask(json!({ "type": "speed", "speed": 16 }));
    host.beat_within(5);
    assert_eq!(host.tick(), 5);
    host.beats(1);
    assert_eq!(host.tick(), 21);
}

#[test]
fn a_step_stays_owed_until_there_is_time_for_it() {
    let mut host = Host::racing();
    host.ask(json!({ "type": "step" }));
    host.ask(json!({ "type": "step" }));
    host.beat_within(0);
    assert_eq!(host.tick(), 0);
    host.beats(5);
    assert_eq!(host.tick(), 2);
    assert_eq!(host.last("snapshot")["paused"], true);
}

#[test]
fn a_dialog_holds_the_match_and_a_match_that_stands_still_sends_nothing() {
    let mut host = Host::racing();
    host.ask(json!({ "type": "hold", "held": true }));
    host.beats(1);
    host.notices.clear();
    host.beats(10);
    assert!(host.notices.is_empty());
    host.ask(json!({ "type": "hold", "held": false }));
    host.beats(2);
    assert_eq!(host.tick(), 2);
}

#[test]
fn a_person_plays_one_input_a_tick_and_the_match_then_has_no_hash() {
    let mut host = Host::racing();
    host.ask(json!({ "type": "take_over", "agent": 0 }));
    for (number, stride) in [(1, 3), (2, 1), (3, 0)] {
        let controls = json!({ "heading": [stride, 0], "held": 0, "pressed": 0 });
        host.ask(json!({ "type": "control", "controls": controls, "number": number }));
    }
    host.beats(2);
    assert_eq!(host.distance(0), 4.0);
    assert_eq!(host.last("snapshot")["played"], 2);
    host.play_to_the_end();
    assert_eq!(host.last("ended"), &json!({ "type": "ended", "hash": null, "forfeits": [], "easing": null }));
}
