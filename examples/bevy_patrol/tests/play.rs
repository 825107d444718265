//! Runs the game as its README says.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use bevy_hivestate::inspector::probe::ProbeFile;
use tempfile::{TempDir, tempdir};

const BRAIN: &str = include_str!("../assets/guard.brain");
const RULE: &str = "when distance(nearest(intruders)) < 4 -> chase";
const RAISED_RULE: &str = "when distance(nearest(intruders)) < 40 -> chase";
const SENTRY_CHASES: &str = "sentry is in the state chase";

fn game(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bevy-patrol"));
    command.current_dir(folder).env_remove("CARGO_MANIFEST_DIR").args(arguments.split(' '));
    command
}

fn story_of(folder: &Path, arguments: &str) -> String {
    let output = game(folder, arguments).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// The seconds at which something happened.
fn times_of(story: &str, happening: &str) -> Vec<f32> {
    let lines = story.lines().filter_map(|line| line.split_once(" s  "));
    lines.filter(|(_, what)| *what == happening).map(|(time, _)| time.trim().parse().unwrap()).collect()
}

fn folder_with(brain: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("guard.brain"), brain).unwrap();
    folder
}

#[test]
fn everything_happens_within_twenty_seconds_and_again_but_the_sentry_never_chases() {
    let story = story_of(tempdir().unwrap().path(), "--seconds 60");
    for happening in [
        "fox jumps the moat",
        "watchman shouts the alarm",
        "reserve is in the state search",
        "door is open",
        "watchman seizes fox",
    ] {
        let times = times_of(&story, happening);
        assert!(times.first() < Some(&20.0) && times.last() > Some(&40.0), "{happening}: {times:?}");
    }
    assert!(!story.contains(SENTRY_CHASES));
}

#[test]
fn a_recording_is_whole_and_the_same_each_time() {
    let folder = tempdir().unwrap();
    let stories =
        ["one", "other"].map(|file| story_of(folder.path(), &format!("--seconds 20 --record {file}")));
    assert_eq!(stories[0], stories[1]);

    let file = ProbeFile::open(&folder.path().join("one")).unwrap();
    assert!(file.is_whole() && (file.seconds() - 20.0).abs() < 1e-6);
    let verification = file.verify();
    // Three guards think 40 times a second.
    assert_eq!(verification.thinks, 3 * 40 * 20);
    assert!(verification.difference.is_none());
}

#[test]
fn with_a_higher_number_the_sentry_chases() {
    let folder = folder_with(&BRAIN.replace(RULE, RAISED_RULE));
    let story = story_of(folder.path(), "--seconds 5 --assets .");
    assert!(times_of(&story, SENTRY_CHASES)[0] < 0.5);
    let after = story.split_once(SENTRY_CHASES).unwrap().1;
    assert!(!after.contains("sentry is in the state"), "{story}");
}

#[test]
fn mistakes_are_named_and_fail_the_run() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let line = BRAIN.lines().position(|line| line == RULE).unwrap() + 1;
    let broken = BRAIN.replace("< 4 -> chase", "< 4 -> chse");
    let mismatched = BRAIN.replace("no_way", "stuck");
    for (brain, arguments, expected) in [
        (BRAIN, "--seconds -1", "above 0"),
        (BRAIN, "--seconds nan", "above 0"),
        (BRAIN, "--port 0", "--inspect"),
        (BRAIN, "--assets nowhere", "nowhere"),
        (BRAIN, "--assets guard.brain", "not a folder"),
        (BRAIN, "--assets empty", "guard.brain"),
        (BRAIN, "--record nowhere/file", "nowhere/file"),
        (BRAIN, &format!("--seconds 30 --inspect --port {port}"), &port),
        (&broken, "--assets .", &format!("guard.brain:{line}")),
        (&mismatched, "--assets .", "stuck"),
    ] {
        let folder = folder_with(brain);
        fs::create_dir(folder.path().join("empty")).unwrap();
        let output = game(folder.path(), arguments).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && error.contains(expected),
            "{arguments}: {error}"
        );
    }
}

/// It is ended even if the test fails.
#[cfg(unix)]
struct Running(std::process::Child);

#[cfg(unix)]
impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[cfg(unix)]
#[test]
fn the_live_game_serves_the_page_takes_a_saved_edit_and_leaves_a_whole_file_at_ctrl_c() {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::net::TcpStream;
    use std::process::Stdio;

    let folder = folder_with(BRAIN);
    let mut command = game(folder.path(), "--inspect --port 0 --record file --assets . --seconds 120");
    let mut running = Running(command.stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(running.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut wait_for = |text: &str| lines.find(|line| line.contains(text)).expect(text);

    let announcement = wait_for("http://");
    let host = announcement.split('/').nth(2).unwrap();
    let mut connection = TcpStream::connect(host).unwrap();
    write!(connection, "GET / HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
    let mut status = [0; 12];
    connection.read_exact(&mut status).unwrap();
    assert_eq!(&status[9..], b"200");

    wait_for("sentry is in the state patrol");
    fs::write(folder.path().join("guard.brain"), BRAIN.replace(RULE, RAISED_RULE)).unwrap();
    wait_for(SENTRY_CHASES);

    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", running.0.id())]).status().unwrap().success()
    );
    // If the signal were ignored, as in a shell's background job, the game would fill its pipe and never end.
    let last_line = lines.last();
    assert_eq!(running.0.wait().unwrap().code(), Some(130), "it went on until {last_line:?}");
    assert!(ProbeFile::open(&folder.path().join("file")).unwrap().is_whole());
}
