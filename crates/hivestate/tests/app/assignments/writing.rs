//! What `new GAME assignment.toml` leaves on the disk.

use std::path::Path;

use walkdir::WalkDir;

use crate::program::Folder;

/// The files below a folder, by their paths from it.
fn files_in(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.unwrap();
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/"));
        }
    }
    files
}

fn seed_of(folder: &Folder, file: &str) -> i64 {
    let assignment: toml::Table = toml::from_slice(&folder.read(file)).unwrap();
    assignment["seed"].as_integer().unwrap()
}

#[test]
fn it_writes_every_file_of_the_assignment_and_says_which() {
    let originals = Path::new(env!("CARGO_MANIFEST_DIR")).join("../games/assignments");
    for game in ["ctf", "bees", "professor"] {
        let folder = Folder::with(&[]);
        let written = folder.json(&format!("new {game} assignment.toml --json"), "").remove(0);
        assert_eq!(written["kind"], "assignment");
        let on_disk = files_in(folder.0.path());
        assert_eq!(on_disk, files_in(&originals.join(game)));
        let mut listed: Vec<String> = serde_json::from_value(written["files"].clone()).unwrap();
        listed.sort();
        assert_eq!(listed, on_disk);
    }
}

#[test]
fn it_makes_the_folder_draws_a_fresh_seed_and_says_what_to_do_next() {
    let folder = Folder::with(&[]);
    let said = String::from_utf8(folder.run("new bees 'term 1/week 3/bees.TOML'", "").stderr).unwrap();
    assert!(said.contains("give your students the folder term 1/week 3/handout"), "{said}");
    assert!(said.contains("hivestate grade 'term 1/week 3/bees.TOML' SUBMISSIONS"), "{said}");
    folder.output("new bees again/bees.toml", 0);
    assert_ne!(seed_of(&folder, "term 1/week 3/bees.TOML"), seed_of(&folder, "again/bees.toml"));
    assert!(folder.read("again/bees.toml").starts_with(b"# To mark a class: hivestate grade bees.toml "));
}

#[test]
fn it_writes_nothing_if_anything_is_in_the_way() {
    for (mine, named) in [
        ("assignment.toml", "assignment.toml"),
        ("answer.brain", "answer.brain"),
        ("hidden/old.scenario", "hidden"),
        ("handout", "handout"),
    ] {
        let folder = Folder::with(&[(mine, b"mine")]);
        let complaint = folder.complaint("new ctf assignment.toml", "");
        assert!(complaint.contains(&format!("{named} is there already")), "{complaint}");
        assert_eq!(files_in(folder.0.path()), [mine]);
        assert_eq!(folder.read(mine), b"mine");
    }
    let folder = Folder::with(&[("notes", b"mine")]);
    assert!(folder.complaint("new ctf notes/a.toml", "").contains("cannot write notes"));
    assert!(folder.complaint("new ctf a.toml --from classic", "").contains("must be a .brain"));
    assert_eq!(files_in(folder.0.path()), ["notes"]);
}

/// The name is too long for any file system, and `answer.brain` is written before it.
#[test]
fn it_takes_back_what_it_has_written_if_a_file_fails() {
    let folder = Folder::with(&[]);
    let complaint = folder.complaint(&format!("new ctf course/week/{}.toml", "a".repeat(300)), "");
    assert!(complaint.contains("cannot write"), "{complaint}");
    assert!(!folder.path("course").exists());
}

#[test]
fn the_starter_in_python_passes_what_the_starter_brain_does() {
    for game in ["ctf", "bees", "professor"] {
        let folder = Folder::with(&[]);
        folder.output(&format!("new {game} assignment.toml"), 0);
        let first_file = files_in(&folder.path("handout/tests")).remove(0);
        let verdicts = ["brain", "py"].map(|kind| {
            let line = format!("test handout/tests/{first_file} --mind handout/starter.{kind} --no-timeout");
            let report = folder.output(&line, 1);
            report.lines().filter(|line| line.starts_with("ok ")).count()
        });
        assert_eq!(verdicts, [1, 1], "{game}");
    }
}

#[test]
fn the_handout_works_by_itself_and_its_commands_are_real() {
    for game in ["ctf", "bees", "professor"] {
        let teacher = Folder::with(&[]);
        teacher.output(&format!("new {game} assignment.toml"), 0);
        teacher.output("check --strict answer.brain handout/starter.brain", 0);
        let student = Folder::with(&[]);
        for file in files_in(&teacher.path("handout")) {
            student.write(&file, teacher.read(&format!("handout/{file}")));
        }
        student.write("mine.brain", teacher.read("answer.brain"));

        let brief = String::from_utf8(student.read("brief.md")).unwrap();
        let commands: Vec<_> = brief.lines().filter_map(|line| line.strip_prefix("hivestate ")).collect();
        assert!(commands.len() >= 5, "{brief}");
        for command in commands {
            let command = command.split('#').next().unwrap();
            // `play` would wait for a browser, and takes the same options as `run`.
            let command = match command.split_once(' ') {
                Some(("play", options)) => format!("run {options} --seconds 1"),
                Some(("compare", _)) => format!("{command} --matches 2"),
                _ => command.into(),
            };
            student.output(&command, 0);
        }
    }
}
