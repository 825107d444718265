//! Running it again: after a stop, for late work, and after a change to the assignment.

use super::{EMPTY, GRABBER, Graded, RAIDER, change, classroom, grade};
use crate::bots::bare;
use crate::program::eventually;

#[test]
fn only_what_is_new_is_played() {
    let folder = classroom(&[("ann.brain", RAIDER), ("bo.brain", GRABBER)]);
    let to_play = |expected: &str| {
        let graded = grade(&folder, "");
        assert!(graded.messages.starts_with(expected), "{}", graded.messages);
        graded
    };
    let first = to_play("2 students to mark, with 8 tests");
    assert_eq!(to_play("0 students to mark").json, first.json);
    folder.write("class/cy.brain", EMPTY);
    to_play("1 student to mark, with 4 tests");
    folder.write("class/bo.brain", RAIDER);
    assert_eq!(to_play("1 student to mark, with 4 tests").totals(), [("ann", 20), ("bo", 20), ("cy", 0)]);

    change(&folder, "work/a.toml", "marks = 5", "marks = 50");
    assert_eq!(to_play("0 students to mark").totals()[0], ("ann", 65));
    change(&folder, "work/secret/quokka.scenario", "seconds = 6", "seconds = 0.1");
    assert_eq!(to_play("3 students to mark, with 3 tests").totals()[0], ("ann", 55));
    change(&folder, "work/lane.level", "..............\n'''", "#.............\n'''");
    to_play("3 students to mark, with 3 tests");
    change(&folder, "work/minds/lurker.brain", "walrus = 1", "walrus = 0.5");
    to_play("3 students to mark, with 9 tests");
    change(&folder, "work/a.toml", "title", "seed = 5000\ntitle");
    to_play("3 students to mark, with 3 tests");
}

#[test]
fn late_work_may_follow_the_export_and_replaces_what_is_there() {
    let folder = classroom(&[
        ("Ann Lee_7_assignsubmission_file/a.brain", EMPTY),
        ("Bo_8_assignsubmission_file/b.brain", GRABBER),
    ]);
    grade(&folder, "");
    folder.write("late/ann lee.brain", RAIDER);
    folder.write("late/Cy.brain", EMPTY);
    let graded = Graded::by(&folder, "grade work/a.toml class late --out out");
    assert!(graded.messages.starts_with("2 students to mark"), "{}", graded.messages);
    assert_eq!(graded.totals(), [("Ann Lee", 20), ("Bo", 2), ("Cy", 0)]);
    assert_eq!(graded.student("Ann Lee")["id"], "7");

    // A page that no longer stands is removed, with a remark, and the teacher's own file is left alone.
    folder.write("out/students/notes.html", "mine");
    let without = grade(&folder, "");
    assert!(without.messages.contains("lack 1 student of the last run"), "{}", without.messages);
    assert!(!folder.path("out/students/Cy.html").exists() && folder.path("out/students/notes.html").exists());
}

#[test]
fn a_run_that_is_killed_keeps_its_verdicts_and_blames_nobody() {
    for signal in ["INT", "KILL"] {
        let folder = classroom(&[("ann.brain", RAIDER)]);
        let [waiting, release] = ["waiting", "release"].map(|name| folder.path(name));
        let wait = format!("open({waiting:?}, 'w')\nwhile not os.path.exists({release:?}): time.sleep(0.02)");
        folder.write("class/zed.py", bare(&wait));
        let options = "--threads 1 --no-sandbox --bank-ms 600000";
        let process =
            folder.command(&format!("grade work/a.toml class --out out {options}")).spawn().unwrap();
        eventually(|| waiting.exists());
        assert!(folder.complaint("grade work/a.toml class --out out", "").contains("another run is marking"));
        let kill = format!("kill -{signal} {}", process.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(!process.wait_with_output().unwrap().status.success());

        folder.write("release", "");
        let graded = grade(&folder, options);
        assert!(graded.messages.starts_with("1 student to mark, with 4 tests"), "{}", graded.messages);
        assert_eq!(graded.totals(), [("ann", 20), ("zed", 0)]);
        assert!(graded.student("zed")["problem"].is_null(), "{}", graded.json);
    }
}

#[test]
fn a_database_that_is_not_ours_is_left_as_it_is() {
    let folder = classroom(&[("ann.brain", RAIDER)]);
    folder.write("out/marks.db", "the teacher's own notes, which are long enough to be no empty database");
    assert!(folder.complaint("grade work/a.toml class --out out", "").contains("marks.db"));
    assert!(folder.read("out/marks.db").starts_with(b"the teacher's"));
}

#[test]
fn marks_that_are_lost_by_leaving_late_work_out_are_remarked_on_in_every_run() {
    let folder = classroom(&[("Ann.brain", GRABBER), ("Cy.brain", RAIDER)]);
    folder.write("roster.csv", "Ann\nBo\nCy");
    folder.write("late/Ann.brain", RAIDER);
    folder.write("late/Bo.brain", GRABBER);
    let falls = |submissions: &str| {
        let line = format!("grade work/a.toml {submissions} --roster roster.csv --out out");
        let messages = Graded::by(&folder, &line).messages;
        let falls = messages.lines().filter_map(|line| line.split_once(" for other work"));
        falls.map(|(fall, _)| fall).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(falls("class late"), "");
    for _ in 0..2 {
        assert_eq!(falls("class"), "Ann now has 2 marks, and had 20; Bo now has 0 marks, and had 2");
    }
    assert_eq!(falls("class late"), "");
    // The teacher means it when the same work gets less.
    change(&folder, "work/a.toml", "marks = 5", "marks = 1");
    assert_eq!(falls("class late"), "");
}

#[test]
fn a_late_file_that_is_no_mind_for_the_game_leaves_the_earlier_work_standing() {
    let folder = classroom(&[("Ann.brain", RAIDER), ("Bo.brain", GRABBER)]);
    folder.write("late/Ann/helpers.py", "SPEED = 3");
    folder.write("late/Bo.brain", "brain bo for bees");
    let graded = Graded::by(&folder, "grade work/a.toml class late --out out --no-sandbox");
    assert_eq!(graded.totals(), [("Ann", 20), ("Bo", 2)]);
    for remark in [
        "Ann keeps the earlier work, since in late helpers.py does not look like a bot.",
        "Bo keeps the earlier work, since in late Bo.brain is for bees.",
    ] {
        assert!(graded.messages.contains(remark), "{}", graded.messages);
    }
}
