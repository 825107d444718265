//! `hivestate fmt`, and what it does to files.

use std::fs;

use serde_json::{Value, json};

use crate::program::{Folder, SAVERS};

const UNTIDY: &str = "brain b for ctf\nstate café{ #\u{a0}déjà vu\ndo  stop\n}\n";
const TIDY: &str = "brain b for ctf\nstate café {    #\u{a0}déjà vu\n  do stop\n}\n";

#[test]
fn a_check_changes_nothing_and_fails_until_the_file_is_laid_out() {
    let folder = Folder::with(&[("a.brain", UNTIDY.as_bytes()), ("b.brain", TIDY.as_bytes())]);
    let report = folder.output("fmt a.brain b.brain --check", 1);
    assert_eq!(report, "would change a.brain\n1 of 2 brains would change\n");
    assert_eq!(folder.read("a.brain"), UNTIDY.as_bytes());

    let tidy_file = fs::File::options().write(true).open(folder.path("b.brain")).unwrap();
    tidy_file.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(folder.output("fmt a.brain b.brain", 0), "changed a.brain\n1 of 2 brains changed\n");
    assert_eq!(folder.read("a.brain"), TIDY.as_bytes());
    assert_eq!(fs::metadata(folder.path("b.brain")).unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
    folder.output("fmt a.brain b.brain --check", 0);
}

#[test]
fn a_file_keeps_its_encoding_its_line_ends_and_its_characters() {
    let old_mac: fn(&str) -> Vec<u8> = |text| text.replace('\n', "\r").into();
    // The third saver also changes the layout.
    for save in SAVERS[..2].iter().chain(&SAVERS[3..]).chain([&old_mac]) {
        let folder = Folder::with(&[("a.brain", &save(UNTIDY))]);
        folder.output("fmt a.brain", 0);
        assert_eq!(folder.read("a.brain"), save(TIDY));
        folder.output("fmt a.brain --check", 0);
    }
}

#[test]
fn a_folder_stands_for_its_brains_but_for_hidden_ones() {
    let names = ["all/a.brain", "all/deep/B.BRAIN", "all/.old/c.brain", "all/notes.txt"];
    let folder = Folder::with(&names.map(|name| (name, UNTIDY.as_bytes())));
    assert!(folder.output("fmt all all/a.brain", 0).ends_with("2 of 2 brains changed\n"));
    assert_eq!(names.map(|name| folder.read(name) == TIDY.as_bytes()), [true, true, false, false]);
}

#[test]
fn bad_input_is_named_and_left_alone_while_the_other_files_are_done() {
    let files: [(&str, &[u8]); 5] = [
        ("broken.brain", b"brain b\nstate a {\n  when -> b\n}"),
        ("binary.brain", b"\0\0\0\0"),
        ("huge.brain", &vec![b'#'; 5 << 20]),
        ("a.level", b"size = [30, 20]"),
        ("empty/notes.txt", b""),
    ];
    let folder = Folder::with(&files);
    let line = "fmt broken.brain gone.brain binary.brain huge.brain a.level empty good.brain";
    folder.write("good.brain", UNTIDY);
    let message = folder.complaint(&format!("{line} --check"), "");
    for part in ["broken.brain:3:8", "gone.brain", "not plain text", "at most", "is a level", "has no .brain"]
    {
        assert!(message.contains(part), "{part}: {message}");
    }
    let report: Value = folder.output(&format!("{line} --json"), 2).parse().unwrap();
    assert_eq!(
        json!([report["changed"], report["file"], report["line"]]),
        json!([["good.brain"], "broken.brain", 3])
    );
    assert_eq!(report["errors"].as_array().unwrap().len(), 6);
    assert_eq!(folder.read("good.brain"), TIDY.as_bytes());
    assert!(files.iter().all(|(name, bytes)| folder.read(name) == *bytes));
}

#[test]
fn a_dash_goes_from_standard_input_to_standard_output() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("fmt -", UNTIDY).stdout, TIDY.as_bytes());
    assert_eq!(folder.json("fmt - --json", "brain  b"), [json!({ "text": "brain b\n" })]);
    assert_eq!(folder.run("fmt - --check", UNTIDY).status.code(), Some(1));
    assert_eq!(folder.run("fmt - --check", TIDY).status.code(), Some(0));
    assert!(folder.complaint("fmt -", "brain b\n}").contains("standard input:2:1"));
    assert!(folder.complaint("fmt - a.brain", "").contains("cannot be given with files"));
}

#[cfg(unix)]
#[test]
fn a_link_and_the_permissions_stay_and_a_read_only_file_is_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("real.brain", UNTIDY.as_bytes()), ("locked.brain", UNTIDY.as_bytes())]);
    symlink("real.brain", folder.path("link.brain")).unwrap();
    fs::set_permissions(folder.path("real.brain"), PermissionsExt::from_mode(0o750)).unwrap();
    fs::set_permissions(folder.path("locked.brain"), PermissionsExt::from_mode(0o444)).unwrap();
    assert!(folder.complaint("fmt locked.brain link.brain", "").contains("cannot write locked.brain"));
    assert!(folder.path("link.brain").is_symlink());
    assert_eq!(folder.read("real.brain"), TIDY.as_bytes());
    assert_eq!(fs::metadata(folder.path("real.brain")).unwrap().permissions().mode() & 0o777, 0o750);
    assert_eq!(folder.read("locked.brain"), UNTIDY.as_bytes());
}
