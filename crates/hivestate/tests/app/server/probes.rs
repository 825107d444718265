//! The workshop on a probe: on a game that runs in this process, and on a file.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::time::Duration;

use hivestate_brain::{Brain, Machine, Value as Sensed};
use hivestate_probe::{Options, Probe};
use serde_json::{Value, json};

use super::client::{Page, Server};
use crate::program::{Folder, eventually};
use crate::replay::PROBE;

/// The sun rises by one in each frame, and sets after 100.
const OWL: &str = "brain owl
sense sun: number
when sun > 90 -> dazzled
when sun < 0 -> hunt
otherwise -> roost
state roost { sequence { wait 1s } }
state hunt {}
state dazzled {}
";

/// It plays on a thread of its own, until it is dropped.
struct Game {
    server: Server,
    probe: Probe,
    frames: Arc<AtomicU32>,
    is_over: Arc<AtomicBool>,
}

impl Game {
    fn start(file: Option<&Path>) -> Self {
        let probe = Probe::start(Options::new("wood")).unwrap();
        if let Some(file) = file {
            probe.set_brain_file("owl.brain", file);
        }
        let server = Server::printed(&hivestate_server::inspect(&probe, Some(0)).unwrap());
        let game = Self { server, probe, frames: Arc::default(), is_over: Arc::default() };
        let probe = game.probe.clone();
        let frames = game.frames.clone();
        let is_over = game.is_over.clone();
        std::thread::spawn(move || {
            let mut machine = Machine::new(&Brain::compile(OWL).unwrap(), 0);
            let mut tap = probe.agent("owl", "owl.brain");
            while !is_over.load(SeqCst) {
                std::thread::sleep(Duration::from_millis(4));
                let sun = [Sensed::Number(((frames.load(SeqCst) + 1) % 100) as f32)];
                probe.apply_edits(|edit| {
                    if edit.brain.vocabulary().senses().len() > 1 {
                        return Err("an owl has one sense".into());
                    }
                    machine.switch(&edit.brain, &sun[..]);
                    Ok(())
                });
                if !probe.is_paused() {
                    tap.think(&mut machine, &sun[..], &[], 0.01, |_| {});
                    frames.fetch_add(1, SeqCst);
                    probe.end_frame(0.01);
                }
            }
        });
        game.plays_on();
        game
    }

    fn frames(&self) -> u64 {
        self.frames.load(SeqCst).into()
    }

    fn plays_on(&self) {
        let goal = self.frames() + 120;
        eventually(|| self.frames() >= goal);
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.is_over.store(true, SeqCst);
    }
}

fn open(server: &Server) -> Page {
    let mut page = server.page();
    assert_eq!(page.next("welcome").unwrap()["is_probe"], true);
    page.work(json!({ "type": "show", "is_open": true }));
    page.send(json!({ "type": "open" }));
    page
}

fn until(page: &mut Page, is_wanted: impl Fn(&Value) -> bool) -> Value {
    page.notices().find(|notice| notice["type"] == "snapshot" && is_wanted(notice)).unwrap()
}

fn states(snapshot: &Value) -> &Value {
    &snapshot["tools"]["inspection"]["explanation"]["active"]
}

#[test]
fn only_our_page_with_the_token_is_told_anything() {
    let game = Game::start(None);
    let server = &game.server;
    assert_eq!(server.status("/", &format!("Host: {}", server.address)), "200");
    assert_eq!(server.status("/", "Host: example.org"), "403");
    assert_eq!(
        server.status("/socket", &format!("Host: {}\r\nOrigin: http://example.org", server.address)),
        "403"
    );
    let notices: Vec<_> = server.page_with("guess").notices().collect();
    assert_eq!(notices.len(), 1);
    assert!(notices[0]["message"].as_str().unwrap().starts_with("Open the whole address"));
    assert!(
        hivestate_server::inspect(&Probe::default(), Some(0)).unwrap_err().to_string().contains("is off")
    );
}

