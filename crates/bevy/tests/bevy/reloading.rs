use std::fs;

use bevy_app::App;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_hivestate::prelude::*;

use crate::game::{Health, Testing, game, game_in};

const COUNTER: &str = "brain counter
sense hp: number
action say(what: number)
var thinks = 0
state young { otherwise -> old }
state old { do set thinks = thinks + 1, say(thinks) }
";

fn spawn_from(app: &mut App, file: &'static str) -> Entity {
    let brain = app.world().resource::<AssetServer>().load(file);
    app.spawn((Mind::new(brain), Health(1.0)))
}

fn has_error(app: &mut App, start: &str) -> bool {
    app.errors().iter().any(|error| error.starts_with(start))
}

#[test]
fn a_saved_file_is_taken_up_and_a_bad_one_leaves_the_last_good_one_running() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("counter.brain");
    fs::write(&file, COUNTER).unwrap();
    let mut app = game_in(folder.path());
    let mind = spawn_from(&mut app, "counter.brain");
    app.play_until("it loaded", |app| app.state(mind) == "old");

    fs::write(&file, COUNTER.replace("-> old", "-> odl")).unwrap();
    app.play_until("the mistake was found", |app| {
        has_error(app, "counter.brain:5:28: error: unknown state `odl`")
    });
    let before = app.said()[0];

    fs::write(&file, COUNTER.replace("hp: number", "hp: bool")).unwrap();
    app.play_until("the mismatch was found", |app| {
        has_error(app, "counter.brain:2:7: error: the sense is `hp: bool`")
    });
    assert_eq!(app.errors().len(), 1);
    assert!(app.said()[0] > before);

    // Even a newcomer gets the last good one.
    let newcomer = spawn_from(&mut app, "counter.brain");
    assert_eq!(app.said()[1], 1.0);
    app.world_mut().despawn(newcomer);

    fs::write(&file, COUNTER.replace("say(thinks)", "say(-thinks)")).unwrap();
    app.play_until("the edit ran", |app| app.said()[0] < 0.0);
    assert!(-app.said()[0] > before + 2.0);
    assert_eq!(app.errors(), [""; 0]);
}

#[test]
fn a_file_that_is_broken_from_the_start_runs_once_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("counter.brain");
    fs::write(&file, "brain counter\nstate {").unwrap();
    let mut app = game_in(folder.path());
    let mind = spawn_from(&mut app, "counter.brain");
    app.play_until("the mistake was found", |app| has_error(app, "counter.brain:2:"));
    fs::write(&file, COUNTER).unwrap();
    app.play_until("it loaded", |app| app.state(mind) == "old");
    assert_eq!(app.errors(), [""; 0]);
}

#[test]
fn a_file_that_is_missing_or_is_no_text_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("image.brain"), [0x89, 0, 0, 0, 0, 0, 1, 2, 0xff]).unwrap();
    let mut app = game_in(folder.path());
    spawn_from(&mut app, "nowhere.brain");
    spawn_from(&mut app, "image.brain");
    app.play_until("both were reported", |app| app.errors().len() == 2);
    assert!(has_error(&mut app, "error: cannot load nowhere.brain: "), "{:?}", app.errors());
    assert!(
        app.errors().iter().any(|error| error.contains("image.brain") && error.contains("not plain text"))
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let windows = format!("\u{feff}{COUNTER}").replace('\n', "\r\n");
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [
        ("a.brain", windows.into_bytes()),
        ("b.brain", utf16),
        ("c.brain", [b"# caf\xe9\n", COUNTER.as_bytes()].concat()),
    ];
    for (name, bytes) in &files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut app = game_in(folder.path());
    let minds = files.map(|(name, _)| spawn_from(&mut app, name));
    app.play_until("all loaded", |app| minds.iter().all(|&mind| app.state(mind) == "old"));
}

#[test]
fn a_mind_that_is_given_another_brain_keeps_what_they_share() {
    let mut app = game();
    let mind = app.spawn_mind("var n = 0\ndo set n = n + 1", ());
    app.play(3);
    let other = app.brain(
        "other",
        "action say(what: number)\nsense hp: number\nvar own = hp\nvar n = 0\ndo say(n), say(own)",
    );
    app.insert(mind, Health(8.0));
    app.world_mut().get_mut::<Mind>(mind).unwrap().brain = other;
    assert_eq!(app.said(), [3.0, 8.0]);
}

#[test]
fn a_brain_that_is_dropped_takes_its_errors_along() {
    let mut app = game();
    let mind = app.spawn_mind("sense hp: number", ());
    app.play(1);
    assert_eq!(app.errors().len(), 1);
    app.world_mut().despawn(mind);
    app.play(3);
    assert_eq!(app.errors(), [""; 0]);
}

/// The test runs itself again, to see what a game with no logger prints.
#[test]
fn with_no_logger_an_error_is_printed() {
    const IS_INNER: &str = "HIVESTATE_TEST_PRINTS";
    if std::env::var_os(IS_INNER).is_some() {
        let mut app = game();
        app.spawn_mind("action sya(what: number)", ());
        app.play(3);
        return;
    }
    let mut inner = std::process::Command::new(std::env::current_exe().unwrap());
    let output = inner
        .args(["with_no_logger_an_error_is_printed", "--nocapture"])
        .env(IS_INNER, "1")
        .output()
        .unwrap();
    let expected = "test.brain:2:8: error: the game offers no action `sya`; did you mean `say`?\n";
    assert_eq!(String::from_utf8_lossy(&output.stderr), expected);
}
