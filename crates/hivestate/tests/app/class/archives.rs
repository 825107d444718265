//! What a zip can and cannot do.

use serde_json::json;

use super::export::{SCENARIO, good_brain};
use super::zips::{claiming, file, unpack, with_flags, zip};
use super::{fields, mark, says};
use crate::bots::bare;
use crate::program::Folder;

#[test]
fn no_zip_writes_outside_its_folder_or_leaves_anything_behind() {
    let folder = Folder::with(&[("a.scenario", SCENARIO.as_bytes()), ("temporary/deep/.keep", b"")]);
    let absolute = folder.path("absolute.brain");
    let files = [
        file("../../escaped.brain", good_brain()),
        file("ann/..\\..\\..\\escaped.brain", good_brain()),
        file("bo.zip", zip(&[file(absolute.to_str().unwrap(), good_brain())])),
    ];
    folder.write("class.zip", zip(&files));
    let mut command = folder.command("test a.scenario --submissions class.zip");
    let output = command.env("TMPDIR", folder.path("temporary/deep")).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("../../escaped.brain leads out of the zip"));
    assert!(String::from_utf8(output.stdout).unwrap().contains("its path leads out of its folder"));
    let left = walkdir::WalkDir::new(folder.path("")).sort_by_file_name().min_depth(1);
    let left: Vec<_> = left.into_iter().map(|entry| entry.unwrap().file_name().to_owned()).collect();
    assert_eq!(left, ["a.scenario", "class.zip", "temporary", "deep", ".keep"]);
}

#[test]
fn a_bomb_spoils_only_its_own_row() {
    let brain = || file("mine.brain", good_brain());
    let megabyte = zip(&[file("zeros", vec![0; 1 << 20])]);
    let many_zips: Vec<_> = (0..70).map(|number| file(&format!("{number}.zip"), &megabyte)).collect();
    let many_files: Vec<_> = (0..2001).map(|number| file(&number.to_string(), "")).collect();
    let files = [
        file("a.zip", zip(&many_zips)),
        file("b.zip", zip(&many_files)),
        file("c.zip", claiming(zip(&[brain(), file("zeros", vec![0; 1 << 20])]), 10)),
        file("d.zip", claiming(zip(&[brain(), file("demo.mp4", "")]), 3 << 30)),
        file("e.zip", zip(&[brain()])),
    ];
    let (rows, _) = mark(&Folder::with(&[("class.zip", &zip(&files))]), "class.zip");
    assert_eq!(fields(&rows, &["name", "total"]), json!([["a", 0], ["b", 0], ["c", 0], ["d", 1], ["e", 1]]));
    for (row, problem) in rows.iter().zip(["only 64 MiB", "only 2000 files", "c.zip was not read"]) {
        assert!(says(&row["problem"], problem), "{row}");
    }
}

#[test]
fn names_are_read_with_or_without_the_flag_for_utf8() {
    let unflagged = with_flags(zip(&[file("Jose\u{301}.brain", good_brain())]), 0);
    let mut from_dos = zip(&[file("Jos?.brain", good_brain())]);
    while let Some(place) = from_dos.windows(4).position(|window| window == b"Jos?") {
        from_dos[place + 3] = 0x82;
    }
    for bytes in [unflagged, from_dos] {
        assert_eq!(mark(&Folder::with(&[("class.zip", &bytes)]), "class.zip").0[0]["name"], "José");
    }
    let folder = Folder::with(&[("class.zip", &zip(&[file("a\x1b[2J\u{202e}b.brain", good_brain())]))]);
    assert_eq!(mark(&folder, "class.zip").0[0]["name"], "a?[2J?b");
}

#[test]
fn a_bot_gets_its_own_archives_as_they_are() {
    let bot = bare(
        "import zipfile\nstate = zipfile.ZipFile('data.zip').read('state').decode() + open('more.gz').read()
agents = [{'id': me['id'], 'state': state}]",
    );
    let files = [file("ai.py", bot), file("data.zip", zip(&[file("state", "cho")])), file("more.gz", "sen")];
    let folder = Folder::with(&[("class/ann.zip", &zip(&files))]);
    unpack(&files, &folder, "class/bo");
    assert_eq!(
        fields(&mark(&folder, "class --with-bots").0, &["name", "total"]),
        json!([["ann", 1], ["bo", 1]])
    );
}

#[test]
fn an_export_inside_the_class_is_not_taken_for_one_students_work() {
    let files = ["Ann_1", "Bo_2"]
        .map(|student| file(&format!("{student}_assignsubmission_file/a.brain"), good_brain()));
    let (rows, _) = mark(&Folder::with(&[("class/export.zip", &zip(&files))]), "class");
    assert!(says(&rows[0]["problem"], "the export of a whole class"), "{rows:?}");
}

#[test]
fn an_export_that_cannot_be_opened_is_an_error_that_names_it() {
    let folder = Folder::with(&[("a.scenario", SCENARIO.as_bytes()), ("class.zip", b"<html>Log in</html>")]);
    for command in ["test a.scenario --submissions class.zip", "tournament class.zip --out out"] {
        assert!(folder.complaint(command, "").contains("cannot read class.zip: it is damaged, or is no zip"));
    }
}
