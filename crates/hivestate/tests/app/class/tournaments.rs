//! Tournaments of exports, and of large classes.

use rusqlite::Connection;
use serde_json::{Value, json};

use super::export::{self, HELPERS, Outcome, bot_with_helper, good_brain, other_brain};
use super::zips::{file, unpack, zip};
use super::{fields, says, text};
use crate::program::Folder;

/// The standings and then the absent, and the remarks.
pub fn play(folder: &Folder, options: &str) -> (Vec<Value>, String) {
    let output = folder.run(&format!("tournament {options} --json --matches 1 --seconds 0.1"), "");
    let remarks = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{remarks}");
    let table: Value = serde_json::from_slice(&output.stdout).unwrap();
    (
        ["standings", "absent"].iter().flat_map(|part| table[part].as_array().unwrap().clone()).collect(),
        remarks,
    )
}

#[test]
fn a_tournament_finds_the_same_minds_in_the_forty_submissions() {
    let folder = Folder::with(&[]);
    let export = export::write(&folder);
    let (rows, remarks) = play(&folder, "export.zip --roster roster.csv --side red --against idle --out out");
    assert!(remarks.contains("Walk In (7007) is not on the roster."), "{remarks}");
    assert_eq!(rows.len(), export.students.len());
    for student in &export.students {
        let row = rows.iter().find(|row| row["name"] == student.name).expect(&student.name);
        assert_eq!(row["id"], student.id);
        match student.outcome {
            Outcome::Brain(file) | Outcome::Bot(file) => {
                assert_eq!(json!([row["chosen_file"], row["forfeits"]]), json!([file, 0]), "{row}");
            }
            Outcome::Broken(file) => assert_eq!(row["file"], file, "{row}"),
            Outcome::Problem(problem) => assert!(says(&row["error"], problem), "{row}"),
        }
    }
    let sheet = text(&folder, "out/standings.csv");
    assert!(
        sheet.contains(",'=1+1,7002,mine.brain,\n") && sheet.contains("mine.brain is an earlier version"),
        "{sheet}"
    );
    let report = text(&folder, "out/report.html");
    assert!(report.contains("mine.brain is an earlier version") && report.contains("it needs a password"));
    assert!(report.contains("&lt;b&gt;Bob") && !report.contains("<b>Bob"));
}

#[test]
fn an_unpacked_export_keeps_the_names_and_the_hashes_that_its_stored_results_have() {
    let folder = Folder::with(&[]);
    let files = [
        file("Ann Lee_1_assignsubmission_file/lab/a.brain", good_brain()),
        file("Bo Ng_2_assignsubmission_file/bot.py", bot_with_helper()),
        file("Bo Ng_2_assignsubmission_file/helpers.py", HELPERS),
        file("Bo Ng_2_assignsubmission_file/report.pdf", "%PDF"),
        file("Cy Wu_3_assignsubmission_file_a.brain", other_brain()),
        file("Di Poe_4_assignsubmission_file/a.zip", zip(&[file("a.brain", good_brain())])),
    ];
    unpack(&files, &folder, "class");
    assert_eq!(
        fields(&play(&folder, "class --out class/out").0, &["name", "student"]),
        json!([
            ["Ann Lee_1_assignsubmission_file", "Ann Lee"],
            ["Bo Ng_2_assignsubmission_file", "Bo Ng"],
            ["Cy Wu_3_assignsubmission_file_a", "Cy Wu"],
            ["Di Poe", "Di Poe"],
        ])
    );
    let database = Connection::open(folder.path("class/out/tournament.db")).unwrap();
    let query = "SELECT group_concat(substr(fingerprint, 1, 8), ' ') FROM (SELECT * FROM entries ORDER BY id LIMIT 3)";
    // These are from a build that read only plain files and folders.
    assert_eq!(
        database.query_row(query, [], |row| row.get::<_, String>(0)).unwrap(),
        "ee8c7f69 c1cae47b 20453d43"
    );
}

#[test]
fn brains_in_zips_and_deep_folders_vote_for_the_game() {
    let bees = || file("a/b/c/mine.brain", "brain mine for bees");
    let files =
        [file("ann.zip", zip(&[bees()])), file("bo/lab.zip", zip(&[bees()])), file("cy.brain", good_brain())];
    let folder = Folder::with(&[("class.zip", &zip(&files))]);
    let table = folder.output("tournament class.zip --out out --matches 1 --seconds 0.1", 0);
    assert!(table.contains("seeds of bees") && table.contains("cy does not load"), "{table}");
}

#[test]
fn the_report_on_three_hundred_entries_is_small_and_the_sheet_has_every_match() {
    let folder = Folder::with(&[]);
    for number in 0..300 {
        folder.write(&format!("class/student number {number}.brain"), good_brain());
    }
    play(&folder, "class --out out --side red --against idle --level courtyard");
    let report = text(&folder, "out/report.html");
    assert!(report.len() < 300_000, "{}", report.len());
    assert!(
        report.contains("student number 299")
            && report.contains("only the best 30")
            && !report.contains("href")
    );
    assert_eq!(text(&folder, "out/matches.csv").lines().count(), 1 + 300);
}
