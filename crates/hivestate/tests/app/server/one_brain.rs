//! `play FILE.brain`.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use super::client::Server;
use crate::program::Folder;

fn brains() -> Folder {
    Folder::with(&[
        ("my brain.brain", b"\xef\xbb\xbf# Mine.\r\nbrain mine for ctf\r\n"),
        ("hive", b"brain hive for bees"),
        ("ctf", b"brain hive for bees"),
        ("chaser.brain", b"brain chaser for professor"),
        ("copy.brain", b"brain autopilot for professor"),
        ("gameless.brain", b"brain guard"),
        ("typo.brain", b"brain typo for ctf\nwhen hpp < 3 do stop"),
        ("flat.level", b"size = [30, 20]"),
    ])
}

/// The game that is served, and the mind of each side.
fn lineup(folder: &Folder, arguments: &str) -> Value {
    let mut server = folder.command(&format!("play {arguments} --port 0 --no-open --json")).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut line).unwrap();
    server.kill().unwrap();
    server.wait().unwrap();
    let report: Value = line.parse().unwrap();
    let sides = report["sides"].as_array().unwrap_or_else(|| panic!("{arguments}: {report}"));
    json!([report["game"], sides.iter().map(|side| &side["mind"]).collect::<Vec<_>>()])
}

#[test]
fn it_plays_in_its_own_game_on_the_first_side_that_suits_it() {
    let folder = brains();
    for (arguments, expected) in [
        ("'my brain.brain'", json!(["ctf", ["my brain.brain", "classic"]])),
        ("'my brain.brain' --preset league", json!(["ctf", ["my brain.brain", "champion"]])),
        ("'my brain.brain' --red veteran", json!(["ctf", ["veteran", "my brain.brain"]])),
        ("'my brain.brain' --side blue", json!(["ctf", ["classic", "my brain.brain"]])),
        ("hive", json!(["bees", ["hive"]])),
        ("ctf", json!(["ctf", ["classic", "classic"]])),
        ("chaser.brain", json!(["professor", ["chaser.brain", "autopilot"]])),
        ("chaser.brain --side professors", json!(["professor", ["classic", "chaser.brain"]])),
        ("copy.brain", json!(["professor", ["classic", "copy.brain"]])),
    ] {
        assert_eq!(lineup(&folder, arguments), expected, "{arguments}");
    }
}

#[test]
fn the_page_is_told_to_seat_nobody_in_its_place() {
    let folder = brains();
    for (arguments, has_opening) in [("copy.brain", true), ("professor", false), ("hive", false)] {
        let server = Server::start(&folder, &format!("play {arguments} --port 0"));
        assert_eq!(server.page().next("welcome").unwrap()["has_opening"], has_opening, "{arguments}");
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_the_cause() {
    let folder = brains();
    for (arguments, cause) in [
        ("gone.brain", "gone.brain"),
        ("gameless.brain", "names no game to play in: start it as in `brain guard for ctf`"),
        ("typo.brain", "did you mean `hp`?"),
        ("flat.level", "flat.level is a level"),
        ("hive --side red", "unknown side `red`"),
        ("hive --mind forager", "leave --mind out"),
        ("hive --red classic", "`bees` has no --red"),
        ("ctf --side red", "--side needs a brain's file"),
        ("beez", "unknown game `beez`"),
    ] {
        let message = folder.complaint(&format!("play {arguments} --port 0 --no-open"), "");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
