//! A save that cannot be used is refused with its cause.

use hivestate_brain::{Machine, SavedMachine};
use serde_json::{Value as Json, json};

use super::{NO_SENSES, with_sorted_fields};
use crate::agent::Agent;

const BRAIN: &str = "var x = 1\nvar seen: places\ndo say(age(x)), say(time_in(s))
    state s {\nafter 9s -> t\nsequence {\ndo a\nrepeat 2 { wait 5s }\n}\n}\nstate t {}";

/// Why the save is refused once this value of its machine is replaced.
fn refusal(pointer: &str, value: Json) -> String {
    let mut agent = Agent::with_words(BRAIN);
    agent.think();
    let mut json = serde_json::to_value(agent.machine.save()).unwrap();
    *json["machine"].pointer_mut(pointer).unwrap() = value;
    match serde_json::from_value(json) {
        Ok(saved) => Machine::load(agent.machine.brain(), &saved, NO_SENSES).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_newer_version_is_refused_whatever_its_fields_are_and_wherever_the_version_stands() {
    let newer = json!({ "version": 2, "added": [1], "machine": { "now": { "ticks": 3 }, "states": 7 } });
    let errors = [
        serde_json::from_str::<SavedMachine>(r#"{ "version": 2, "machine": 7 }"#).unwrap_err().to_string(),
        serde_json::from_str::<SavedMachine>(&with_sorted_fields(newer.clone())).unwrap_err().to_string(),
        rmp_serde::from_slice::<SavedMachine>(&rmp_serde::to_vec(&newer).unwrap()).unwrap_err().to_string(),
        rmp_serde::from_slice::<SavedMachine>(&rmp_serde::to_vec(&(2, "a", 3)).unwrap())
            .unwrap_err()
            .to_string(),
    ];
    for error in errors {
        assert!(
            error.contains("a later release of Hivestate: it has version 2, and this one reads up to 1"),
            "{error}"
        );
    }
}

#[test]
fn what_is_no_save_is_refused() {
    for (text, cause) in [
        ("7", "expected a saved machine"),
        ("{}", "missing field `version`"),
        (r#"{ "version": 0 }"#, "cannot have version 0"),
        (r#"{ "version": 1 }"#, "missing field `machine`"),
        (r#"{ "version": 1, "version": 1 }"#, r#"unknown or repeated field, "version""#),
        (r#"{ "machine": { "then": 1 }, "version": 1 }"#, "unknown field `then`"),
    ] {
        let error = serde_json::from_str::<SavedMachine>(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn damage_is_named() {
    for (pointer, value, cause) in [
        ("/now", json!("NaN"), "expected a time in seconds"),
        ("/now", json!("-1"), "its clock is below 0"),
        ("/random_state", json!("-1"), "expected a whole number of 64 bits"),
        ("/states/1/entered_at", json!("5"), r#"the state "s" was entered in the future"#),
        ("/states/2/is_active", json!(true), "its active states do not fit together"),
        ("/states/2/name", json!("s"), r#"it has the state "s" twice"#),
        ("/states/2/name", json!("\u{1b}[2J"), r#"it has the state "\u{1b}[2J", which its brain does not"#),
        ("/states/1/timers", json!([]), r#"the state "s" has other timers than in its brain"#),
        ("/states/1/nodes/3/text", json!("wait 1s"), r#"the state "s" has other nodes than in its brain"#),
        ("/states/1/nodes/1/depth", json!(2), r#"a node "do a" that is too deep"#),
        ("/states/1/nodes/0/outcome", json!(null), r#"a node "repeat 2" that cannot be current"#),
        ("/states/1/nodes/3/is_current", json!(false), r#"a node "wait 5s" that cannot be running"#),
        ("/states/1/nodes/2/rounds_left", json!(0), r#"a node "repeat 2" that cannot be running"#),
        ("/states/1/nodes/2/rounds_left", json!(10_001), "has too many rounds left"),
        ("/states/1/nodes/1/is_current", json!(true), "is current beside another"),
        (
            "/states/1/is_active",
            json!(false),
            r#"the state "s" has a node "sequence" that cannot be running"#,
        ),
        ("/variables", json!([]), r#"it lacks the variable "seen" of its brain"#),
        ("/variables/0/value", json!({ "number": "inf" }), "expected a finite number"),
        ("/variables/0/value", json!({ "bool": true }), r#"does not go with its type, "number""#),
        ("/variables/0/last_set", json!({ "at": "2" }), r#"the variable "x" was set in the future"#),
        ("/variables/1/value/places", json!(vec![["0", "0"]; 33]), "has more than 32 places"),
    ] {
        let error = refusal(pointer, value);
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}
