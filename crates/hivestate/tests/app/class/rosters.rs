//! Finding the students on a roster.

use serde_json::{Value, json};

use super::export::{SCENARIO, good_brain};
use super::{fields, mark};
use crate::program::{Folder, SAVERS};

fn class(names: &[&str]) -> Folder {
    let folder = Folder::with(&[("a.scenario", SCENARIO.as_bytes())]);
    for name in names {
        folder.write(&format!("class/{name}"), good_brain());
    }
    folder
}

fn rows(folder: &Folder, roster: impl AsRef<[u8]>) -> (Value, String) {
    folder.write("class/roster.txt", roster);
    let (mut rows, remarks) = mark(folder, "class --roster class/roster.txt");
    rows.sort_by_key(|row| row["student"].to_string());
    (fields(&rows, &["student", "id", "total"]), remarks)
}

#[test]
fn files_are_matched_by_any_id_or_by_the_name_in_any_order_however_the_roster_was_saved() {
    let folder = class(&["lee_ann.brain", "S2.brain", "s2/copy.brain", "cwu.brain", "jose-nunez/a.brain"]);
    let roster =
        "CS 101, spring\n\nFirst name;Last name;ID number;Email address\nAnn;Lee;s1;\nBo;Ng;s2;\n\nCy;Wu;;cwu@example.edu
José;Núñez;s4;\nEd;Poe;s5;\n;;;\n";
    let expected = json!([
        ["Ann Lee", "s1", 1],
        ["Bo Ng", "s2", 1],
        ["Cy Wu", "cwu@example.edu", 1],
        ["Ed Poe", "s5", 0],
        ["José Núñez", "s4", 1]
    ]);
    for save in SAVERS {
        assert_eq!(rows(&folder, save(roster)), (expected.clone(), String::new()));
    }
}

#[test]
fn namesakes_and_chance_equal_ids_are_never_given_somebody_elses_work() {
    let folder = class(&[
        "Sam Lee_1_assignsubmission_file/a.brain",
        "Sam Lee_8_assignsubmission_file/a.brain",
        "Bo Ng_2_assignsubmission_file/a.brain",
    ]);
    let (found, remarks) = rows(&folder, "Sam Lee\nSam Lee\nNg, Bo\n");
    assert_eq!(found, json!([["Ng, Bo", "2", 1], ["Sam Lee (1)", "1", 1], ["Sam Lee (8)", "8", 1]]));
    assert!(remarks.contains("not enough to find Sam Lee (1), Sam Lee (8)"), "{remarks}");
    let (found, _) = rows(&folder, "id,name\n1,Sam Lee\n2,Ann Poe\n3,Bo Ng\n4,Sam Lee\n");
    assert_eq!(
        found,
        json!([["Ann Poe", "2", 0], ["Bo Ng", "3", 1], ["Sam Lee (1)", "1", 1], ["Sam Lee (4)", "4", 1]])
    );
}

#[test]
fn an_id_that_is_all_that_two_names_have_in_common_is_remarked_on() {
    let folder =
        class(&["Team Red_52_assignsubmission_file/a.brain", "Participant_53_assignsubmission_file/a.brain"]);
    let (found, remarks) = rows(&folder, "Identifier,Full name\nParticipant 52,Ann Lee\n53.0,Bo Ng\n---,---");
    assert_eq!(found, json!([["Ann Lee", "52", 1], ["Bo Ng", "53", 1]]));
    assert_eq!(remarks, "Team Red is taken for Ann Lee, by the id 52 alone.\n");
}

#[test]
fn a_roster_that_cannot_be_used_is_an_error() {
    let folder = class(&["ann.brain"]);
    let line = "test a.scenario --submissions class --roster roster.csv";
    assert!(folder.complaint(line, "").contains("cannot read roster.csv"));
    for (roster, cause) in [
        ("Name\n", "it lists no student"),
        ("Ann Lee,1", "`Ann Lee,1` is not just a name"),
        ("Name\n\"Ann\nBo\n", "a quote is not closed"),
        ("Vorname,Nachname,ID\nAnn,Lee,1", "no heading `Name`"),
    ] {
        folder.write("roster.csv", roster);
        let complaint = folder.complaint(line, "");
        assert!(complaint.contains("roster.csv") && complaint.contains(cause), "{complaint}");
    }
}
