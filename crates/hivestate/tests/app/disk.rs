//! A disk that is full or cannot be written gives an error, and what was on it stays as it was.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Output};

use crate::program::Folder;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hivestate");
const TOURNAMENT: &str = "tournament class --out disk/results --seconds 1 --matches";
const WRITERS: [&str; 9] = [
    "run ctf --seconds 9 --record disk/kept",
    "run ctf --seconds 9 --events disk/kept",
    "run ctf --seconds 9 --record link/disk/kept",
    "level ravine --svg disk/kept",
    "test a.scenario --junit disk/kept",
    "new ctf disk/new.py",
    "run bees --record disk/new",
    "tournament class --out disk/results --seconds 1 --matches 200",
    "tournament class --out disk/other --seconds 1",
];
const LINK: &str = "mkdir -p link/disk; ln -s ../../disk/kept link/disk/kept;";

fn class() -> Folder {
    Folder::with(&[("class/a.brain", b"brain a for ctf"), ("class/b.brain", b"brain b for ctf")])
}

/// `mount` has bubblewrap make `disk` a file system of its own. In the script, `$0` is the program.
fn run_mounted(folder: &Folder, mount: &str, script: &str) -> Output {
    Command::new("bwrap")
        .args(["--dev-bind", "/", "/"])
        .args(mount.split(' ').map(|word| word.replace("HERE", folder.0.path().to_str().unwrap())))
        .args(["sh", "-c", script, PROGRAM])
        .current_dir(folder.0.path())
        .output()
        .unwrap()
}

/// `disk` is copied to `after` at the end.
fn try_all(mount: &str, prepare: &str) {
    let folder = class();
    folder.write("before/kept", "precious");
    folder.output("new ctf a.scenario", 0);
    let table = folder.output(&format!("{} 2", TOURNAMENT.replace("disk", "before")), 0);
    let tries = WRITERS.map(|line| format!("\"$0\" {line} >/dev/null; echo $?;")).concat();
    let script = format!("{prepare} {LINK} {tries} cp -r disk after; rm -f after/filler");
    let output = run_mounted(&folder, mount, &script);
    let messages = String::from_utf8(output.stderr).unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "2\n".repeat(WRITERS.len()), "{messages}");
    let errors = messages.lines().filter(|line| line.starts_with("error") && line.contains("disk/"));
    assert_eq!(errors.count(), WRITERS.len(), "{messages}");
    for file in ["kept", "results/report.html", "results/standings.csv"] {
        assert_eq!(folder.read(&format!("after/{file}")), folder.read(&format!("before/{file}")));
    }
    let left = folder.path("after").read_dir().unwrap();
    assert_eq!(left.filter(|entry| entry.as_ref().unwrap().path().is_file()).count(), 1);
    assert_eq!(folder.output(&format!("{} 2", TOURNAMENT.replace("disk", "after")), 0), table);
}

#[test]
fn on_a_full_disk_nothing_is_damaged() {
    try_all(
        "--size 1000000 --tmpfs HERE/disk",
        "cp -r before/. disk; cat /dev/zero >disk/filler 2>/dev/null;",
    );
}

#[test]
fn in_a_folder_that_cannot_be_written_nothing_is_damaged() {
    try_all("--ro-bind HERE/before HERE/disk", "");
}

#[test]
fn a_tournament_is_replayed_from_a_folder_that_cannot_be_written() {
    let folder = class();
    folder.output(&format!("{TOURNAMENT} 2"), 0);
    let replay = "\"$0\" replay disk/results --match 2 --verify";
    let output = run_mounted(&folder, "--ro-bind HERE/disk HERE/disk", replay);
    assert!(String::from_utf8_lossy(&output.stdout).contains("are the same"), "{output:?}");
}

#[test]
fn a_link_stays_a_link_and_a_read_only_file_stays_as_it_is() {
    let folder = Folder::with(&[("target", b"old"), ("locked", b"precious")]);
    symlink(folder.path("target"), folder.path("link")).unwrap();
    folder.output("run ctf --seconds 1 --events link", 0);
    assert!(folder.path("link").is_symlink() && folder.read("target").starts_with(b"{\"tick\""));
    fs::set_permissions(folder.path("locked"), Permissions::from_mode(0o444)).unwrap();
    assert!(folder.complaint("run ctf --seconds 1 --events locked", "").contains("locked: it is read-only"));
    assert_eq!(folder.read("locked"), b"precious");
    assert!(folder.output("run ctf --seconds 1 --events /dev/stdout", 0).contains("\"kind\":\"state\""));
}
