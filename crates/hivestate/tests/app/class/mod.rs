//! The reader of submissions, through the commands that use it.

mod aliases;
mod archives;
pub mod export;
mod folders;
mod platforms;
mod rosters;
mod tournaments;
pub mod zips;

use serde_json::{Value, json};

use crate::program::Folder;
use export::{Outcome, SCENARIO};

/// The rows that `test` gives these submissions, and its remarks.
fn mark(folder: &Folder, submissions: &str) -> (Vec<Value>, String) {
    folder.write("a.scenario", SCENARIO);
    let output = folder.run(&format!("test a.scenario --json --submissions {submissions}"), "");
    let remarks = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{remarks}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    (report["submissions"].as_array().unwrap().clone(), remarks)
}

/// These fields of each row.
fn fields(rows: &[Value], names: &[&str]) -> Value {
    rows.iter().map(|row| Value::from_iter(names.iter().map(|&name| row[name].clone()))).collect()
}

fn says(text: &Value, words: &str) -> bool {
    text.as_str().is_some_and(|text| text.contains(words))
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn each_of_forty_awkward_submissions_gets_one_row_from_the_zip_and_from_its_folder() {
    let folder = Folder::with(&[]);
    let export = export::write(&folder);
    let (rows, remarks) = mark(&folder, "export.zip --roster roster.csv --with-bots --csv marks.csv");
    assert_eq!(remarks, "Walk In (7007) is not on the roster.\n");
    assert_eq!(rows.len(), export.students.len());
    for student in &export.students {
        let row = rows.iter().find(|row| row["id"] == student.id).expect(&student.name);
        assert_eq!([&row["name"], &row["student"]], [&student.name; 2]);
        let found = json!([row["chosen_file"], row["total"], row["error"].is_string()]);
        match student.outcome {
            Outcome::Brain(file) | Outcome::Bot(file) => assert_eq!(found, json!([file, 1, false]), "{row}"),
            Outcome::Broken(file) => {
                assert_eq!((found, &row["file"]), (json!([file, 0, true]), &json!(file)));
            }
            Outcome::Problem(problem) => {
                assert_eq!(found, json!([null, 0, true]), "{row}");
                assert!(says(&row["problem"], problem), "{row}");
            }
        }
        assert!(student.choice.map_or(row["choice"].is_null(), |words| says(&row["choice"], words)), "{row}");
    }
    let sheet = text(&folder, "marks.csv");
    assert!(
        sheet.contains("\n'=1+1,1,1,,'=1+1,7002,mine.brain,\n") && sheet.contains("\n张伟,1,1,"),
        "{sheet}"
    );

    zips::unpack(&export.files, &folder, "download/CS101-Lab 1-88");
    let (unpacked, _) = mark(&folder, "download --roster roster.csv --with-bots");
    let sorted = |mut rows: Vec<Value>| {
        rows.sort_by_key(|row| row["id"].to_string());
        fields(&rows, &["student", "id", "chosen_file", "choice", "problem", "total"])
    };
    assert_eq!(sorted(unpacked), sorted(rows));
}
