//! The autograder, run in a folder that is laid out as Gradescope's specification says.

use std::fs::{self, File};
use std::process::Command;

use serde_json::{Value, json};
use zip::ZipArchive;

use super::{GRABBER, change, classroom};
use crate::program::Folder;

/// The debug build is slow to zip, so the packed program is a small one that is swapped for it afterwards.
fn unpacked_autograder(folder: &Folder) -> Vec<String> {
    folder.write("hivestate", b"\x7fELF");
    folder.output("autograder work/a.toml --out a.zip --program hivestate", 0);
    let mut zip = ZipArchive::new(File::open(folder.path("a.zip")).unwrap()).unwrap();
    zip.extract(folder.path("autograder/source")).unwrap();
    let program = folder.path("autograder/source/program/hivestate");
    fs::remove_file(&program).unwrap();
    std::os::unix::fs::symlink(folder.command("").get_program(), program).unwrap();
    fs::rename(folder.path("autograder/source/run_autograder"), folder.path("autograder/run_autograder"))
        .unwrap();
    (0..zip.len()).map(|index| zip.by_index(index).unwrap().name().unwrap().to_string()).collect()
}

fn results(folder: &Folder) -> Value {
    let output = Command::new("bash").arg(folder.path("autograder/run_autograder")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&folder.read("autograder/results/results.json")).unwrap()
}

#[test]
fn the_autograder_writes_results_with_the_hidden_tests_hidden() {
    let folder = classroom(&[]);
    folder.write("work/answer.brain", "not for Gradescope");
    let expected = [
        "assignment/assignment.toml",
        "assignment/lane.level",
        "assignment/minds/lurker.brain",
        "assignment/open/raid.scenario",
        "assignment/secret/quokka.scenario",
        "program/hivestate",
        "run_autograder",
        "setup.sh",
    ];
    assert_eq!(unpacked_autograder(&folder), expected);
    assert!(
        Command::new("bash")
            .arg("-n")
            .arg(folder.path("autograder/source/setup.sh"))
            .status()
            .unwrap()
            .success()
    );

    fs::create_dir(folder.path("autograder/submission")).unwrap();
    assert_eq!(results(&folder)["score"], 0);
    folder.write("autograder/submission/report.pdf", "%PDF");
    assert!(results(&folder)["output"].as_str().unwrap().contains("only report.pdf"));

    folder.write("autograder/submission/mine.brain", GRABBER);
    let results = results(&folder);
    assert_eq!(results["score"], 2);
    let tests = results["tests"].as_array().unwrap();
    let rows: Vec<_> =
        tests.iter().map(|test| json!([test["score"], test["max_score"], test["visibility"]])).collect();
    assert_eq!(
        json!(rows),
        json!([[2, 2, "visible"], [0, 3, "visible"], [0, 10, "hidden"], [0, 5, "visible"]])
    );
    assert!(tests[1]["output"].as_str().unwrap().starts_with("emits scored: it did not"), "{results}");
}

#[test]
fn what_could_not_run_there_is_refused() {
    let folder = classroom(&[("ann.brain", GRABBER)]);
    folder.write("hivestate", b"\x7fELF");
    let complaint = |options| folder.complaint(&format!("autograder work/a.toml {options}"), "");
    assert!(complaint("--out a.zip --program work/a.toml").contains("Gradescope runs Linux"));
    assert!(complaint("--out work/a.toml").contains("end work/a.toml in .zip"));
    change(&folder, "work/a.toml", "minds/lurker.brain", "../class/ann.brain");
    assert!(complaint("--out a.zip --program hivestate").contains("must be in the assignment's folder"));
    assert!(!folder.path("a.zip").exists());
}
