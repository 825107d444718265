//! Scenarios that start with a score, a time or a powered agent.

use hivestate_sim::{Recording, Take, Verification};
use serde_json::{Value, json};

use super::{AMBUSH, MEADOW, YARD, check, folder};

const LATE: &str = "start = { seconds = 294, score = { red = 1, blue = 2 } }";

#[test]
fn a_match_can_start_late_and_with_a_score() {
    for mind in ["raider.brain", "raider.py"] {
        check(
            &format!("{LATE}\n{YARD}"),
            mind,
            &[
                ("trailing and time > 294 and time_left < 6 within 0.1s", None),
                ("emits scored once after 4s within 5s", None),
                ("finally time == 300", None),
                ("wins", Some("it was a draw, with red 2, blue 2")),
            ],
        );
    }
    check(
        &format!("side = 'blue'\nstart.score = 3\n{YARD}"),
        "still.brain",
        &[("score.blue == 3 and score.red == 0", None)],
    );
    check(
        &format!("start = {{ seconds = 100, score = 20 }}\n{MEADOW}"),
        "gatherer.brain",
        &[("brought_home == 23 and hive_pollen == 13", None), ("finally time == 110", None)],
    );
    check(
        "game = 'professor'\nseconds = 1\nstart.seconds = 60",
        "classic",
        &[("survived_seconds == 61", None), ("scores exactly -61", None), ("always time > 60", None)],
    );
}

#[test]
fn an_agent_can_start_powered_for_so_many_seconds() {
    check(
        &AMBUSH.replace("'blue 1'", "'blue 1', powered = 1"),
        "still.brain",
        &[
            ("blue 1 always powered within 0.95s", None),
            ("blue 1 never powered after 1s", None),
            ("blue 1 emits hit with damage == 20 4 times", None),
            ("never powered", None),
        ],
    );
}

#[test]
fn a_scenario_takes_each_part_of_its_start_from_the_top_unless_it_has_its_own() {
    let scenario = format!("{LATE}\n{YARD}[[scenario]]\nstart.seconds = 10");
    check(&scenario, "still.brain", &[("score.blue == 2", None), ("finally time == 22", None)]);
}

#[test]
fn a_recording_plays_the_start_again() {
    let folder = folder();
    let powered = YARD.replace("'red 1'", "'red 1', powered = 3");
    folder.write("a.scenario", format!("name = 'late'\n{LATE}\n{powered}expect = ['wins']"));
    folder.output("test a.scenario --mind raider.py --record failed", 1);
    let recording = std::fs::read_dir(folder.path("failed")).unwrap().next().unwrap().unwrap().path();
    let recording = Recording::read(&recording).unwrap();
    let game = hivestate_games::find("ctf").unwrap();
    assert_eq!(recording.verify(game).unwrap(), Verification::Same);
    let mut take = Take::open(game, recording.into());
    while !take.is_finished() {
        take.tick();
    }
    let summary: Value = json!(take.shown().summary());
    assert!(!take.is_film());
    assert_eq!(json!([summary["ticks"], summary["score"]]), json!([180, { "red": 2, "blue": 2 }]));
}
