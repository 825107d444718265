use serde_json::{Value, json};

use crate::bots::bare;
use crate::program::Folder;

const STILL: &[u8] = b"brain still for ctf";

fn climb(folder: &Folder, line: &str) -> Value {
    folder.json(&format!("ladder --json {line}"), "").remove(0)
}

fn column(climb: &Value, field: &str) -> Vec<Value> {
    climb["rungs"].as_array().unwrap().iter().map(|rung| rung[field].clone()).collect()
}

/// The result of the match that a suggested command opens in the page.
fn played(folder: &Folder, command: &Value) -> Value {
    let line = command.as_str().unwrap().replace("hivestate play", "run --json").replace(" --at 0", "");
    folder.json(&line, "").remove(0)
}

#[test]
fn it_plays_the_league_unless_told_and_lists_every_rung() {
    let folder = Folder::with(&[("still.brain", STILL)]);
    let league = climb(&folder, "still.brain --matches 2 --seconds 1");
    assert_eq!(json!([league["game"], league["preset"]]), json!(["ctf", "league"]));
    assert_eq!(league["levels"], json!(["bazaar", "cloister", "harbour", "random"]));
    assert_eq!(column(&league, "name").last().unwrap(), "champion");
    for (field, count) in [("wins", 0), ("losses", 0), ("draws", 2)] {
        assert_eq!(column(&league, field), [count; 6], "{field}");
    }
    assert_eq!(json!([league["height"], league["reached"]]), json!([0, null]));

    let next = &league["next"];
    folder.output(next["command"].as_str().unwrap().strip_prefix("hivestate ").unwrap(), 0);
    let copy = String::from_utf8(folder.read(&format!("{}.brain", next["name"].as_str().unwrap()))).unwrap();
    assert!(copy.starts_with(&format!("# {}\n", next["about"].as_str().unwrap())), "{next}");
}

#[test]
fn under_the_standard_rules_a_mind_beats_the_lowest_rung_and_its_losses_can_be_watched() {
    let folder = Folder::with(&[]);
    let result =
        climb(&folder, "classic --preset standard --seconds 40 --matches 18 --level courtyard --set hp=80");
    assert_eq!(json!([result["preset"], result["rungs"][0]["verdict"]]), json!([null, "better"]));
    assert_eq!(column(&result, "is_same_mind"), [false, false, true, false, false]);
    let veteran = &result["rungs"][3];
    let losses = veteran["worst_losses"].as_array().unwrap();
    assert!(!losses.is_empty(), "{veteran}");
    for loss in losses {
        let score = &played(&folder, &loss["command"])["score"];
        let [own, other] = if loss["side"] == 0 { ["red", "blue"] } else { ["blue", "red"] };
        assert_eq!(json!([score[own].as_f64(), score[other].as_f64()]), loss["scores"]);
    }
}

#[test]
fn a_mind_that_is_level_with_a_rung_is_also_told_the_idea_of_a_stronger_one() {
    let folder = Folder::with(&[("still.brain", STILL)]);
    let text = folder.output("ladder still.brain --preset standard --matches 24 --seconds 30", 0);
    let ideas: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("The idea of ")).collect();
    assert_eq!(ideas, ["idle", "classic"], "{text}");
}

#[test]
fn a_preset_with_no_ladder_borrows_the_standard_one_and_says_so() {
    let output = Folder::with(&[]).run("ladder idle --preset hold --matches 2 --seconds 1", "");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("under the preset hold, on courtyard, ravine, warren and random"), "{text}");
    assert!(text.contains("hivestate new ctf random.brain --from random"), "{text}");
    assert!(String::from_utf8(output.stderr).unwrap().contains("ranked under the standard rules"));
}

#[test]
fn by_score_both_commands_of_a_loss_give_the_scores_that_were_compared() {
    let folder = Folder::with(&[("lazy.brain", b"brain lazy for bees")]);
    let result = climb(&folder, "lazy.brain --matches 2 --seconds 60");
    assert_eq!(json!([result["game"], result["side"]]), json!(["bees", "bees"]));
    let top = result["rungs"].as_array().unwrap().last().unwrap();
    assert_eq!(top["losses"], 1, "{top}");
    let loss = &top["worst_losses"][0];
    assert_eq!(top["by_score"]["means"], loss["scores"]);
    let scores =
        ["command", "rung_command"].map(|name| played(&folder, &loss[name])["brought_home"].as_f64());
    assert_eq!(json!(scores), loss["scores"]);
}

#[test]
fn the_side_follows_from_the_mind_or_its_opponent() {
    let folder = Folder::with(&[("mine.brain", b"brain mine for professor")]);
    for (line, side) in [
        ("autopilot", "professors"),
        ("study_group", "students"),
        ("mine.brain --side professors", "professors"),
        ("mine.brain --against study_group", "professors"),
        ("mine.brain --professor statue", "students"),
    ] {
        assert_eq!(climb(&folder, &format!("{line} --matches 2 --seconds 1"))["side"], side, "{line}");
    }
    let output = folder.run("ladder mine.brain --matches 2 --seconds 1", "");
    assert!(String::from_utf8(output.stderr).unwrap().contains("For professors, give --side."));
    // Without this, the page would seat the person in place of the professor's mind.
    assert!(String::from_utf8(output.stdout).unwrap().contains(" --at 0\n"));
}

#[test]
fn a_broken_bot_is_told_why_and_plays_no_higher_rung() {
    let folder = Folder::with(&[("bad.py", bare("1 / 0").as_bytes())]);
    let text = folder.output("ladder bad.py --matches 2", 0);
    for part in ["bad.py forfeited 2 matches", "ZeroDivisionError", "the higher ones were not played"] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert_eq!(text.matches("  not played\n").count(), 5, "{text}");
}

#[test]
fn options_that_do_not_fit_the_ladder_are_refused() {
    let folder = Folder::with(&[]);
    for (line, cause) in [
        ("veteran --side red", "from both sides, so leave --side out"),
        ("veteran --blue idle", "from both sides, so leave --blue out"),
        ("veteran --game bees", "`veteran` is for ctf, and the game is bees"),
        ("veteran --preset leage", "did you mean `league`?"),
        ("forager --against dancer", "has only one side"),
        ("autopilot --side students", "is a mind for the side `professors`"),
    ] {
        let message = folder.complaint(&format!("ladder {line}"), "");
        assert!(message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn every_ladder_in_the_reference_can_be_climbed() {
    let folder = Folder::with(&[]);
    for game in ["ctf", "bees", "professor"] {
        let reference = folder.json(&format!("reference {game} --json"), "").remove(0);
        let ladders = reference["ladders"].as_array().unwrap();
        assert!(!ladders.is_empty(), "{game}");
        for ladder in ladders {
            let lowest = ladder["rungs"][0].as_str().unwrap();
            let preset = ladder["preset"].as_str().unwrap_or("standard");
            let side = ladder["side"].as_str().map(|side| format!("--side {side}")).unwrap_or_default();
            let line = format!("{lowest} --game {game} --preset {preset} {side} --matches 2 --seconds 1");
            assert_eq!(json!(column(&climb(&folder, &line), "name")), ladder["rungs"]);
        }
    }
}
