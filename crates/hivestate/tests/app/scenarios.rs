//! `hivestate test`.

use std::collections::BTreeSet;

use hivestate_games::GAMES;
use serde_json::{Value, json};

use crate::bots::bare;
use crate::program::Folder;

const DUEL: &str = "game = 'ctf'
settings = { team_size = 1 }
grid = '''
R.........a..x.........B
......+.................
'''
place.a = { name = 'red 1', hp = 30 }
place.x = { name = 'blue 1' }

[[scenario]]
name = 'flees <when> hurt'
marks = 2
expect = ['enters `flee` within 1 s']

[[scenario]]
name = '=calm'
expect = ['never enters attack within 500ms']
";

#[test]
fn every_built_in_brain_has_scenarios_and_passes_them() {
    let games = shlex::try_quote(concat!(env!("CARGO_MANIFEST_DIR"), "/../games/src")).unwrap();
    let report = Folder::with(&[]).output(&format!("test {games}"), 0);
    for game in GAMES {
        assert!(
            game.info
                .brains
                .iter()
                .all(|brain| report.contains(&format!("  {} ({}): ", brain.name, game.info.name)))
        );
    }
}

#[test]
fn a_failure_says_what_happened_and_goes_into_junit_and_a_recording() {
    let folder = Folder::with(&[("duel.scenario", DUEL.as_bytes())]);
    assert!(folder.output("test duel.scenario --mind classic", 0).ends_with("2 passed, 0 failed\n"));
    let report = folder.output("test . --mind flawed --junit out.xml --record failed", 1);
    for expected in [
        "within 1 s: it did not; red 1 entered",
        "it did, at 0.03 s",
        "flawed (ctf): 1 of 12; not lines 21, 22,",
    ] {
        assert!(report.contains(expected), "{report}");
    }
    let xml = String::from_utf8(folder.read("out.xml")).unwrap();
    assert!(
        xml.contains(r#"tests="2" failures="2" errors="0""#) && xml.contains("flees &lt;when&gt; hurt"),
        "{xml}"
    );
    folder.output("replay failed/2-flawed--calm.recording --verify", 0);
}

#[test]
fn a_folder_of_submissions_gets_marks_and_one_that_is_broken_spoils_nothing() {
    let folder = Folder::with(&[
        ("duel.scenario", DUEL.as_bytes()),
        ("class/=1+1.brain", b"brain b for ctf\nstate attack {}\nstate flee {}\nwhen hp < 50 -> flee"),
        ("class/bo/main.BRAIN", b"brain b for ctf\nstate flee {}"),
        ("class/broken.brain", b"brain b for ctf\nwhen"),
        ("class/notes.txt", b"not a brain"),
    ]);
    folder.output("new ctf class/ada.brain --from classic", 0);
    let table = folder.output("test duel.scenario --submissions class --csv marks.csv", 1);
    assert!(
        table.contains("ada.brain       2   1     3") && table.contains("broken.brain does not load"),
        "{table}"
    );
    assert_eq!(
        String::from_utf8(folder.read("marks.csv")).unwrap().lines().collect::<Vec<_>>(),
        [
            "\u{feff}submission,flees <when> hurt,'=calm,total,error",
            "'=1+1.brain,2,0,2,",
            "ada.brain,2,1,3,",
            "bo/main.BRAIN,2,0,2,",
            "broken.brain,0,0,0,\"error: expected a value, found the end of the file\"",
        ]
    );
}

#[test]
fn bots_among_the_submissions_are_not_passed_over_in_silence() {
    let folder = Folder::with(&[("duel.scenario", DUEL.as_bytes()), ("class/bo.py", b"")]);
    folder.output("new ctf class/ada.brain --from classic", 0);
    let ended = folder.run("test duel.scenario --submissions class", "");
    let remarks = String::from_utf8(ended.stderr).unwrap();
    assert!(remarks.contains("passes over 1 script, such as class/bo.py"), "{remarks}");
}

#[test]
fn a_mistake_in_a_scenario_names_its_place_and_its_cause() {
    let folder = Folder::with(&[]);
    for (right, wrong, place, cause) in [
        ("'ctf'", "'chess'", ":1:8", "unknown game"),
        ("team_size", "team_sise", ":10", "did you mean `team_size`?"),
        ("......+.", "......?.", ":5:7", "unknown symbol"),
        ("a..x", "a...", ":8:7", "a letter in the grid"),
        ("hp = 30", "hp = 300", ":7", "at most 100"),
        ("hp = 30", "hp = nan", ":7", "finite"),
        ("hp = 30", "kit = 1", ":7", "did you mean `kits`?"),
        ("hp = 30", "kits = 2", ":7", "draw another `+`"),
        ("'blue 1'", "'blue 2'", ":8", "there is no `blue 2`"),
        ("'blue 1'", "'red 1'", ":8:7", "placed twice"),
        ("settings =", "level = 'ravine'\nsettings =", ":2:9", "either a `level` or a `grid`"),
        ("marks", "mark", ":12:1", "unknown field `mark`"),
        ("enters `flee`", "flees", ":13:11", "enters STATE"),
        ("enters `flee`", "emits joy", ":13:11", "unknown event `joy`"),
        ("1 s", "1", ":13:11", "not a time"),
        ("1 s", "9 s", ":13:11", "lasts only 5 s"),
    ] {
        folder.write("duel.scenario", DUEL.replace(right, wrong));
        let message = folder.complaint("test duel.scenario --mind classic", "");
        assert!(message.contains(&format!("duel.scenario{place}")) && message.contains(cause), "{message}");
    }
}

#[test]
fn scenarios_of_one_name_are_told_apart_in_junit() {
    let folder = Folder::with(&[("a.scenario", DUEL.as_bytes()), ("b.scenario", DUEL.as_bytes())]);
    folder.output("test a.scenario b.scenario b.scenario --mind classic --junit out.xml", 0);
    let xml = String::from_utf8(folder.read("out.xml")).unwrap();
    let cases = xml.split("<testcase ").skip(1);
    let names: BTreeSet<_> =
        cases.map(|case| case.split(" name=").last().unwrap().split('"').nth(1)).collect();
    assert_eq!(names.len(), 6, "{xml}");
}

#[test]
fn a_mind_that_is_replaced_need_not_exist() {
    let folder = Folder::with(&[("a.scenario", format!("mind = 'gone.brain'\n{DUEL}").as_bytes())]);
    assert!(folder.complaint("test a.scenario", "").contains("gone.brain"));
    folder.output("test a.scenario --mind classic", 0);
    folder.output("new ctf ada.brain --from classic", 0);
    folder.output("test a.scenario --submissions .", 0);
}

/// It stays calm, and flees when it is hurt.
fn fleeing_bot() -> String {
    bare("agents = [{'id': me['id'], 'state': 'flee' if me['senses']['hp'] < 50 else 'calm'}]")
}

#[test]
fn a_scenario_runs_the_bots_that_it_names_from_its_own_folder_but_never_a_command() {
    let folder = Folder::with(&[("tests/bot.py", fleeing_bot().as_bytes())]);
    folder.write("tests/team/main.py", fleeing_bot());
    folder.write("tests/bad.py", bare("1 / 0"));
    let write = |keys: &str| folder.write("tests/a.scenario", format!("{keys}\nseconds = 1\n{DUEL}"));
    write("mind = 'bot.py'\nagainst = 'team'");
    assert!(folder.output("test tests", 0).contains("ok    tests/bot.py: flees"));
    write("mind = 'team'\nagainst = 'bad.py'");
    assert!(folder.output("test tests", 1).contains("the opposing bot forfeits"));
    write("mind = 'exec:python3 tests/bot.py'");
    let complaint = folder.complaint("test tests", "");
    assert!(complaint.contains("cannot run a command") && complaint.contains("a.scenario:1"), "{complaint}");
}

#[test]
fn bots_among_the_submissions_are_run_and_marked_only_when_asked() {
    let folder = Folder::with(&[("duel.scenario", format!("seconds = 1\n{DUEL}").as_bytes())]);
    folder.write("class/bo.py", format!("open('ran', 'w')\n{}", fleeing_bot()));
    folder.write("class/cy/bot.py", format!("import helper\n{}", bare("pass")));
    folder.write("class/cy/helper.py", "");
    folder.output("new ctf class/ada.brain --from classic", 0);
    folder.output("test duel.scenario --submissions class", 0);
    assert!(!folder.0.path().join("ran").exists());
    let report: Value =
        folder.output("test duel.scenario --submissions class --with-bots --json", 1).parse().unwrap();
    assert_eq!(
        report["submissions"],
        json!([
            { "name": "ada.brain", "marks": [2, 1], "total": 3 },
            { "name": "bo.py", "marks": [2, 1], "total": 3 },
            { "name": "cy", "marks": [0, 1], "total": 1 },
        ])
    );
}

#[test]
fn the_results_and_the_errors_come_as_json() {
    let folder =
        Folder::with(&[("duel.scenario", DUEL.as_bytes()), ("class/bad.brain", b"brain b for ctf\nwhen")]);
    let report =
        |line: &str, status| folder.output(&format!("test {line} --json"), status).parse::<Value>().unwrap();
    let flawed = report("duel.scenario --mind flawed", 1);
    assert_eq!(
        json!([flawed["passed"], flawed["failed"], flawed["coverage"][0]["covered"]]),
        json!([0, 2, 1])
    );
    let case = &flawed["cases"][1];
    assert_eq!(
        case["scenario"],
        json!({ "name": "=calm", "game": "ctf", "file": "duel.scenario", "line": 15, "marks": 1 })
    );
    assert!(case["failures"][0].as_str().unwrap().contains("it did, at 0.03 s"));

    let submission = &report("duel.scenario --submissions class", 1)["submissions"][0];
    assert_eq!(
        json!([submission["file"], submission["line"], submission["message"]]),
        json!(["class/bad.brain", 2, "expected a value, found the end of the file"])
    );
    for (right, wrong, line) in
        [("hp = 30", "hp = 300", 7), ("team_size", "team_sise", 2), ("'ctf'", "'ctf'\nagainst = 'x'", 2)]
    {
        folder.write("duel.scenario", DUEL.replace(right, wrong));
        let error = report("duel.scenario --mind classic", 2);
        assert_eq!(json!([error["file"], error["line"]]), json!(["duel.scenario", line]), "{error}");
    }
}

#[test]
fn every_report_says_why_a_bot_crashed() {
    let scenario = b"game = 'bees'\nexpect = ['emits pollen_deposited']";
    let folder = Folder::with(&[("a.scenario", scenario), ("class/typo.py", b"def")]);
    for minds in ["--mind class/typo.py", "--submissions class --with-bots --csv marks.csv"] {
        let line = format!("test a.scenario {minds} --junit junit.xml");
        assert!(folder.output(&line, 1).contains("  | SyntaxError"));
        assert!(String::from_utf8(folder.read("junit.xml")).unwrap().contains("SyntaxError"));
        let report: serde_json::Value = folder.output(&format!("{line} --json"), 1).parse().unwrap();
        assert!(report["cases"][0]["forfeits"][0]["output"].to_string().contains("SyntaxError"));
    }
    assert!(String::from_utf8(folder.read("marks.csv")).unwrap().contains("it last printed: SyntaxError"));
}

#[test]
fn a_missing_file_or_a_wrong_setting_has_the_line_that_names_it() {
    for mistake in [
        "mind = 'nope.brain'",
        "against = 'nope.py'",
        "level = 'nope.level'",
        "settings = { teamsize = 1 }",
        "settings.team_size = 'many'",
    ] {
        let scenario = format!("game = 'ctf'\n{mistake}\n[[scenario]]\nexpect = ['emits scored']");
        let folder = Folder::with(&[("a.scenario", scenario.as_bytes())]);
        let error: serde_json::Value = folder.output("test a.scenario --json", 2).parse().unwrap();
        assert!(error["file"] == "a.scenario" && error["line"] == 2, "{error}");
        assert!(error["error"].as_str().unwrap().contains("a.scenario:2"), "{error}");
    }
}

#[test]
fn a_legend_gives_a_grid_more_markers() {
    let scenario = r#"game = "ctf"
mind = "classic"
settings = { team_size = 1 }
legend = { K = { kind = "kit" } }
grid = '''
R...aK............B
'''
place.a = { name = "red 1" }
expect = ["emits item_taken within 1s"]
"#;
    let misspelt = scenario.replace("\"kit\"", "\"kitt\"");
    let folder =
        Folder::with(&[("kit.scenario", scenario.as_bytes()), ("kitt.scenario", misspelt.as_bytes())]);
    folder.output("test kit.scenario", 0);
    let refusal = folder.run("test kitt.scenario", "");
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("unknown marker `kitt`"));
}
