use serde_json::{Value, json};

use super::{CHOOSER, RAIDER};
use crate::program::Folder;

const AILING: &[u8] = b"brain ailing for ctf
selector {
  if hp > 500 { sequence { do stop
    do wander } }
  if number == 1 {
    try { do attack(nearest(enemies)) }
    try { timeout 1s { wait until hp > 500 } }
    wait 100s
    do stop
    do wander
  }
  if sin(time * 900) > 0 { keep set_mood(winning) }
  keep set_mood(losing)
  do stop
}";

/// Each of these ends, is halted or starts again all the time, as it is meant to.
const SOUND: &[u8] = b"brain sound for ctf
var laps = 0
behaviour pause(is_long: bool) {
  selector {
    if is_long { wait 0.2s }
    wait 0.1s
  }
}
all {
  sequence {
    run pause(true)
    run pause(false)
    do set laps = laps + 1
  }
  selector {
    cooldown 0.2s { do stop until laps > 0 and sin(time * 2000) > 0 }
    keep set_mood(idle)
  }
}
sequence {
  invert { check hp > 500 }
  try { timeout 0.2s { keep stop } }
  race {
    wait 0.1s
    do stop until hp > 500
  }
}";

fn diagnosis(brain: &[u8], options: &str) -> Value {
    let folder = Folder::with(&[("a.brain", brain)]);
    let line = format!("diagnose ctf a.brain --blue idle --matches 2 {options} --json");
    let text = folder.output(&format!("{line} --threads 2"), 0);
    assert_eq!(text, folder.output(&format!("{line} --threads 1"), 0));
    text.parse().unwrap()
}

fn symptoms(report: &Value) -> Vec<String> {
    let describe = |symptom: &Value| {
        format!("{}: {}", symptom["code"].as_str().unwrap(), symptom["message"].as_str().unwrap())
    };
    report["symptoms"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn each_ailment_of_a_tree_is_found_once_with_its_cause() {
    let report = diagnosis(AILING, "--seconds 4");
    assert_eq!(
        symptoms(&report),
        [
            "never-ran: line 3 never ran: `sequence`; the guard on line 3 was never true",
            "never-ran: line 9 never ran: `do stop`; line 8 comes first, and never succeeded, so line 10 never ran either",
            "never-ran: line 14 never ran: `do stop`; line 13 comes first, and never failed",
            "never-succeeded: line 6 never succeeded: `do attack(nearest(enemies))`; an argument was always absent",
            "never-succeeded: line 7 never succeeded: `timeout 1s`; its time always ran out",
            "never-succeeded: line 8 never succeeded: `wait 100s`; it never stopped waiting",
            "dithering: line 12, `keep set_mood(winning)`, keeps halting line 13, `keep set_mood(losing)`",
        ]
    );
    assert!(
        report["symptoms"][1]["command"].as_str().unwrap().ends_with("--at 31 --watch 'red 1'"),
        "{report}"
    );
    let leaves = report["leaves"].as_array().unwrap();
    let waiting = leaves.iter().find(|leaf| leaf["line"] == 8).unwrap();
    assert_eq!(json!([waiting["share"], waiting["started"]]), json!([0.25, 2]));
}

#[test]
fn an_ordinary_tree_raises_no_alarm() {
    assert_eq!(symptoms(&diagnosis(SOUND, "--seconds 6")), [""; 0]);
}

#[test]
fn an_option_that_never_won_is_shown_where_it_came_nearest() {
    let report = diagnosis(CHOOSER, "--seconds 3");
    assert_eq!(
        symptoms(&report),
        [
            "never-won: line 4 never won: `score ramp(hp, 60, 20) * 2 -> hide`; here its score is not above 0",
            "never-won: line 5 never won: `score 0.6 if exists(nearest(enemies)) -> fight`; here its guard is false",
            "never-won: line 7 never won: `score 0.2 * ramp(time, 0, 2) do stop`; here it comes nearest, with 0.20 against 0.60 for line 6",
            "never-ran: line 15 never ran: `selector`; its state, `fight`, was never active",
        ]
    );
    assert_eq!(report["symptoms"][2]["at"]["tick"], 61);
    assert_eq!(json!([report["states"][0]["state"], report["states"][0]["share"]]), json!(["roam", 1.0]));
}

#[test]
fn a_brain_that_is_all_tree_has_its_time_told_by_leaf() {
    let folder = Folder::with(&[("a.brain", RAIDER)]);
    let text = folder.output("diagnose ctf a.brain --blue idle --matches 1 --seconds 15", 0);
    assert!(text.contains("%  line 4: `do pursue(what) until what.in_reach`, run from line 19\n"), "{text}");
    assert!(
        text.contains("Dithering: none") && !text.contains("each state") && !text.contains("Rules"),
        "{text}"
    );
}

#[test]
fn a_leafs_command_opens_a_tick_at_which_it_runs() {
    let brain = b"brain a for ctf\nselector {\nkeep move_to(if time >= 1s then own_base)\nkeep stop\n}";
    let report = diagnosis(brain, "--seconds 3");
    let command = report["leaves"][0]["command"].as_str().unwrap();
    assert!(command.ends_with("--at 31 --watch 'red 1'"), "{report}");
}
