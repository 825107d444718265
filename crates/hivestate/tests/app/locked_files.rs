//! A file that cannot be replaced, as when Excel has it open, holds up none of a command's other files.

use std::fs::{self, File, Permissions};
use std::io::read_to_string;

use zip::ZipArchive;

use crate::program::{Folder, json_lines};

const SCENARIO: &str = "game = 'ctf'\nseconds = 1\nexpect = ['emits scored']";
const TOURNAMENT: &str = "tournament class --out out --seconds 1 --matches 2";
const GRADE: &str = "grade a.toml class --out out";
const OLD: &str = "from before";

fn class(names: &[&str]) -> Folder {
    let folder = Folder::with(&[("a.toml", b"game = 'ctf'\nscenarios = ['a.scenario']")]);
    folder.write("a.scenario", SCENARIO);
    for name in names {
        folder.write(&format!("class/{name}.brain"), "brain mine for ctf");
    }
    folder
}

/// Makes a file that cannot be replaced, and gives the permissions that it had.
fn lock(folder: &Folder, name: &str) -> Permissions {
    folder.write(name, OLD);
    let usual = fs::metadata(folder.path(name)).unwrap().permissions();
    let mut read_only = usual.clone();
    read_only.set_readonly(true);
    fs::set_permissions(folder.path(name), read_only).unwrap();
    usual
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn a_tournament_writes_its_report_and_later_the_rest_without_playing_again() {
    let folder = class(&["ann", "bo"]);
    let locked = ["aliases.csv", "standings.csv"];
    let usual = locked.map(|name| lock(&folder, &format!("out/{name}")));
    let line = format!("{TOURNAMENT} --aliases");
    let complaint = folder.complaint(&line, "");
    assert!(complaint.contains("the other files were written") && complaint.contains("again"), "{complaint}");
    assert!(text(&folder, "out/report.html").contains("tournament"));
    assert_eq!(text(&folder, "out/matches.csv").lines().count(), 3);
    for (name, permissions) in locked.into_iter().zip(usual) {
        assert!(complaint.contains(&format!("{name}: it is read-only")), "{complaint}");
        assert_eq!(text(&folder, &format!("out/{name}")), OLD);
        fs::set_permissions(folder.path("out").join(name), permissions).unwrap();
    }

    let again = folder.run(&line, "");
    assert!(again.status.success() && again.stderr.starts_with(b"0 matches to play"), "{again:?}");
    assert!(text(&folder, "out/aliases.csv").contains("ann"));
    assert_eq!(text(&folder, "out/standings.csv").lines().count(), 3);
}

/// A file that is a mount point can be opened, and is busy only for the rename, as Excel's files are.
#[cfg(target_os = "linux")]
#[test]
fn a_file_in_use_is_named_with_what_to_do_and_no_draft_is_left() {
    if crate::bots::lacks_bubblewrap() {
        return;
    }
    let folder = class(&["ann", "bo"]);
    folder.write("out/standings.csv", OLD);
    let busy = folder.path("out/standings.csv");
    let mut bwrap = std::process::Command::new("bwrap");
    bwrap.args(["--dev-bind", "/", "/", "--bind"]).args([&busy, &busy]);
    bwrap.arg(folder.command("").get_program()).args(TOURNAMENT.split(' '));
    assert_only_the_standings_fail(&folder, bwrap.current_dir(folder.0.path()).output().unwrap());
}

#[cfg(windows)]
#[test]
fn a_file_in_use_is_named_with_what_to_do_and_no_draft_is_left() {
    use std::os::windows::fs::OpenOptionsExt;
    const OTHERS_MAY_READ: u32 = 1;

    let folder = class(&["ann", "bo"]);
    folder.write("out/standings.csv", OLD);
    let busy = folder.path("out/standings.csv");
    let _as_in_excel = File::options().read(true).share_mode(OTHERS_MAY_READ).open(busy).unwrap();
    assert_only_the_standings_fail(&folder, folder.run(TOURNAMENT, ""));
}

#[cfg(any(target_os = "linux", windows))]
fn assert_only_the_standings_fail(folder: &Folder, output: std::process::Output) {
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{complaint}");
    assert!(complaint.contains("standings.csv: ") && complaint.contains("open in Excel"), "{complaint}");
    assert_eq!(text(folder, "out/standings.csv"), OLD);
    assert!(text(folder, "out/report.html").contains("tournament"));
    for entry in fs::read_dir(folder.path("out")).unwrap() {
        assert!(!entry.unwrap().file_name().to_string_lossy().starts_with('.'));
    }
}

#[test]
fn grade_writes_the_rest_and_sends_moodle_no_page_from_before() {
    let folder = class(&["Ann_7_assignsubmission_file/mine", "Bo_8_assignsubmission_file/mine"]);
    folder.write("roster.csv", "Identifier,Full name,Grade\nParticipant 7,Ann,\nParticipant 8,Bo,");
    let line = format!("{GRADE} --roster roster.csv");
    let first: serde_json::Value = folder.output(&format!("{line} --json"), 0).parse().unwrap();
    let page = format!("out/{}", first["students"][0]["page"].as_str().unwrap());
    let whole_page = text(&folder, &page);
    for name in ["report.html", "marks.csv", "moodle-feedback.zip"] {
        fs::remove_file(folder.path("out").join(name)).unwrap();
    }
    lock(&folder, &page);
    lock(&folder, "out/gradebook.csv");

    let complaint = folder.complaint(&line, "");
    assert_eq!(complaint.matches("it is read-only").count(), 2, "{complaint}");
    assert!(complaint.contains("gradebook.csv") && complaint.contains("the marks are kept"), "{complaint}");
    assert!(text(&folder, "out/report.html").contains("Ann"));
    assert_eq!(text(&folder, "out/marks.csv").lines().count(), 3);
    let mut feedback = ZipArchive::new(File::open(folder.path("out/moodle-feedback.zip")).unwrap()).unwrap();
    assert_eq!(read_to_string(feedback.by_index(0).unwrap()).unwrap(), whole_page);
}

#[test]
fn a_stale_file_that_cannot_be_removed_is_removed_by_the_next_run() {
    let folder = class(&["ann", "bo", "cy"]);
    folder.output(GRADE, 0);
    for name in ["class/bo.brain", "class/cy.brain", "out/students/bo.html"] {
        fs::remove_file(folder.path(name)).unwrap();
    }
    fs::create_dir(folder.path("out/students/bo.html")).unwrap();
    let complaint = folder.complaint(GRADE, "");
    assert!(complaint.contains("cannot remove") && complaint.contains("lack 1 student"), "{complaint}");
    assert_eq!(text(&folder, "out/marks.csv").lines().count(), 2);

    fs::remove_dir(folder.path("out/students/bo.html")).unwrap();
    folder.write("out/students/bo.html", OLD);
    folder.output(GRADE, 0);
    assert!(!folder.path("out/students/bo.html").exists());
}

#[test]
fn of_many_files_only_the_first_are_named() {
    let names: Vec<_> = ('a'..='l').map(String::from).collect();
    let folder = class(&names.iter().map(String::as_str).collect::<Vec<_>>());
    for name in &names {
        lock(&folder, &format!("out/students/{name}.html"));
    }
    let complaint = folder.complaint(GRADE, "");
    assert_eq!(complaint.matches("it is read-only").count(), 10, "{complaint}");
    assert!(complaint.contains("and 2 more"), "{complaint}");
}

#[test]
fn test_writes_its_other_files_and_prints_the_marks() {
    let folder = class(&["ann"]);
    lock(&folder, "junit.xml");
    lock(&folder, "marks.csv");
    let line = "test a.scenario --submissions class --junit junit.xml --csv marks.csv --record failures";
    assert!(folder.output(line, 2).contains("ann.brain"));
    assert_eq!(fs::read_dir(folder.path("failures")).unwrap().count(), 1);
    let [results, error] = &json_lines(folder.output(&format!("{line} --json"), 2).as_bytes())[..] else {
        panic!("a script expects the results, and then the error");
    };
    assert_eq!(results["submissions"].as_array().unwrap().len(), 1);
    assert!(["junit.xml", "marks.csv"].iter().all(|name| error.to_string().contains(name)), "{error}");
}

#[test]
fn run_records_the_whole_match_and_prints_its_result_without_its_events() {
    let folder = Folder::with(&[]);
    let result = folder.output("run ctf --seconds 2 --seed 1 --record usual", 0);
    lock(&folder, "events");
    assert_eq!(folder.output("run ctf --seconds 2 --seed 1 --events events --record kept", 2), result);
    assert_eq!(folder.read("kept"), folder.read("usual"));
}
