//! The names that Moodle, Canvas and Blackboard give to files.

use serde_json::{Value, json};

use super::export::{HELPERS, bot_with_helper, good_brain, other_brain};
use super::zips::{File, file, unpack, zip};
use super::{fields, mark, says};
use crate::program::Folder;

const FIELDS: [&str; 4] = ["student", "id", "chosen_file", "total"];

/// The rows for a zip of these files, which must be the same for the folder.
fn rows_of(files: &[File], roster: Option<&str>) -> Vec<Value> {
    let folder =
        Folder::with(&[("export.zip", &zip(files)), ("roster.csv", roster.unwrap_or("").as_bytes())]);
    unpack(files, &folder, "export");
    let options = if roster.is_some() { "--with-bots --roster roster.csv" } else { "--with-bots" };
    let [zipped, unpacked] = ["export.zip", "export"].map(|place| {
        let (mut rows, _) = mark(&folder, &format!("{place} {options}"));
        rows.sort_by_key(|row| row["student"].to_string());
        rows
    });
    assert_eq!(fields(&zipped, &FIELDS), fields(&unpacked, &FIELDS));
    zipped
}

#[test]
fn moodle_without_folders_with_groups_and_blind() {
    let files = [
        file("Ann Lee_11_assignsubmission_file_ctf_ai.py", bot_with_helper()),
        file("Ann Lee_11_assignsubmission_file_helpers.py", HELPERS),
        file("Ann Lee_11_assignsubmission_onlinetext_onlinetext.html", "<p>Hello</p>"),
        file("Default group_assignsubmission_file/a.brain", good_brain()),
        file("Group 3_52_assignsubmission_file_/a.brain", good_brain()),
        file("Group 3_52_assignsubmission_file_/tournament.db", ""),
        file("Participant_90_assignsubmission_file_a.brain", good_brain()),
        file("Old Version_12__assignsubmission_file_a.brain", good_brain()),
        file("late.brain", good_brain()),
    ];
    assert_eq!(
        fields(&rows_of(&files, None), &FIELDS),
        json!([
            ["Ann Lee", "11", "ctf_ai.py", 1],
            ["Default group", null, "a.brain", 1],
            ["Group 3", "52", "a.brain", 1],
            ["Old Version", "12", "a.brain", 1],
            ["Participant 90", "90", "a.brain", 1],
            ["late", null, "late.brain", 1],
        ])
    );
}

#[test]
fn canvas_with_late_work_resubmissions_and_its_gradebook() {
    let files = [
        file("leeann_101_5001_ctf_ai-1.py", bot_with_helper()),
        file("leeann_101_5002_helpers-0b6f1c52-9d1e-4a77-8c3b-5e2f7a90d4c1.py", HELPERS),
        file("vandykebo_LATE_102_5003_my_2_30_brain.brain", good_brain()),
        file("wucy_103_5004_mine.brain", other_brain()),
        file("wucy_103_5005_mine-1.brain", good_brain()),
        file("王芳_104_text.html", "<p>brain</p>"),
        file("LATE_anon_aB3dE_5006_mine.brain", good_brain()),
    ];
    assert_eq!(
        fields(&rows_of(&files, None), &FIELDS),
        json!([
            ["anon aB3dE", "aB3dE", "mine.brain", 1],
            ["leeann", "101", "ctf_ai.py", 1],
            ["vandykebo", "102", "my_2_30_brain.brain", 1],
            ["wucy", "103", "mine-1.brain", 1],
            ["王芳", "104", null, 0],
        ])
    );
    let gradebook =
        "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n\"Lee, Ann\",101,s1,alee,A
\"Lee, Ann\",101,s1,alee,B\n\"Poe, Al\",105,s5,apoe,A\n\"Student, Test\",999,,,A\n";
    assert_eq!(
        fields(&rows_of(&files[..2], Some(gradebook)), &FIELDS),
        json!([["Lee, Ann", "101", "ctf_ai.py", 1], ["Poe, Al", "105", null, 0]])
    );
    let by_name = rows_of(&files[2..3], Some("Bo van Dyke"));
    assert_eq!(fields(&by_name, &["student", "id", "total"]), json!([["Bo van Dyke", "102", 1]]));
}

/// An attempt's receipt and its files, each with the student's name for it and Blackboard's.
fn attempt(name: &str, user: &str, day: u32, files: &[(&str, &str, String)]) -> Vec<File> {
    let prefix = format!("Lab_1_{user}_attempt_2026-03-{day:02}-17-45-09");
    let mut receipt =
        format!("Name: {name} ({user})\r\nAssignment: Lab_1\r\nComments:\r\nNone.\r\n\r\nFiles:\r\n");
    let mut all = Vec::new();
    for (original, kept, contents) in files {
        receipt += &format!("\tOriginal filename: {original}\r\n\tFilename: {prefix}_{kept}\r\n\r\n");
        all.push(file(&format!("{prefix}_{kept}"), contents));
    }
    if files.is_empty() {
        receipt += "No files were attached to this submission.\r\n";
    }
    all.push(file(&format!("{prefix}.txt"), receipt));
    all
}

#[test]
fn blackboard_with_attempts_and_receipts() {
    let files = [
        attempt("Ann Lee", "a_lee", 1, &[("main.brain", "main.brain", other_brain())]),
        attempt("Ann Lee", "a_lee", 12, &[("mine.brain", "mine.brain", good_brain())]),
        attempt("Ann Lee", "a_lee", 13, &[("report.pdf", "report.pdf", "%PDF".into())]),
        attempt(
            "Bo Ng",
            "bng",
            2,
            &[("机器.py", "e69cba.py", bot_with_helper()), ("helpers.py", "helpers(1).py", HELPERS.into())],
        ),
        attempt("Cy Wu", "cwu", 3, &[]),
    ]
    .concat();
    let rows = rows_of(&files, None);
    assert_eq!(
        fields(&rows, &FIELDS),
        json!([
            ["Ann Lee", "a_lee", "attempt 2/mine.brain", 1],
            ["Bo Ng", "bng", "机器.py", 1],
            ["Cy Wu", "cwu", null, 0]
        ])
    );
    assert!(says(&rows[0]["choice"], "attempt 1/main.brain is from an earlier attempt"), "{}", rows[0]);
    assert!(says(&rows[0]["choice"], "attempt 3, which is the last, has no brain or bot"), "{}", rows[0]);
    assert!(says(&rows[2]["problem"], "has no files"), "{}", rows[2]);
    let roster =
        "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\n\"Ng\"\t\"Robert\"\t\"bng\"\t\"77\"\n";
    assert_eq!(rows_of(&files, Some(roster))[2]["student"], "Robert Ng");
}
