//! Assignment files, and the mistakes in them.

use super::{ASSIGNMENT, Graded, RAIDER, change, classroom, grade};
use crate::program::SAVERS;

#[test]
fn each_mistake_is_reported_at_its_line_before_anything_is_written() {
    for (old, new, line, cause) in [
        ("game = \"ctf\"", "game = \"cft\"", 3, "did you mean `ctf`?"),
        ("title", "format = 2\ntitle", 2, "only format 1"),
        ("title", "side = 'green'\ntitle", 2, "unknown side `green`"),
        ("title", "starter = 'gone.brain'\ntitle", 2, "cannot read"),
        ("scenarios =", "scenario =", 4, "unknown field `scenario`"),
        ("[\"open\"]", "[\"opne\"]", 4, "cannot read"),
        ("[\"secret\"]", "[\"minds\"]", 5, "there is no .scenario file"),
        ("minds/lurker.brain", "clasic", 8, "did you mean `classic`?"),
        ("minds/lurker.brain", "exec:true", 8, "cannot run a command"),
        ("matches = 4", "matches = 0", 9, "from 1 to 1000"),
        ("0.75", "75", 10, "from 0 to 1"),
        ("0.75", "nan", 10, "from 0 to 1"),
        ("marks = 5", "marks = -5", 11, "invalid value"),
        ("marks = 5", "marks = 7.5", 11, "write a whole number"),
        ("[[opponent]]", "[opponent]", 7, "write `[[opponent]]`"),
        ("[\"open\"]", "'open'", 4, "write a list"),
        ("marks = 5\n", "", 7, "missing field `marks`"),
        ("lane.level", "gone.level", 12, "cannot read"),
        ("seconds = 20", "preset = 'leage'", 13, "did you mean `league`?"),
        ("team_size", "team_sise", 14, "did you mean `team_size`?"),
    ] {
        let folder = classroom(&[("ann.brain", RAIDER)]);
        change(&folder, "work/a.toml", old, new);
        let complaint = folder.complaint("grade work/a.toml class --out out", "");
        assert!(
            complaint.contains(cause) && complaint.contains(&format!("a.toml:{line}:")),
            "{new}: {complaint}"
        );
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn an_assignment_that_does_not_hang_together_is_refused() {
    let folder = classroom(&[("ann.brain", RAIDER)]);
    let opponent = "[[opponent]]\nmatches = 2\nwin_share = 1\nmarks = 7\n";
    folder.write("work/typo.brain", "brain typo for ctf\ndo mvoe_to(here)");
    for (text, cause) in [
        ("game = 'ctf'".into(), "has 0 things to mark"),
        ("game = 'bees'\nscenarios = ['open']".into(), "this scenario is for `ctf`"),
        (format!("game = 'ctf'\n{opponent}mind = 'typo.brain'"), "typo.brain:2:4"),
        (format!("game = 'bees'\n{opponent}mind = 'forager'\nagainst = 'dancer'"), "has one side"),
        (format!("game = 'professor'\nside = 'students'\n{opponent}mind = 'statue'"), "give it as `against`"),
    ] {
        folder.write("work/b.toml", &text);
        let complaint = folder.complaint("grade work/b.toml class --out out", "");
        assert!(complaint.contains(cause), "{text}: {complaint}");
    }
    assert!(folder.complaint("grade work/a.toml class --out class", "").contains("a folder of their own"));
}

#[test]
fn a_file_that_is_named_twice_counts_once_and_hidden_comes_before_open() {
    let folder = classroom(&[("ann.brain", RAIDER)]);
    change(&folder, "work/a.toml", "[\"open\"]", "['.', 'open/raid.scenario']");
    let graded = grade(&folder, "");
    let lines = graded.student("ann")["lines"].as_array().unwrap();
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line["hidden"] == true)), [false, false, true, false]);
}

#[test]
fn however_it_was_saved_it_is_the_same_assignment() {
    let folder = classroom(&[("ann.brain", RAIDER)]);
    grade(&folder, "");
    for save in SAVERS {
        folder.write("work/a.toml", save(&ASSIGNMENT.replace("Raiders", "Räuber")));
        let graded = Graded::by(&folder, "grade work/a.toml class --out out");
        assert_eq!((graded.json["title"].as_str(), graded.totals()), (Some("Räuber"), vec![("ann", 20)]));
        assert!(graded.messages.starts_with("0 students to mark"), "{}", graded.messages);
    }
}
