//! A page with a match of its own.

use std::net::TcpListener;

use serde_json::json;

use super::client::Server;
use crate::program::Folder;

#[test]
fn a_watched_match_ends_with_the_hash_of_the_same_match_with_no_page() {
    let folder = Folder::with(&[]);
    let server = Server::start(&folder, "play ctf --port 0 --seconds 30");
    let mut page = server.page();
    page.start("veteran");
    page.send(json!({ "type": "watch", "agent": 1 }));
    page.send(json!({ "type": "speed", "speed": 16 }));
    let headless = folder.json("run ctf --json --seed 5 --level ravine --red veteran --seconds 30", "");
    assert_eq!(page.next("ended").unwrap()["hash"], headless[0]["hash"]);
}

#[test]
fn a_match_that_anybody_had_a_hand_in_ends_with_no_hash() {
    let server = Server::start(&Folder::with(&[]), "play bees --port 0 --seconds 20");
    let choices = json!({ "game": "bees", "seed": "1", "minds": ["forager"], "settings": [] });
    let start = json!({ "type": "start", "choices": choices, "seated": false });
    let click = json!({ "type": "click", "at": [50, 50] });
    let edit = json!({ "type": "apply", "side": 0, "text": "brain lazy for bees" });
    let edit = json!({ "type": "workshop", "request": edit });
    // An edit outlasts a restart, but is in no file that `run` could read.
    for (requests, has_hash) in
        [(vec![], true), (vec![&click], false), (vec![&click, &start], true), (vec![&edit, &start], false)]
    {
        let mut page = server.page();
        page.send(start.clone());
        for request in requests {
            page.send(request.clone());
        }
        page.send(json!({ "type": "speed", "speed": 32 }));
        assert_eq!(page.next("ended").unwrap()["hash"].is_string(), has_hash);
    }
}

#[test]
fn every_quick_tap_on_faster_or_pause_counts() {
    let server = Server::plain();
    let mut page = server.page();
    page.start("classic");
    for steps in [1, 1, 1, 1, 1, 1, -1] {
        page.send(json!({ "type": "change_speed", "steps": steps }));
    }
    for _ in 0..3 {
        page.send(json!({ "type": "toggle_pause" }));
    }
    let paused = page.notices().find(|notice| notice["paused"] == true).unwrap();
    assert_eq!(paused["speed"], 8.0);
}

#[test]
fn a_paused_match_moves_one_tick_a_step() {
    let server = Server::start(&Folder::with(&[]), "--port 0");
    let mut page = server.page();
    page.start("classic");
    page.send(json!({ "type": "pause", "paused": true }));
    let (paused_at, _) = std::iter::repeat_with(|| page.snapshot()).find(|&(_, paused)| paused).unwrap();
    for steps in 1..=3 {
        page.send(json!({ "type": "step" }));
        assert_eq!(page.snapshot(), (paused_at + steps, true));
    }
}

#[test]
fn a_page_can_start_only_the_files_named_on_the_command_line_and_gets_their_latest_text() {
    let folder =
        Folder::with(&[("mine.brain", b"brain mine for ctf"), ("secret.brain", b"brain secret for ctf")]);
    let server = Server::start(&folder, "play --port 0 --red mine.brain");
    let mut page = server.page();
    page.start("secret.brain");
    assert!(page.trouble().contains("unknown mind `secret.brain`"));
    page.start("mine.brain");
    assert!(page.next("started").is_some());
    std::fs::write(folder.0.path().join("mine.brain"), "brain mine for ctf\nwhen").unwrap();
    let mut page = server.page();
    page.start("mine.brain");
    let brain = page.told("minds")["minds"][0]["brain"].take();
    assert_eq!(json!([brain["errors"][0]["line"], brain["errors"][0]["from"]]), json!([2, 23]));
    assert_eq!(brain["running"], "brain mine for ctf", "the last good text plays");
}

#[test]
fn absurd_numbers_do_not_stop_a_match() {
    let server = Server::start(&Folder::with(&[]), "--port 0");
    let mut page = server.page();
    page.start("classic");
    page.send(json!({ "type": "watch", "agent": 4_000_000_000_u32 }));
    page.send(json!({ "type": "take_over", "agent": 0 }));
    page.press([1e39, 1e30], 0);
    assert!(std::iter::repeat_with(|| page.snapshot()).any(|(tick, _)| tick > 30));
}

#[test]
fn only_its_own_page_is_served() {
    let server = Server::start(&Folder::with(&[]), "--port 0");
    let host = format!("Host: {}", server.address);
    assert_eq!(server.status("/", &host), "200");
    assert_eq!(server.status("/../Cargo.toml", &host), "404");
    assert_eq!(server.status("/", "Host: example.com"), "403");
    assert_eq!(server.status("/", "Host: 192.168.1.7:7447"), "403");
    assert_eq!(server.status("/socket", &format!("{host}\r\nOrigin: http://example.com")), "403");
}

#[test]
fn a_busy_port_is_an_error_if_it_was_asked_for_and_gives_way_if_not() {
    let (folder, taken) = (Folder::with(&[]), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    assert!(
        folder
            .complaint(&format!("play --no-open --port {port}"), "")
            .contains(&format!("cannot listen on port {port}"))
    );
    let servers = [Server::start(&folder, ""), Server::start(&folder, "")];
    assert!(servers.iter().all(|server| server.status("/", "Host: localhost") == "200"));
}

#[test]
fn a_wrong_option_stops_play_before_it_serves() {
    assert!(
        Folder::with(&[]).complaint("play ctf --no-open --port 0 --set hp=-1", "").contains("`hp` must be")
    );
}

#[test]
fn a_match_stops_when_its_history_is_full_and_a_restart_plays_again() {
    let bot = r#"import json, sys
input()
print('{"protocol":1}')
for line in sys.stdin:
    print('{"tick":%d' % json.loads(line)["tick"] + ' ' * 200000 + '}')"#;
    let folder = Folder::with(&[("wordy.py", bot.as_bytes())]);
    let server = Server::start(&folder, "play ctf --red wordy.py --no-timeout --port 0");
    let mut page = server.page();
    let choices =
        json!({ "game": "ctf", "seed": "5", "minds": ["wordy.py", "idle"], "settings": ["team_size=50"] });
    page.send(json!({ "type": "start", "choices": choices, "seated": false }));
    page.send(json!({ "type": "speed", "speed": 32 }));
    assert!(page.remark().contains("filled its 128 MiB of history"));
    assert_eq!(page.snapshot(), (671, true));
    page.start("classic");
    page.next("started").unwrap();
    page.until_frame(|frame| frame["tick"].as_u64() > Some(3));
}
