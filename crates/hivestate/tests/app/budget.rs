//! A brain that does too much work in a think forfeits wherever minds compete.

use serde_json::{Value, json};

use crate::program::Folder;

const REASON: &str = "it passed the budget of 100000 operations for one think, at line 4";

/// A brain that goes through five lists, one inside the other, from its first think past this many seconds.
pub fn nested(seconds: f32) -> String {
    let mut lists = "count(things where it.ours)".to_owned();
    for _ in 0..4 {
        lists = format!("count(things where {lists} < 0)");
    }
    format!(
        "brain nested for ctf\nvar n = 0\nstate rest {{ after {seconds}s -> toil }}\nstate toil {{ do set n = {lists} }}\n"
    )
}

fn class() -> Folder {
    Folder::with(&[
        ("class/nested.brain", nested(0.4).as_bytes()),
        ("class/plain.brain", b"brain plain for ctf"),
    ])
}

/// How many matches it took to finish the table, and each entry's name, wins and forfeits.
fn tournament(folder: &Folder, options: &str) -> (u32, Value) {
    let output = folder.run(
        &format!(
            "tournament class --out out --json --seconds 0.5 --level courtyard --set team_size=12 {options}"
        ),
        "",
    );
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{messages}");
    let table: Value = serde_json::from_slice(&output.stdout).unwrap();
    let rows = table["standings"].as_array().unwrap().iter();
    let rows = rows.map(|row| json!([row["name"], row["wins"], row["forfeits"]])).collect();
    (messages.split(' ').next().unwrap().parse().unwrap(), rows)
}

#[test]
fn in_a_comparison_it_forfeits_by_name_unless_the_budget_is_lifted() {
    let folder = class();
    let line = "compare class/nested.brain classic --seconds 0.5 --matches 2 --set team_size=12";
    let text = folder.output(line, 0);
    assert!(
        text.contains(&format!("class/nested.brain forfeited 2 matches. In the first, {REASON}")),
        "{text}"
    );
    let lifted = folder.json(&format!("{line} --no-budget --json"), "").remove(0);
    assert_eq!(json!([lifted["forfeits"], lifted["draws"]]), json!([[0, 0], 2]));
}

#[test]
fn a_think_that_would_take_minutes_is_cut_short_on_any_number_of_threads_and_two_such_brains_draw() {
    let folder = Folder::with(&[("a.brain", nested(0.0).as_bytes())]);
    let line = "compare a.brain a.brain --json --matches 2 --set team_size=500 --set attention=32 --threads";
    let one = folder.json(&format!("{line} 1"), "").remove(0);
    let three = folder.json(&format!("{line} 3"), "").remove(0);
    assert_eq!(
        json!([one["forfeits"], one["draws"], one["faults"][0]["brain"]]),
        json!([[2, 2], 2, "a.brain"])
    );
    assert_eq!(one, three);
}

#[test]
fn in_a_tournament_it_forfeits_and_is_replayed_so_and_results_with_no_budget_are_kept_apart() {
    let folder = class();
    let forfeited = json!([["plain", 2, 0], ["nested", 0, 2]]);
    assert_eq!(tournament(&folder, "--matches 2"), (2, forfeited.clone()));
    assert!(String::from_utf8(folder.read("out/report.html")).unwrap().contains(REASON));
    assert!(folder.output("replay out --match 1 --verify", 0).starts_with("All 12 ticks are the same"));
    assert_eq!(
        tournament(&folder, "--matches 2 --no-budget"),
        (2, json!([["nested", 0, 0], ["plain", 0, 0]]))
    );
    assert_eq!(tournament(&folder, "--matches 2"), (0, forfeited));
}

#[test]
fn a_tournament_from_before_the_budget_replays_as_it_was_and_goes_on() {
    let folder = class();
    folder.write("out/tournament.db", include_bytes!("../tournament-1-costly.db"));
    assert!(folder.output("replay out --match 1 --verify", 0).starts_with("All 15 ticks are the same"));
    assert_eq!(tournament(&folder, "--matches 4"), (2, json!([["plain", 2, 0], ["nested", 0, 2]])));
}

#[test]
fn it_fails_a_scenario() {
    let folder = class();
    folder.write(
        "a.scenario",
        "game = 'ctf'\nseconds = 0.5\nsettings = { team_size = 12 }\nexpect = ['never emits scored']",
    );
    let line = "test a.scenario --mind class/nested.brain";
    assert!(folder.output(line, 1).contains(&format!("class/nested.brain forfeits: {REASON}")));
    folder.output(&format!("{line} --no-budget"), 0);
    folder.output("test a.scenario --submissions class --csv marks.csv", 1);
    assert!(String::from_utf8(folder.read("marks.csv")).unwrap().contains("nested.brain,0,0,"));
}
