use serde_json::{Value, json};

use super::{CHOOSER, RAIDER};
use crate::bots::bare;
use crate::program::Folder;

const RAID: &str = "game = 'ctf'
seconds = 4
settings = { team_size = 1 }
grid = '''
........................................#x
R.......................a.............B.##
'''
place.a = { name = 'red 1' }
place.x = { name = 'blue 1' }
";

fn report(mind: &str, scenario: &str, expectations: &[&str]) -> Value {
    let scenario = format!("{scenario}expect = {}", json!(expectations));
    let folder = Folder::with(&[
        ("a.scenario", scenario.as_bytes()),
        ("raider.brain", RAIDER),
        ("chooser.brain", CHOOSER),
        ("bot.py", bare("pass").as_bytes()),
        (
            "sleeper.brain",
            b"brain b for ctf\nstate asleep { after 1s -> awake\nsequence nap { wait 9s } }\nstate awake {}",
        ),
        ("patient.brain", b"brain b for bees\nsequence nap { wait 100s }"),
    ]);
    let output = folder.run(&format!("test a.scenario --mind {mind} --json"), "");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn failures(mind: &str, scenario: &str, expectations: &[&str]) -> Vec<String> {
    serde_json::from_value(report(mind, scenario, expectations)["cases"][0]["failures"].take()).unwrap()
}

#[test]
fn what_is_true_of_a_node_passes_and_its_opposite_fails() {
    let truths = [
        "starts raid within 0.1s",
        "runs raid after 1s within 1.1s",
        "succeeds in grab",
        "succeeds in `raid` after 1s",
    ];
    let falsehoods = [
        "starts raid after 0.1s",
        "fails in grab",
        "halts raid",
        "ends running raid",
        "runs grab after 3.9s",
    ];
    for (wanted, unwanted) in [(&truths[..], &falsehoods[..]), (&falsehoods, &truths)] {
        let nevers: Vec<_> = unwanted.iter().map(|deed| format!("red 1 never {deed}")).collect();
        let all: Vec<_> = wanted.iter().copied().chain(nevers.iter().map(String::as_str)).collect();
        let failed = failures("raider.brain", RAID, &all);
        assert_eq!(failed.len(), if wanted == truths { 0 } else { all.len() }, "{failed:#?}");
    }
}

#[test]
fn a_node_may_fail_be_halted_or_run_on_between_thinks() {
    let hurt = RAID.replace("name = 'red 1'", "name = 'red 1', hp = 30");
    assert_eq!(failures("raider.brain", &hurt, &["fails in grab within 0.1s"]), [""; 0]);
    let interrupted = ["halts nap after 1s within 1.1s", "never ends running nap", "ends in awake"];
    assert_eq!(failures("sleeper.brain", RAID, &interrupted), [""; 0]);
    assert_eq!(failures("chooser.brain", RAID, &["anybody ends running stroll", "ends in roam"]), [""; 0]);
    let hive = "game = 'bees'\nseconds = 2\nsettings = { starting_bees = 1 }\n";
    let on_each_tick =
        ["runs nap after 1s within 1s", "runs nap after 1.03s within 1.03s", "ends running nap"];
    assert_eq!(failures("patient.brain", hive, &on_each_tick), [""; 0]);
}

#[test]
fn a_failure_says_what_became_of_the_node_or_which_name_is_meant() {
    for (mind, expectation, complaint) in [
        (
            "raider.brain",
            "fails in raid",
            "it did not; for red 1, `raid` began running at 0.03 s, succeeded at",
        ),
        ("raider.brain", "never runs riad", "did you mean `raid`?"),
        ("raider.brain", "never enters grab", "for the node, write `starts grab`"),
        ("chooser.brain", "never starts roam", "for the state, write `enters roam`"),
        ("chooser.brain", "never enters raom", "did you mean `roam`?"),
        ("bot.py", "never runs raid", "only a brain has trees"),
    ] {
        let failed = failures(mind, RAID, &[expectation]);
        assert!(failed[0].contains(complaint), "{failed:?}");
    }
}

#[test]
fn coverage_counts_options_and_each_line_of_a_behaviour_once() {
    let of_trees = &report("raider.brain", RAID, &["runs raid"])["coverage"][0];
    assert_eq!(json!([of_trees["covered_nodes"], of_trees["missed_node_lines"]]), json!([9, [13, 14, 14]]));
    let of_scores = &report("chooser.brain", RAID, &["runs stroll"])["coverage"][0];
    assert_eq!(json!([of_scores["covered"], of_scores["missed_lines"]]), json!([1, [4, 5, 7]]));

    let scenario = format!("{RAID}expect = ['runs raid']");
    let folder = Folder::with(&[("a.scenario", scenario.as_bytes()), ("raider.brain", RAIDER)]);
    let text = folder.output("test a.scenario --mind raider.brain", 0);
    assert!(text.contains("\nNodes that ran\n  raider.brain (ctf): 9 of 12; not lines 13, 14\n"), "{text}");
    assert!(!text.contains("Rules"), "{text}");
}