#[test]
fn a_page_that_reads_nothing_does_not_hold_the_game_up() {
    let game = Game::start(None);
    let mut page = open(&game.server);
    page.send(json!({ "type": "watch", "agent": 0 }));
    for _ in 0..4 {
        game.plays_on();
    }
    let reached = game.frames();
    until(&mut page, |snapshot| snapshot["frame"]["tick"].as_u64() >= Some(reached));
}

#[test]
fn a_break_on_a_state_stops_the_game_in_that_frame_and_a_step_plays_one_more() {
    let game = Game::start(None);
    let mut page = open(&game.server);
    page.work(json!({ "type": "break", "states": [[0, "dazzled"]], "watched_only": false }));
    assert_eq!(page.remark(), "Paused: owl entered dazzled.");
    let snapshot = until(&mut page, |snapshot| states(snapshot) == &json!(["dazzled"]));
    let frame = snapshot["frame"]["tick"].as_u64().unwrap();
    assert_eq!((frame % 100, game.frames(), &snapshot["paused"]), (91, frame, &json!(true)));

    page.send(json!({ "type": "step" }));
    until(&mut page, |snapshot| snapshot["frame"]["tick"] == frame + 1);
    assert_eq!(game.frames(), frame + 1);

    // A second tab finds the game as the first has left it.
    let snapshot = until(&mut open(&game.server), |snapshot| snapshot["paused"] == true);
    assert_eq!(snapshot["frame"]["tick"], frame + 1);
}

#[test]
fn a_break_on_a_node_stops_the_past_too_and_the_game_goes_on_once_the_page_has_caught_up() {
    let game = Game::start(None);
    let mut page = open(&game.server);
    let key = page.told("minds")["minds"][0]["brain"]["node_keys"][1].take();
    page.work(json!({ "type": "seek", "tick": 20 }));
    page.work(json!({ "type": "break", "states": [], "nodes": [{ "side": 0, "key": key, "moment": "halted" }], "watched_only": false }));
    page.send(json!({ "type": "speed", "speed": 16 }));
    page.send(json!({ "type": "pause", "paused": false }));
    assert_eq!(page.remark(), "Paused: owl was halted at line 6, `wait 1s`.");
    assert_eq!(page.snapshot(), (91, true));
    assert!(game.probe.is_paused());

    page.work(json!({ "type": "break", "states": [], "watched_only": false }));
    page.send(json!({ "type": "pause", "paused": false }));
    until(&mut page, |snapshot| snapshot["probe"]["is_following"] == true);
    game.plays_on();
}

#[test]
fn a_paused_game_plays_on_once_its_last_page_has_gone() {
    let game = Game::start(None);
    let mut page = open(&game.server);
    page.send(json!({ "type": "pause", "paused": true }));
    eventually(|| game.probe.is_paused());
    drop(page);
    game.plays_on();
}

#[test]
fn an_edit_is_tried_on_the_past_and_reloads_unless_the_game_refuses_it() {
    let game = Game::start(None);
    let mut page = open(&game.server);
    let edited = OWL.replace("sun < 0", "sun > 40");
    page.work(json!({ "type": "try", "side": 0, "text": edited }));
    let trial =
        until(&mut page, |snapshot| !snapshot["probe"]["trial"]["think"].is_null())["probe"]["trial"].take();
    assert_eq!(trial["think"], json!({ "tick": 41, "agent": 0 }));

    page.work(json!({ "type": "apply", "side": 0, "text": "brain owl\nwhen" }));
    assert_eq!(page.remark(), "That brain has a mistake, so nothing is done with it.");
    page.work(json!({ "type": "apply", "side": 0, "text": format!("{edited}sense moon: bool") }));
    assert_eq!(
        page.remark(),
        "The game has refused the edit, and keeps the brain that it had: an owl has one sense"
    );
    page.work(json!({ "type": "seek", "tick": 50 }));
    page.work(json!({ "type": "apply", "side": 0, "text": edited }));
    assert_eq!(
        page.remark(),
        "The game has the edited owl.brain from its next frame. Press Live to play on."
    );
    assert!(game.probe.is_paused());
    page.work(json!({ "type": "catch_up" }));
    page.send(json!({ "type": "watch", "agent": 0 }));
    until(&mut page, |snapshot| states(snapshot) == &json!(["hunt"]));

    // The past is still explained by the brain that it had.
    page.work(json!({ "type": "seek", "tick": 50 }));
    assert_eq!(page.told("minds")["minds"][0]["brain"]["running"], OWL);
    assert_eq!(states(&until(&mut page, |snapshot| snapshot["frame"]["tick"] == 50)), &json!(["roost"]));
}

