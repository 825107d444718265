//! The Rust mind in each tool, through the real program.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

/// What a command prints. It must succeed.
fn output(folder: &TempDir, line: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rust-mind"));
    let output = command.args(line.split(' ')).current_dir(folder).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{printed}{}", String::from_utf8_lossy(&output.stderr));
    printed
}

fn json_of(folder: &TempDir, line: &str) -> Value {
    output(folder, &format!("{line} --json")).parse().unwrap()
}

#[test]
fn the_sprinters_beat_a_team_that_stands_still_and_their_recording_is_simulated_again() {
    let folder = tempdir().unwrap();
    let result = json_of(&folder, "run ctf --red sprinter --blue idle --record a.recording");
    assert_eq!(result["score"], json!({ "red": 5, "blue": 0 }));
    assert!(result["entered"]["red"]["Carry"].as_u64().unwrap() >= 5, "{result}");
    output(&folder, "replay a.recording --verify");
}

#[test]
fn they_are_compared_and_ranked() {
    let folder = tempdir().unwrap();
    let comparison = json_of(&folder, "compare sprinter idle --matches 2 --seconds 40");
    assert_eq!(comparison["wins"], 2, "{comparison}");

    std::fs::create_dir(folder.path().join("class")).unwrap();
    std::fs::write(folder.path().join("class/still.brain"), "brain still for ctf\ndo stop\n").unwrap();
    let table = json_of(&folder, "tournament class --enter sprinter --matches 2 --seconds 40 --out results");
    assert_eq!(table["standings"][0]["name"], "sprinter", "{table}");
}

#[test]
fn they_are_diagnosed_by_their_states() {
    let diagnosis = json_of(&tempdir().unwrap(), "diagnose sprinter --blue idle --matches 1 --seconds 40");
    let states = diagnosis["states"].as_array().unwrap();
    let carry = states.iter().find(|time| time["state"] == "Carry").unwrap();
    assert!(carry["share"].as_f64().unwrap() > 0.0, "{diagnosis}");
}

#[test]
fn they_pass_their_scenario() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("a.scenario"), include_str!("../sprinter.scenario")).unwrap();
    assert!(output(&folder, "test a.scenario").contains("1 passed"));
}

#[test]
fn why_has_their_senses_and_the_reasons_that_they_give() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rust-mind"));
    let printed = command
        .args(["why", "--red", "sprinter", "--at", "9", "--watch", "red 1", "--json"])
        .output()
        .unwrap();
    let answer: Value = serde_json::from_slice(&printed.stdout).unwrap();
    assert_eq!(json!([answer["mind"], answer["senses"]["hp"]]), json!(["sprinter", "100"]), "{answer}");
    assert_eq!(answer["state"], "Search");
    assert_eq!(answer["explanation"]["actions"], json!(["MoveTo([43.0, 23.0])"]));
}
