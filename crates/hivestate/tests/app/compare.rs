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

#[test]
fn the_minds_name_the_game_and_the_side_and_are_judged_by_score_where_they_do_not_meet() {
    let folder = Folder::with(&[("lazy.brain", b"# It stays at home.\nbrain lazy for bees")]);
    let compare = |line: &str| folder.json(&format!("compare --json {line}"), "").remove(0);
    let bees = compare("forager lazy.brain --seconds 60 --threads 1");
    assert_eq!(bees, compare("forager lazy.brain --seconds 60 --threads 3 --game bees --side bees"));
    let scores = &bees["by_score"];
    assert_eq!(json!([bees["game"], bees["verdict"], bees["losses"]]), json!(["bees", "better", 0]));
    assert_eq!(json!([scores["meaning"], scores["means"][1]]), json!(["pollen brought home", 0.0]));
    let [low, high] = [bees["interval"][0].as_f64(), bees["interval"][1].as_f64()];
    assert!(Some(0.0) <= low && low < bees["difference"].as_f64() && bees["difference"].as_f64() < high);

    for (line, measured) in [
        ("classic study_group", json!(["professor", "students", ["autopilot"]])),
        ("statue autopilot --mind study_group", json!(["professor", "professors", ["study_group"]])),
        ("classic classic --against statue", json!(["professor", "students", ["statue"]])),
        ("classic veteran --side blue --against idle", json!(["ctf", "blue", ["idle"]])),
        ("classic veteran", json!(["ctf", null, null])),
    ] {
        let result = compare(&format!("{line} --matches 2 --seconds 1"));
        assert_eq!(
            json!([result["game"], result["by_score"]["side"], result["by_score"]["against"]]),
            measured
        );
    }
    let text = folder.output("compare forager lazy.brain --seconds 60 --matches 4", 0);
    for expected in
        ["judged by the score of the side `bees` (pollen brought home)", "too few seeds", "inconclusive"]
    {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn the_command_of_a_loss_by_score_plays_that_very_match() {
    let folder = Folder::with(&[]);
    let result =
        folder.json("compare statue autopilot --against study_group --json --matches 4 --seconds 60", "");
    let losses = result[0]["worst_losses"].as_array().unwrap();
    assert!(!losses.is_empty());
    let text = folder.output("compare statue autopilot --against study_group --matches 2 --seconds 60", 0);
    assert!(text.contains(", where autopilot scored "), "{text}");
    for loss in losses {
        let line = loss["command"].as_str().unwrap().replace("hivestate play", "run --json");
        assert_eq!(folder.json(&line, "")[0]["ticks"], loss["ticks"]);
    }
}

#[test]
fn students_that_forfeit_lose_although_that_ends_the_chase_soonest() {
    let folder = Folder::with(&[("bad.py", bare("1 / 0").as_bytes())]);
    let text = folder.output("compare bad.py classic --game professor --seconds 2", 0);
    for expected in ["0 won, 9 lost", "mean score: none", "verdict: worse", "bad.py forfeited 9 matches"] {
        assert!(text.contains(expected), "{text}");
    }
    let result = folder.json("compare bad.py classic --game professor --seconds 2 --json", "").remove(0);
    assert_eq!(json!([result["by_score"]["means"], result["difference"]]), json!([null, null]));
    let both = folder.output("run professor --mind bad.py --professor bad.py", 0);
    assert!(both.contains("drawn by forfeit"), "{both}");
    let text = folder.output("compare classic study_group --against bad.py --matches 2", 0);
    assert!(text.contains("1 drawn") && text.contains("bad.py forfeited 2 matches"), "{text}");
}

#[test]
fn a_seed_lost_to_a_walkover_shows_no_score_for_the_other() {
    let folder = Folder::with(&[]);
    let trap = folder.path("trap");
    folder.write("trapper.py", bare(&format!("open({trap:?}, 'w')")));
    folder.write("victim.py", bare(&format!("assert not os.path.exists({trap:?})")));
    let text = folder
        .output("compare classic trapper.py --against victim.py --matches 2 --seconds 1 --threads 1", 0);
    assert!(text.contains("where trapper.py won its own match by forfeit"), "{text}");
}

#[test]
fn a_contest_that_makes_no_sense_is_refused_with_the_cause() {
    let folder = Folder::with(&[("typo.brain", b"brain typo for bees\nwhen")]);
    for (line, cause) in [
        ("classic veteran --game chess", "unknown game `chess`"),
        ("classic veteran --side green", "unknown side `green`"),
        ("classic veteran --red idle", "leave --red out"),
        ("classic veteran --side red --red idle", "leave --red out"),
        ("classic veteran --side red --blue idle --against idle", "leave --blue out"),
        ("forager dancer --against forager", "has only one side"),
        ("forager dancer --red idle", "`bees` has no --red"),
        ("study_group statue", "`statue` is a mind for the side `professors`"),
        ("classic study_group --against classic", "`classic` is a mind for the side `students`"),
        ("typo.brain typo.brain", "typo.brain:2"),
        ("forager veteran", "`forager` is for bees, and `veteran` is for ctf"),
        ("typo.brain veteran", "`typo.brain` is for bees, and `veteran` is for ctf"),
        ("forager dancer --game ctf", "`forager` is for bees, and the game is ctf"),
    ] {
        let complaint = folder.complaint(&format!("compare {line}"), "");
        assert!(complaint.contains(cause), "{line}: {complaint}");
    }
}
