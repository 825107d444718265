//! The games of the guide run.
#![cfg(all(feature = "dev", feature = "inspect"))]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use hivestate_probe::viewing::{Playhead, Subject};
use hivestate_probe::{AgentId, ProbeFile};

#[test]
fn the_file_of_a_game_that_was_killed_plays_again_and_says_why_the_sentry_stands() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(Path::new(env!("OUT_DIR")).join("sentry.brain"), folder.path().join("sentry.brain"))
        .unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sentry"));
    let mut game = command.current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();
    let mut address = String::new();
    BufReader::new(game.stdout.take().unwrap()).read_line(&mut address).unwrap();
    let open = || ProbeFile::open(&folder.path().join("yard.probe"));
    for _ in 0..1200 {
        if open().is_ok_and(|file| file.last_frame() >= 240) {
            break;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    game.kill().unwrap();
    game.wait().unwrap();

    assert!(address.starts_with("http://127.0.0.1:") && address.contains("/#host="), "{address}");
    let file = open().unwrap();
    let verification = file.verify();
    assert!(!file.is_whole() && verification.thinks >= 240, "{verification:?}");
    assert_eq!(verification.difference, None);
    let mut playhead = Playhead::new(&Subject::of_file(&file));
    playhead.go_to(240);
    let explanation = playhead.inspect(AgentId(0)).inspection.explanation.unwrap();
    assert_eq!(explanation.active, ["stand"]);
    assert_eq!(explanation.lets, [("thief".into(), "thief".into())]);
}

#[test]
fn the_bevy_game_serves_the_inspector_and_finds_fault_with_nothing_but_a_word_that_is_added_to_its_brain() {
    let folder = tempfile::tempdir().unwrap();
    let brain = std::fs::read_to_string(Path::new(env!("OUT_DIR")).join("guard.brain")).unwrap();
    std::fs::create_dir(folder.path().join("assets")).unwrap();
    std::fs::write(folder.path().join("assets/guard.brain"), format!("{brain}sense smell: number")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_guard"));
    command.env("BEVY_ASSET_ROOT", folder.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut game = command.spawn().unwrap();
    let address = BufReader::new(game.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    // Mistakes come in the order of their lines, and the added one is last.
    let first_mistake = BufReader::new(game.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    game.kill().unwrap();
    game.wait().unwrap();
    assert!(address.contains("http://127.0.0.1:"), "{address}");
    assert!(first_mistake.contains("the game offers no sense `smell`"), "{first_mistake}");
}