#[test]
fn saving_keeps_the_line_ends_of_the_file_and_reloads_the_game() {
    let folder = Folder::with(&[("owl.brain", OWL.replace('\n', "\r\n").as_bytes())]);
    let game = Game::start(Some(&folder.path("owl.brain")));
    let mut page = open(&game.server);
    assert_eq!(page.told("minds")["minds"][0]["is_file"], true);
    let edited = OWL.replace("sun < 0", "sun > 40");
    page.work(json!({ "type": "save", "side": 0, "text": edited }));
    assert_eq!(page.remark(), "Saved owl.brain.");
    assert_eq!(page.remark(), "The game plays on with the edited owl.brain.");
    assert_eq!(folder.read("owl.brain"), edited.replace('\n', "\r\n").as_bytes());
}

#[test]
fn the_page_stops_watching_an_agent_that_leaves_though_another_takes_its_number() {
    let probe = Probe::start(Options::new("wood")).unwrap();
    let server = Server::printed(&hivestate_server::inspect(&probe, Some(0)).unwrap());
    let mut machine = Machine::new(&Brain::compile(OWL).unwrap(), 0);
    let mut live_for_a_frame = |name| {
        let mut tap = probe.agent(name, "owl.brain");
        tap.think(&mut machine, &[Sensed::Number(0.0)][..], &[], 0.01, |_| {});
        drop(tap);
        probe.end_frame(0.01);
    };
    live_for_a_frame("old owl");
    let mut page = open(&server);
    page.send(json!({ "type": "watch", "agent": 0 }));
    until(&mut page, |snapshot| states(snapshot) == &json!(["roost"]));
    live_for_a_frame("young owl");
    assert_eq!(page.remark(), "old owl has left the game, by frame 2.");
    let snapshot = page.next("snapshot").unwrap();
    assert_eq!(
        (&snapshot["frame"]["watched"], &snapshot["probe"]["names"]),
        (&Value::Null, &json!([[0, "young owl"]]))
    );
}

#[test]
fn a_game_that_has_finished_can_still_be_looked_at() {
    let game = Game::start(None);
    let mut page = open(&game.server);
    page.snapshot();
    game.probe.finish().unwrap();
    assert!(page.remark().starts_with("The game has finished its probe."));
    page.send(json!({ "type": "watch", "agent": 0 }));
    page.work(json!({ "type": "seek", "tick": 95 }));
    let snapshot = until(&mut page, |snapshot| snapshot["frame"]["tick"] == 95);
    assert_eq!((states(&snapshot), &snapshot["probe"]["is_live"]), (&json!(["dazzled"]), &json!(false)));
}

#[test]
fn a_file_opens_at_the_frame_and_the_agent_that_were_asked_for_and_takes_no_other_files() {
    let folder = Folder::with(&[("keep.probe", PROBE)]);
    let server = Server::start(&folder, "replay keep.probe --port 0 --at 200 --watch SUCCESSOR");
    let mut page = open(&server);
    let snapshot = page.next("snapshot").unwrap();
    assert_eq!((&snapshot["frame"]["tick"], &snapshot["paused"]), (&json!(200), &json!(true)));
    assert_eq!(snapshot["tools"]["inspection"]["side"], 1);
    page.upload(&[("mine.brain", b"brain mine")]);
    assert!(page.trouble().starts_with("This page shows a probe"));
    page.start("classic");
    assert!(page.remark().starts_with("That cannot be done"));
}

#[test]
fn the_file_of_a_probe_that_is_dropped_on_a_match_names_the_command_that_opens_it() {
    let server = Server::plain();
    let mut page = server.page();
    page.upload(&[("keep.probe", PROBE)]);
    assert!(page.trouble().contains("Open it with `hivestate replay keep.probe`."));
}
