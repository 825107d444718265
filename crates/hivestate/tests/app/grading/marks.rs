//! What earns marks, and where they are written.

use serde_json::json;

use super::{EMPTY, GRABBER, Graded, RAIDER, change, classroom, grade, rows_of, text_of};
use crate::program::Folder;

#[test]
fn marks_come_from_the_scenarios_and_the_opponents() {
    let typo = "brain typo for ctf\nwhen hpp < 3 -> a\nstate a {}\n";
    let folder =
        classroom(&[("ann.brain", RAIDER), ("bo.brain", GRABBER), ("cy.brain", EMPTY), ("di.brain", typo)]);
    let graded = grade(&folder, "");
    assert_eq!(graded.totals(), [("ann", 20), ("bo", 2), ("cy", 0), ("di", 0)]);
    let ann = graded.student("ann");
    assert_eq!(json!([ann["out_of"], ann["file"], ann["problem"]]), json!([20, "ann.brain", null]));
    assert_eq!(graded.json["similar"], json!([]));
    let problem = graded.student("di")["problem"].as_str().unwrap();
    assert!(problem.starts_with("di.brain:2:6: error: unknown") && problem.contains("`hp`"), "{problem}");

    // A draw is no win, and play stops once three of the four cannot be won.
    let against = &graded.student("cy")["lines"][3];
    assert_eq!(against["name"], "Beat lurker: win 3 of 4");
    let reason = against["reasons"][0].as_str().unwrap();
    assert!(reason.starts_with("It won 0 of the first 2 matches, and needed 3 of 4."), "{reason}");

    let rows = rows_of(&folder, "out/marks.csv");
    assert_eq!(
        rows[0][..8],
        ["name", "id", "marks", "out_of", "file", "problem", "choice", "takes the flag"]
    );
    assert_eq!(rows[2], ["bo", "", "2", "20", "bo.brain", "", "", "2", "0", "0", "0"]);
    assert_eq!(rows.len(), 5);

    let alone = Graded::by(&folder, "grade work/a.toml class/bo.brain --out alone --threads 1");
    assert_eq!(alone.student("bo"), graded.student("bo"));
}

#[test]
fn the_report_has_the_hardest_test_first_and_the_hidden_reasons() {
    let folder = classroom(&[("ann.brain", RAIDER), ("bo.brain", GRABBER), ("cy/report.pdf", "%PDF")]);
    let printed = folder.output("grade work/a.toml class --out out", 0);
    assert!(
        printed.contains("  20 of 20  ann\n") && printed.contains("3 students, 1 with a problem"),
        "{printed}"
    );
    let report = text_of(&folder, "out/report.html");
    assert!(
        report.contains("3 students, of whom 2 handed in") && report.contains("mean is 11.0 of 20"),
        "{report}"
    );
    let tests = &report[report.find("hardest first").unwrap()..];
    assert!(tests.find("brings it home").unwrap() < tests.find("takes the flag").unwrap(), "{tests}");
    assert!(
        tests.contains("1 student missed this: A zebra comes home") && report.contains("only report.pdf"),
        "{report}"
    );
}

#[test]
fn where_sides_differ_the_opponent_is_a_score_to_beat() {
    let folder = Folder::with(&[]);
    let opponent = "[[opponent]]\nmatches = 2\nwin_share = 1\nmarks = 7\n";
    folder.write("bees.toml", format!("game = 'bees'\n{opponent}mind = 'idle.brain'\nseconds = 60"));
    folder.write("idle.brain", "brain idle for bees");
    folder.write("hive/ann.brain", "brain ann for bees");
    folder.output("new bees hive/bo.brain --from forager", 0);
    let graded = Graded::by(&folder, "grade bees.toml hive --out out");
    assert_eq!(graded.totals(), [("ann", 0), ("bo", 7)]);
    assert_eq!(graded.student("bo")["lines"][0]["name"], "Beat idle: win 2 of 2");

    folder.write(
        "chase.toml",
        format!("game = 'professor'\n{opponent}mind = 'stroller'\nagainst = 'statue'\nseconds = 40"),
    );
    folder.write("campus/ann.brain", "brain ann for professor");
    folder.output("new professor campus/bo.brain --from pincer", 0);
    assert_eq!(Graded::by(&folder, "grade chase.toml campus --out chased").totals(), [("ann", 0), ("bo", 7)]);
}

#[test]
fn a_share_is_rounded_up_to_whole_matches() {
    let folder = classroom(&[("ann.brain", RAIDER)]);
    change(&folder, "work/a.toml", "matches = 4\nwin_share = 0.75", "matches = 10\nwin_share = 0.7");
    assert_eq!(grade(&folder, "").student("ann")["lines"][3]["name"], "Beat lurker: win 7 of 10");
    change(&folder, "work/a.toml", "matches = 10", "matches = 3");
    assert_eq!(grade(&folder, "").student("ann")["lines"][3]["name"], "Beat lurker: win 3 of 3");
}

#[test]
fn a_brain_over_its_budget_forfeits_and_the_rest_are_marked() {
    let sum = "sum(ring(here, 5, 64) as a, sum(ring(a, 5, 64) as b, sum(ring(b, 5, 32) as c, c.x)))";
    let costly = format!("brain costly for ctf\nvar total = 0\ndo set total = {sum}\n");
    let folder = classroom(&[("ann.brain", RAIDER), ("bo.brain", &costly)]);
    let graded = grade(&folder, "");
    assert_eq!(graded.totals(), [("ann", 20), ("bo", 0)]);
    let problem = graded.student("bo")["problem"].as_str().unwrap();
    assert!(problem.starts_with("it forfeited in 4 of 4 tests"), "{problem}");
}

#[test]
fn a_test_that_nobody_passes_is_remarked_on() {
    let folder = classroom(&[("ann.brain", RAIDER), ("bo.brain", GRABBER), ("cy.brain", EMPTY)]);
    assert_eq!(grade(&folder, "").json["remarks"], json!([]));
    change(&folder, "work/open/raid.scenario", "emits scored", "red1 emits scored");
    let remark = "Nobody passed `brings it home`, so check that it can be. For ann: red1 emits scored: there is no such agent";
    assert_eq!(grade(&folder, "").json["remarks"], json!([remark]));
}
