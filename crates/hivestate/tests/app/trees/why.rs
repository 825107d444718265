use serde_json::{Value, json};

use super::{CHOOSER, RAIDER};
use crate::program::Folder;

/// The lines under a heading.
fn section<'a>(text: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = text.lines().skip_while(|line| !line.starts_with(heading)).skip(1);
    lines.take_while(|line| !line.is_empty()).collect()
}

#[test]
fn a_tree_is_drawn_with_each_nodes_result_and_reason() {
    let folder = Folder::with(&[("a.brain", RAIDER)]);
    let question = "why ctf --red a.brain --at 30 --watch 'red 1'";
    let text = folder.output(question, 0);
    let rows = section(&text, "Tree");
    let drawn: Vec<_> = rows.iter().map(|row| row.split("   # ").next().unwrap()).collect();
    assert_eq!(
        drawn,
        [
            "    8  running    selector",
            "    9  failed     ├─ if ✗ has_flag",
            "   10  not run    │  └─ keep move_to(own_base (11.0, 23.0))",
            "   12  failed     ├─ if ✗ hp 100 < 50",
            "   13  not run    │  └─ cooldown 10s",
            "   14  not run    │     └─ timeout 4s",
            "   14  not run    │        └─ run grab(nearest(known_items) kit 1)",
            "    4  not run    │           ├─ do pursue(what kit 1) until ✗ what.in_reach",
            "    5  not run    │           └─ do collect(what kit 1)",
            "   17  running    └─ sequence raid",
            "   18  running       ├─ do move_to(enemy_flag_stand (43.0, 23.0)) until ✗ exists(enemy_flag none)",
            "   19  not run       └─ run grab(enemy_flag none)",
            "    4  not run          ├─ do pursue(what none) until ✗ what.in_reach",
            "    5  not run          └─ do collect(what none)",
        ]
    );

    let answer: Value = folder.output(&format!("{question} --json"), 0).parse().unwrap();
    let cooldown = &answer["explanation"]["nodes"][4];
    assert_eq!(
        json!([cooldown["text"], cooldown["status"], cooldown["parent"]]),
        json!(["cooldown 10s", "not_run", 3])
    );
    let why = cooldown["why"].as_str().unwrap();
    assert!(why.contains("hp 100 < 50") && rows[4].ends_with(why), "{why}");
    assert_eq!(text.matches(why).count(), 1);
}

#[test]
fn scores_places_logs_and_marks_are_shown() {
    let folder = Folder::with(&[("a.brain", CHOOSER)]);
    let at = |tick: u32| folder.output(&format!("why ctf --red a.brain --at {tick} --watch 'red 1'"), 0);
    let text = at(30);
    assert_eq!(
        section(&text, "Scores of the `best` on line 2, whose margin is 0.1"),
        [
            "    4  ··········  0                 -> hide  does not count: its score is not above 0",
            "                     ramp(hp 100, 60, 20) = 0",
            "                     2",
            "    5  ··········  0.6               -> fight  does not count: its `if` is false",
            "    6  ██████····  0.5 + 0.1 margin  -> roam  wins",
            "                     0.5",
            "                     ramp(hp 100, 0, 100) = 1",
            "    7  █·········  0.097             loses",
            "                     0.2",
            "                     ramp(time 0.97, 0, 2) = 0.48",
        ]
    );
    let places = section(&text, "Places on line 12: highest(");
    assert!(places.len() == 4 && places[0].ends_with("chosen") && places[3].ends_with("ruled out"), "{text}");
    assert_eq!(section(&text, "Tree of `fight`").len(), 1);
    assert_eq!(section(&text, "Logged earlier"), ["   11  on tick 0: hp is 100"]);

    let first = at(1);
    assert_eq!(section(&first, "Log"), ["   11  hp is 100"]);
    assert_eq!(section(&first, "Marks"), ["   11  (11.0, 23.0)  own_base"]);
}
