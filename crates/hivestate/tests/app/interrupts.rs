//! Ctrl-C and `kill` leave nothing lying about.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};

use rusqlite::Connection;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::bots::bare;
use crate::class::export::{SCENARIO, good_brain};
use crate::class::zips::{file, zip};
use crate::program::{Folder, eventually};

/// Sends a signal, which the process must die of, and gives its messages.
fn interrupt(process: Child, signal: i32) -> String {
    let kill = format!("kill -{signal} {}", process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let output = process.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(signal), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn names_in(folder: &Folder, inner: &str) -> Vec<String> {
    let entries = folder.path(inner).read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn stored_matches(folder: &Folder, name: &str) -> rusqlite::Result<u32> {
    Connection::open(folder.path(name))?.query_row("SELECT count(*) FROM matches", [], |row| row.get(0))
}

#[test]
fn a_file_that_is_half_written_is_removed_and_the_earlier_one_stays() {
    for signal in [SIGINT, SIGTERM] {
        let folder = Folder::with(&[("kept", b"precious")]);
        let process =
            folder.command("run bees --preset swarm --seconds 86400 --events kept").spawn().unwrap();
        eventually(|| names_in(&folder, "").len() == 2);
        interrupt(process, signal);
        assert_eq!(names_in(&folder, ""), ["kept"]);
        assert_eq!(folder.read("kept"), b"precious");
    }
}

#[test]
fn what_was_unpacked_of_a_class_is_removed() {
    let files: Vec<_> = (0..3000).map(|student| file(&format!("{student}.brain"), good_brain())).collect();
    let folder = Folder::with(&[("class.zip", &zip(&files))]);
    folder.write("a.scenario", SCENARIO.replace("0.2", "100"));
    std::fs::create_dir(folder.path("temporary")).unwrap();
    let mut command = folder.command("test a.scenario --submissions class.zip");
    let process = command.env("TMPDIR", folder.path("temporary")).spawn().unwrap();
    eventually(|| !names_in(&folder, "temporary").is_empty());
    interrupt(process, SIGINT);
    assert!(names_in(&folder, "temporary").is_empty());
}

#[test]
fn a_ladder_stops_though_a_bot_holds_it_up() {
    let folder = Folder::with(&[]);
    let waiting = folder.path("waiting");
    folder.write("slow.py", bare(&format!("open({waiting:?}, 'w')\ntime.sleep(600)")));
    let process =
        folder.command("ladder slow.py --preset standard --threads 1 --no-timeout").spawn().unwrap();
    eventually(|| waiting.exists());
    let messages = interrupt(process, SIGINT);
    assert!(messages.ends_with("Stopped at the rung idle.\n"), "{messages}");
}

#[test]
fn the_results_of_a_tournament_are_in_its_database_file_alone() {
    for (signal, has_a_reader) in [(SIGINT, false), (SIGTERM, false), (SIGINT, true)] {
        let folder =
            Folder::with(&[("class/a.brain", b"brain a for ctf"), ("class/b.brain", b"brain b for ctf")]);
        // It comes last by name, and holds the run up once the two brains have met.
        let waiting = folder.path("waiting");
        folder.write("class/zed.py", bare(&format!("open({waiting:?}, 'w')\ntime.sleep(600)")));
        let line = "tournament class --out out --matches 2 --seconds 1 --threads 1 --no-timeout";
        let process = folder.command(line).spawn().unwrap();
        eventually(|| waiting.exists());
        let reader = Connection::open(folder.path("out/tournament.db")).unwrap();
        if has_a_reader {
            reader.execute_batch("PRAGMA user_version").unwrap();
        }
        let messages = interrupt(process, signal);

        folder.write("copy.db", folder.read("out/tournament.db"));
        assert_eq!(stored_matches(&folder, "copy.db"), Ok(2));
        assert!(messages.ends_with("Stopped. The same command resumes.\n"), "{messages}");
        assert!(has_a_reader || names_in(&folder, "out") == ["tournament.db", "tournament.lock"]);
    }
}
