//! The commands of the guide work on its game.

use std::process::Command;

use serde_json::Value;

fn json_of(line: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_coins"));
    let output = command.current_dir(env!("OUT_DIR")).args(line.split(' ')).arg("--json").output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_match_lasts_30_seconds_and_the_greedy_brain_takes_coins() {
    let result = json_of("run --seed 3");
    assert_eq!(result["ticks"], 900);
    assert!(result["points"].as_u64() > Some(10), "{result}");
    assert_eq!(result["ranking"]["sides"][0]["score"].as_f64(), result["points"].as_f64());
}

#[test]
fn the_top_rung_climbs_up_to_itself() {
    let climb = json_of("ladder greedy");
    assert_eq!(climb["reached"], "picky", "{climb}");
    assert_eq!(climb["rungs"][1]["is_same_mind"], true);
}

#[test]
fn the_scenario_passes() {
    assert_eq!(json_of("test first.scenario")["passed"], 1);
}

#[test]
fn the_mind_in_rust_is_found_worse_than_the_brain_by_score() {
    let comparison = json_of("compare picky greedy");
    assert_eq!(comparison["by_score"]["meaning"], "the value of the coins taken");
    assert_eq!(comparison["verdict"], "worse", "{comparison}");
}
