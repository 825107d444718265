//! Plain folders, where nothing says who the students are.

use hivestate_arena::{BotOptions, Class, ClassOptions};
use hivestate_sim::Source;
use serde_json::json;

use super::export::{HELPERS, bot_with_helper, good_brain, other_brain};
use super::zips::{file, unpack, zip};
use super::{fields, mark, says, text};
use crate::program::Folder;

#[test]
fn every_brain_keeps_its_row_and_everybody_else_gets_one() {
    let folder = Folder::with(&[]);
    let files = [
        file("ann.brain", good_brain()),
        file("ann.pdf", "%PDF"),
        file("bo.py", bot_with_helper()),
        file("cy.zip", zip(&[file("mine.brain", good_brain())])),
        file("di.docx", ""),
        file("ed.txt", good_brain()),
        file("marked/marks.db", ""),
        file("notes.txt", "Remember the late ones"),
        file("section/fay.brain", good_brain()),
        file("section/gus.brain", good_brain() + "state spare {}"),
    ];
    unpack(&files, &folder, "class");
    let (rows, remarks) = mark(&folder, "class");
    assert_eq!(
        fields(&rows, &["name", "total"]),
        json!([
            ["ann.brain", 1],
            ["bo.py", 0],
            ["cy", 1],
            ["di", 0],
            ["ed", 1],
            ["section/fay.brain", 1],
            ["section/gus.brain", 1]
        ])
    );
    assert!(
        says(&rows[1]["problem"], "--with-bots") && says(&rows[3]["problem"], "only di.docx"),
        "{rows:?}"
    );
    assert!(remarks.contains("notes.txt is no submission"), "{remarks}");
    // What was not tested has not failed.
    let table = folder.output("test a.scenario --submissions class --junit out.xml", 0);
    assert!(
        table.contains("di is not marked: there is no brain or bot") && table.contains("ed: read ed.txt"),
        "{table}"
    );
    assert_eq!(text(&folder, "out.xml").matches("<skipped ").count(), 2);
    folder.output("test a.scenario --submissions class/bo.py", 1);
}

#[test]
fn a_zipped_folder_is_its_students_and_one_file_or_the_pages_export_is_a_class_of_one() {
    let folder = Folder::with(&[("ann.brain", good_brain().as_bytes())]);
    folder.write(
        "class.zip",
        zip(&[file("class/ann.brain", good_brain()), file("class/bo/a.brain", other_brain())]),
    );
    let from_page = [
        file("ctf/a.brain", good_brain()),
        file("bees/a.brain", "brain a for bees"),
        file("hivestate-backup.json", "{}"),
    ];
    folder.write("brains.zip", zip(&from_page));
    let rows = |submissions| fields(&mark(&folder, submissions).0, &["name", "total"]);
    assert_eq!(rows("class.zip"), json!([["ann", 1], ["bo", 0]]));
    assert_eq!(rows("brains.zip"), json!([["brains", 1]]));
    assert_eq!(rows("ann.brain"), json!([["ann.brain", 1]]));
}

#[test]
fn names_that_are_not_versions_of_each_other_are_never_chosen_between() {
    let pairs = [
        ["task1", "task2"],
        ["part-1", "part-2"],
        ["gold", "bold"],
        ["a_v1", "b_v2"],
        ["New folder/a", "b/a"],
    ];
    let mut files = Vec::new();
    for (student, [one, other]) in pairs.iter().enumerate() {
        files.push(file(&format!("{student}/{one}.brain"), good_brain()));
        files.push(file(&format!("{student}/{other}.brain"), other_brain()));
    }
    files.push(file("both/mine.brain", good_brain()));
    files.push(file("both/mine.py", bot_with_helper()));
    let (rows, _) = mark(&Folder::with(&[("class.zip", &zip(&files))]), "class.zip");
    assert_eq!(rows.len(), pairs.len() + 1);
    for row in rows {
        assert!(says(&row["problem"], "cannot choose among"), "{row}");
    }
}

#[test]
fn the_real_starter_bots_are_told_from_another_games_and_from_what_they_are_used_by() {
    let folder = Folder::with(&[("class/bo/mine.py", b"from library import *\nplay(Bot)")]);
    folder.write("class/ann/plot.py", "from ctf_ai import Bot\nif __name__ == '__main__':\n    print(Bot)");
    for line in ["ctf class/ann/ctf_ai.py", "bees class/ann/hive.py", "ctf class/bo/library.py"] {
        folder.output(&format!("new {line}"), 0);
    }
    assert_eq!(
        fields(&mark(&folder, "class").0, &["choice"]),
        json!([
            ["chose ctf_ai.py: hive.py is for bees; plot.py does not start a bot"],
            ["chose mine.py: library.py is imported by another script"],
        ])
    );
}

#[test]
fn the_library_reads_one_student_passes_over_the_starter_and_notices_any_change() {
    let game = hivestate_games::GAMES.iter().find(|game| game.info.name == "ctf").unwrap();
    let folder = Folder::with(&[("one/main.brain", other_brain().replace('\n', "\r\n").as_bytes())]);
    folder.write("one/mine.brain", "brain mine for ctf\nwhen");
    let mut options = ClassOptions::default();
    options.one_student = Some("Ann Lee".into());
    options.starters = vec![Source::new("starter", &other_brain())];
    let student = |path: &str| Class::read(&folder.path(path), game, &options).unwrap().students.remove(0);
    let ann = student("one");
    assert_eq!(
        (ann.name.as_str(), ann.choice.as_deref()),
        ("Ann Lee", Some("chose mine.brain: main.brain is as it was handed out"))
    );
    let error = ann.load(game, BotOptions::default()).unwrap_err();
    assert_eq!(error.diagnostics()[0].file.as_deref(), Some("mine.brain"));

    let work = |helpers: &str, report: &str| {
        let files =
            [file("ai.py", bot_with_helper()), file("helpers.py", helpers), file("report.pdf", report)];
        folder.write("bot.zip", zip(&files));
        student("bot.zip").load(game, BotOptions::default()).unwrap()
    };
    let first = work(HELPERS, "draft");
    assert_eq!(first.texts.iter().map(Source::name).collect::<Vec<_>>(), ["ai.py", "helpers.py"]);
    assert_eq!(first.fingerprint, work(HELPERS, "rewritten").fingerprint);
    assert_ne!(first.fingerprint, work("STATE = 'changed'", "draft").fingerprint);
}

#[test]
fn the_brain_that_new_writes_gives_way_to_a_students_own_unless_it_is_called_main() {
    let folder = Folder::with(&[]);
    for (student, starter) in [("Ann_1", "trial"), ("Bo_2", "main")] {
        let place = format!("class/{student}_assignsubmission_file");
        folder.write(&format!("{place}/mine.brain"), "brain mine for ctf\nwhen");
        folder.output(&format!("new ctf {place}/{starter}.brain"), 0);
    }
    assert_eq!(
        fields(&mark(&folder, "class").0, &["choice"]),
        json!([
            ["chose mine.brain: trial.brain is an unchanged starter"],
            ["chose main.brain: mine.brain does not compile"],
        ])
    );
}
