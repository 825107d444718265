//! From an export to the files that go back to where it came from.

use std::fs::File;
use std::io::read_to_string;

use serde_json::json;
use zip::ZipArchive;

use super::{EMPTY, GRABBER, Graded, RAIDER, classroom, grade, rows_of};
use crate::class::export::{self, Outcome, SCENARIO};
use crate::program::Folder;

#[test]
fn each_of_forty_awkward_submissions_is_accounted_for() {
    let folder = Folder::with(&[("a.toml", b"game = 'ctf'\nscenarios = ['tests']")]);
    folder.write("tests/a.scenario", SCENARIO);
    let export = export::write(&folder);
    let graded = Graded::by(&folder, "grade a.toml export.zip --roster roster.csv --out out --no-sandbox");
    let marks = rows_of(&folder, "out/marks.csv");
    let gradebook = rows_of(&folder, "out/gradebook.csv");
    let mut feedback = ZipArchive::new(File::open(folder.path("out/moodle-feedback.zip")).unwrap()).unwrap();
    assert_eq!([graded.students().len(), marks.len() - 1, feedback.len()], [42, 42, 40]);
    assert!(graded.messages.contains("Walk In (7007) is not on the roster."), "{}", graded.messages);

    for expected in &export.students {
        let row = graded.student(&expected.name);
        let found = json!([row["id"], row["file"], row["marks"], row["problem"].is_string()]);
        let (file, earned, in_gradebook) = match expected.outcome {
            Outcome::Brain(file) | Outcome::Bot(file) => (Some(file), 1, "1"),
            Outcome::Broken(file) => (Some(file), 0, "0"),
            Outcome::Problem(problem) => {
                assert!(row["problem"].as_str().unwrap().contains(problem), "{row}");
                (None, 0, "")
            }
        };
        assert_eq!(found, json!([expected.id, file, earned, earned == 0]), "{row}");
        assert_eq!(row["choice"].is_string(), expected.choice.is_some(), "{row}");
        assert_eq!(
            marks.iter().filter(|cells| cells[1] == expected.id && cells[2] == earned.to_string()).count(),
            1
        );
        if expected.name != "Walk In" {
            let cells =
                gradebook.iter().find(|cells| cells[0] == format!("Participant {}", expected.id)).unwrap();
            assert_eq!(cells[4], in_gradebook, "{cells:?}");
        }
        let page = graded.page_of(&folder, &expected.name);
        if let Ok(returned) =
            feedback.by_name(&format!("Participant_{}_assignsubmission_file_feedback.html", expected.id))
        {
            assert_eq!(read_to_string(returned).unwrap(), page);
        }
        let mut others = export.students.iter().filter(|other| other.id != expected.id);
        assert!(others.all(|other| !page.contains(&other.name)), "{page}");
    }
    assert!(marks.iter().chain(&gradebook).flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
}

#[test]
fn the_marks_go_into_each_gradebooks_own_column() {
    let folder = classroom(&[("Ann Lee.brain", RAIDER), ("Bo Diaz.brain", GRABBER)]);
    for (roster, expected) in [
        (
            "Identifier,Full name,Grade,Last modified\nParticipant 2,Bo Diaz,,-\nParticipant 1,Ann Lee,5,-\nParticipant 3,Cy,7,-",
            "Identifier,Full name,Grade,Last modified\nParticipant 2,Bo Diaz,2,-\nParticipant 1,Ann Lee,20,-\nParticipant 3,Cy,7,-",
        ),
        (
            "Student,ID,Raiders 2 (8),raiders (9)\nPoints Possible,,5,20\n\"Lee, Ann\",1,-1,\n\"Diaz, Bo\",2,4,",
            "Student,ID,Raiders 2 (8),raiders (9)\nPoints Possible,,5,20\n\"Lee, Ann\",1,-1,20\n\"Diaz, Bo\",2,4,2",
        ),
        (
            "Last Name\tFirst Name\tUsername\tRaiders [Total Pts: 20 Score] |9\nLee\tAnn\talee\t\nDiaz\tBo\t=bo",
            "Last Name,First Name,Username,Raiders [Total Pts: 20 Score] |9\nLee,Ann,alee,20\nDiaz,Bo,'=bo,2",
        ),
        (
            "Name;ID\nAnn Lee;1\nBo Diaz;2\nAnn Lee;1",
            "Name,ID,Raiders\nAnn Lee,1,20\nBo Diaz,2,2\nAnn Lee,1,20",
        ),
        ("NAME,GRADE\nAnn Lee,\n,\n  \nBo Diaz,", "NAME,GRADE\nAnn Lee,20\nBo Diaz,2"),
    ] {
        folder.write("roster.csv", roster);
        grade(&folder, "--roster roster.csv");
        assert_eq!(super::text_of(&folder, "out/gradebook.csv"), format!("\u{feff}{expected}\n"));
    }
    // One from an earlier run would have marks that may no longer stand.
    grade(&folder, "");
    assert!(!folder.path("out/gradebook.csv").exists() && !folder.path("out/moodle-feedback.zip").exists());
}

#[test]
fn late_work_with_a_roster_changes_only_its_own_row() {
    let folder = classroom(&[("Ann.brain", RAIDER), ("Bo/a.brain", EMPTY), ("Bo/b.brain", GRABBER)]);
    folder.write("roster.csv", "Ann\nBo\nCy");
    folder.write("late/Cy.brain", GRABBER);
    folder.write("late/Ann/excuse.pdf", "%PDF");
    let graded = Graded::by(&folder, "grade work/a.toml class late --roster roster.csv --out out");
    assert_eq!(graded.totals(), [("Ann", 20), ("Bo", 0), ("Cy", 2)]);
    assert!(
        graded.student("Bo")["problem"].as_str().unwrap().starts_with("cannot choose"),
        "{}",
        graded.json
    );
    assert!(graded.messages.contains("Ann keeps the earlier work"), "{}", graded.messages);
}

#[test]
fn late_work_of_a_namesake_reaches_the_gradebook_under_the_name_that_the_results_give() {
    let folder = classroom(&[("510.brain", EMPTY), ("511.brain", GRABBER)]);
    folder.write("roster.csv", "Name,ID\nSam Lee,510\nSam Lee,511");
    folder.write("late/Sam Lee (510).brain", RAIDER);
    let graded = Graded::by(&folder, "grade work/a.toml class late --roster roster.csv --out out");
    assert_eq!(graded.totals(), [("Sam Lee (510)", 20), ("Sam Lee (511)", 2)]);
    assert_eq!(
        rows_of(&folder, "out/gradebook.csv")[1..],
        [["Sam Lee", "510", "20"], ["Sam Lee", "511", "2"]]
    );
    assert!(!graded.messages.contains("not on the roster"), "{}", graded.messages);
}

#[test]
fn a_gradebook_with_another_maximum_is_remarked_on() {
    let folder = classroom(&[("Ann.brain", EMPTY)]);
    for roster in [
        "Full name,Grade,Maximum Grade\nAnn,,MOST.00",
        "Student,Raiders (9)\n  Points Possible,MOST.00\nAnn,",
        "Name,Raiders [Total Pts: MOST Score] |9\nAnn,",
    ] {
        for (most, differs) in [("20", false), ("100", true)] {
            folder.write("roster.csv", roster.replace("MOST", most));
            let messages = grade(&folder, "--roster roster.csv").messages;
            assert_eq!(
                messages.contains(&format!("is out of {most}, and these marks")),
                differs,
                "{messages}"
            );
        }
    }
}

#[test]
fn what_was_handed_out_is_not_taken_for_a_students_work_by_any_command() {
    let folder =
        classroom(&[("bo/mine.brain", "brain typo for ctf\nwhen"), ("bo/lurker.brain", super::LURKER)]);
    folder.write("class/cy/mine.brain", GRABBER);
    folder.write("class/cy/starter.brain", EMPTY);
    folder.output("new ctf lab/assignment.toml", 0);
    std::fs::rename(folder.path("lab/handout"), folder.path("class/ann")).unwrap();
    folder.write("class/ann/mine.brain", "brain typo for ctf\nwhen");
    let graded = grade(&folder, "");
    assert!(graded.students().iter().all(|student| student["file"] == "mine.brain"), "{}", graded.json);

    folder.write("roster.csv", "ann\nbo\ncy");
    let line = "test work/open --submissions class --roster roster.csv --json";
    let tested: serde_json::Value = folder.output(line, 1).parse().unwrap();
    assert_eq!([0, 2].map(|row| tested["submissions"][row]["chosen_file"].as_str()), [Some("mine.brain"); 2]);
}

#[test]
fn two_who_have_one_moodle_number_are_marked_and_neither_page_is_sent() {
    let folder = classroom(&[]);
    for owner in ["Ann_7", "Bo_7", "Cy_8"] {
        folder.write(&format!("class/{owner}_assignsubmission_file/mine.brain"), GRABBER);
    }
    let graded = grade(&folder, "");
    assert_eq!(graded.totals(), [("Ann", 2), ("Bo", 2), ("Cy", 2)]);
    assert!(graded.messages.contains("Ann and Bo both have the number 7"), "{}", graded.messages);
    let feedback = ZipArchive::new(File::open(folder.path("out/moodle-feedback.zip")).unwrap()).unwrap();
    assert_eq!(feedback.len(), 1);
}
