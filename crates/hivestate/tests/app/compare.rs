use serde_json::json;

use crate::bots::bare;
use crate::program::Folder;

#[test]
fn a_clear_difference_stops_it_early_on_any_number_of_threads() {
    let folder = Folder::with(&[]);
    let compare = |line: &str| folder.json(&format!("compare --json --seconds 60 {line}"), "").remove(0);
    let one = compare("veteran idle --threads 1");
    assert_eq!(one, compare("veteran idle --threads 3"));
    assert_eq!(
        json!([one["verdict"], one["wins"], one["losses"], one["draws"]]),
        json!(["better", 18, 0, 0])
    );
    assert!(one["interval"][0].as_f64() > Some(0.0) && one["interval"][1].is_null());
    assert_eq!(compare("idle veteran")["verdict"], "worse");
    let even = compare("classic classic --matches 9");
    assert_eq!(
        (&even["verdict"], &even["wins"], &even["difference"]),
        (&json!("inconclusive"), &even["losses"], &json!(0.0))
    );
}

#[test]
fn the_command_of_a_loss_plays_that_very_match() {
    let folder = Folder::with(&[]);
    let line =
        "compare classic veteran --json --matches 4 --seconds 70 --set hp=80 --level ravine --level random";
    let losses = folder.json(line, "")[0]["worst_losses"].as_array().unwrap().clone();
    assert!(losses.iter().any(|loss| loss["level"] == "random"));
    for loss in losses {
        let line = loss["command"].as_str().unwrap().replace("hivestate play", "run --json");
        let score = folder.json(&line, "")[0]["score"].clone();
        let [own, other] = if loss["side"] == 0 { ["red", "blue"] } else { ["blue", "red"] };
        let scores = [score[own].as_f64(), score[other].as_f64()];
        assert_eq!(json!(scores), loss["scores"]);
    }
}

#[test]
fn identical_matches_are_no_new_evidence_but_forfeits_are() {
    let folder = Folder::with(&[("bad.py", bare("1 / 0").as_bytes())]);
    let same = folder.json("compare veteran idle --json --seconds 0", "").remove(0);
    assert_eq!(json!([same["draws"], same["repeats"]]), json!([42, 40]));
    assert_eq!(
        same["interval"],
        folder.json("compare veteran idle --json --seconds 0 --matches 2", "")[0]["interval"]
    );
    let text = folder.output("compare bad.py idle", 0);
    assert!(text.contains("verdict: worse") && text.contains("bad.py forfeited 18 matches"), "{text}");
}
