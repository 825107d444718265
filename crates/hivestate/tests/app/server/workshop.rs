//! The workshop, and what it keeps from guests.

mod editing;
mod saving;

use serde_json::{Value, json};

use super::client::{Page, Server};
use crate::program::Folder;

const SECRET: &str = "brain mine for ctf\n# top secret\nstate lurk { after 2s -> pounce }\nstate pounce {}";

/// Runs a `play` command that has `--at` and `--watch`, and sees that its page gets an explanation.
pub fn open_page(folder: &Folder, line: &str) {
    let server = Server::start(folder, &format!("{line} --port 0"));
    let mut page = server.page();
    page.work(json!({ "type": "show", "is_open": true }));
    page.send(json!({ "type": "open" }));
    let snapshot = page.until_tools(|tools| !tools["inspection"]["explanation"].is_null());
    assert!(snapshot["paused"] == true && line.contains(&format!("--at {} ", snapshot["frame"]["tick"])));
}

fn with_a_file() -> (Folder, Server) {
    let folder = Folder::with(&[("mine.brain", SECRET.as_bytes())]);
    let server = Server::start(&folder, "play ctf --port 0 --red mine.brain --seconds 60");
    (folder, server)
}

fn at_work(mut page: Page, mind: &str) -> Page {
    page.work(json!({ "type": "show", "is_open": true }));
    page.start(mind);
    page.send(json!({ "type": "watch", "agent": 0 }));
    page
}

#[test]
fn the_command_line_opens_any_game_or_a_recording_at_a_tick() {
    let folder = Folder::with(&[]);
    folder.output("run ctf --seconds 20 --record a.recording", 0);
    for line in [
        "play bees --at 300 --watch 'bee 2'",
        "play professor --at 9 --watch 'student 3'",
        "replay a.recording --at 50 --watch 'blue 1'",
    ] {
        open_page(&folder, line);
    }
}

#[test]
fn the_command_why_gives_what_the_page_is_given() {
    let folder = Folder::with(&[("raider.brain", crate::trees::RAIDER)]);
    folder.output("run ctf --seconds 14 --record a.recording", 0);
    for (command, question) in [
        ("play", "ctf --seed 3 --at 381 --watch 'red 2'"),
        ("play", "ctf --red raider.brain --seed 3 --at 330 --watch 'red 1'"),
        ("play", "bees --seed 3 --at 304 --watch 'bee 2'"),
        ("play", "professor --seed 3 --at 70 --watch 'student 3'"),
        ("replay", "a.recording --at 400 --watch 'blue 1'"),
    ] {
        let server = Server::start(&folder, &format!("{command} {question} --port 0"));
        let mut page = server.page();
        page.work(json!({ "type": "show", "is_open": true }));
        page.send(json!({ "type": "open" }));
        let snapshot = page.until_tools(|tools| !tools["inspection"]["explanation"].is_null());
        let shown = &snapshot["tools"]["inspection"];
        let printed = folder.json(&format!("why {question} --json"), "").remove(0);

        assert_eq!(printed["thought_on"], shown["tick"], "{question}");
        assert_eq!(pairs(&printed["senses"]), shown["senses"], "{question}");
        for log in ["heard", "refused"] {
            let entries = printed[log].as_array().unwrap().iter();
            assert_eq!(
                entries.map(|entry| json!([entry["tick"], entry["text"]])).collect::<Value>(),
                shown[log]
            );
        }
        let [printed, shown] = [&printed["explanation"], &shown["explanation"]];
        assert_eq!(printed["actions"], shown["actions"], "{question}");
        assert_eq!(pairs(&printed["variables"]), shown["variables"], "{question}");
        assert_eq!(fates(printed), fates(shown), "{question}");
        assert_eq!(reasons(printed), reasons(shown), "{question}");
    }
}

fn pairs(object: &Value) -> Value {
    object.as_object().unwrap().iter().map(|pair| json!(pair)).collect()
}

fn reasons(explanation: &Value) -> Vec<Value> {
    let nodes = explanation["nodes"].as_array().unwrap().iter();
    nodes.map(|node| json!([node["status"], node["why"], node["terms"]])).collect()
}

fn fates(explanation: &Value) -> Vec<Value> {
    let verdicts = explanation["verdicts"].as_array().unwrap().iter();
    verdicts.map(|verdict| json!([verdict["line"], verdict["fate"]["kind"], verdict["terms"]])).collect()
}

#[test]
fn a_match_that_is_inspected_rewound_and_stopped_at_a_break_ends_with_the_same_hash() {
    let (folder, server) = with_a_file();
    let mut page = server.page();
    page.work(json!({ "type": "show", "is_open": true }));
    page.start("mine.brain");
    page.work(json!({ "type": "break", "states": [[0, "pounce"]], "watched_only": false }));
    page.send(json!({ "type": "speed", "speed": 16 }));
    assert_eq!(page.remark(), "Paused: red 1 entered pounce.");
    let stop = page.until_tools(|tools| !tools["inspection"].is_null());
    assert_eq!(
        [&stop["frame"]["tick"], &stop["tools"]["inspection"]["explanation"]["verdicts"][0]["fate"]["kind"]],
        [&json!(61), &json!("fired")]
    );
    page.work(json!({ "type": "break", "states": [], "watched_only": false }));
    page.work(json!({ "type": "seek", "tick": 30 }));
    assert_eq!(page.until_frame(|frame| frame["tick"] == 30)["states"][0], "lurk");
    page.send(json!({ "type": "pause", "paused": false }));
    let headless = folder.json("run ctf --json --seed 5 --level ravine --red mine.brain --seconds 60", "");
    assert_eq!(page.next("ended").unwrap()["hash"], headless[0]["hash"]);
}

#[test]
fn the_owner_saves_to_the_file_and_the_match_takes_it_up() {
    let (folder, server) = with_a_file();
    let (mut page, text) = (at_work(server.page(), "mine.brain"), "brain mine for ctf\nstate saved {}");
    assert_eq!(page.told("minds")["minds"][0]["brain"]["saved"], SECRET);
    page.work(json!({ "type": "save", "side": 0, "text": text }));
    page.until_frame(|frame| frame["states"][0] == "saved");
    assert_eq!(folder.read("mine.brain"), text.as_bytes());
}

#[test]
fn a_guest_cannot_read_write_record_or_inspect_a_file_of_the_hosts() {
    let (folder, server) = with_a_file();
    folder.write("mine.brain", "brain mine for ctf\ntop secret mistake");
    let mut guest = at_work(server.page_with("0"), "mine.brain");
    guest.work(json!({ "type": "save", "side": 0, "text": "brain stolen for ctf" }));
    guest.work(json!({ "type": "record" }));
    let heard: Vec<_> =
        guest.notices().take_while(|notice| notice["frame"]["tick"].as_u64() < Some(30)).collect();
    assert_eq!(heard.iter().filter(|notice| notice["type"] == "remark").count(), 2);
    assert!(heard.iter().all(
        |it| !it.to_string().contains("top secret") && it["tools"]["inspection"]["explanation"].is_null()
    ));
    assert!(folder.read("mine.brain").ends_with(b"mistake"));
    guest.send(json!({ "type": "watch", "agent": 1 }));
    guest.until_tools(|tools| !tools["inspection"]["explanation"].is_null());
}

#[test]
fn nobody_in_a_shared_room_can_inspect_rewind_or_edit_the_students() {
    let server = Server::plain();
    let [_host, mut guest] = server.two_players("");
    guest.send(json!({ "type": "watch", "agent": 8 }));
    assert!(guest.remark().contains("only the players"));
    for request in [
        json!({ "type": "show", "is_open": true }),
        json!({ "type": "seek", "tick": 0 }),
        json!({ "type": "recall", "after": 0 }),
        json!({ "type": "apply", "side": 0, "text": "brain lazy for professor" }),
        json!({ "type": "record" }),
    ] {
        guest.work(request);
        assert!(guest.remark().contains("shared"));
    }
    let snapshot = guest.next("snapshot").unwrap();
    assert!(snapshot["tools"].is_null() && snapshot["frame"]["watched"].is_null());
}

#[test]
fn a_page_opens_a_cut_recording_which_stops_where_it_ends() {
    let (folder, server) = with_a_file();
    folder.output("run bees --seconds 7 --record a.recording", 0);
    let (mut page, bytes) = (server.page_with(""), folder.read("a.recording"));
    page.upload(&[("notes.txt", b"nonsense")]);
    assert!(page.trouble().contains("not a recording"));
    page.upload(&[("cut.recording", &bytes[..bytes.len() - 9])]);
    assert!(page.remark().contains("cut short. It plays up to 0:04"));
    page.send(json!({ "type": "speed", "speed": 16 }));
    assert_eq!(std::iter::repeat_with(|| page.snapshot()).find(|&(_, paused)| paused), Some((149, true)));
}

#[test]
fn a_dropped_map_finds_its_tileset_only_among_the_files_sent_with_it() {
    let tileset = br#"<tileset><tile id="0"><properties><property name="solid" value="1"/></properties></tile></tileset>"#;
    let folder = Folder::with(&[("secret.tsx", tileset)]);
    let server = Server::start(&folder, "--port 0");
    let map = |source: &str| {
        let layer = json!({ "data": [0, 0, 0, 0, 0, 0, 0, 0, 0, 1] });
        json!({ "orientation": "orthogonal", "width": 10, "height": 1, "tilewidth": 8, "tileheight": 8,
            "tilesets": [{ "firstgid": 1, "source": source }], "layers": [layer] })
        .to_string()
    };
    let mut page = server.page();
    for source in ["secret.tsx", folder.0.path().join("secret.tsx").to_str().unwrap()] {
        page.upload(&[("a.tmj", map(source).as_bytes())]);
        assert!(page.trouble().contains("it was not sent with the map"));
    }
    page.upload(&[("secret.tsx", tileset), ("a.tmj", map("../art/secret.tsx").as_bytes())]);
    assert_eq!(page.next("started").unwrap()["choices"]["level"], "a.tmj");
}

#[test]
fn a_page_can_start_no_process_but_a_bot_on_the_command_line_and_a_guest_sees_none_of_its_output() {
    let folder = Folder::with(&[("named.py", b"exit('a secret')"), ("other.py", b"open('ran', 'w')")]);
    let server = Server::start(&folder, "play ctf --port 0 --red named.py");
    for (mut page, output) in [(server.page(), json!(["a secret"])), (server.page_with(""), json!([]))] {
        for mind in ["other.py", "exec:python3 other.py"] {
            page.start(mind);
            assert!(page.trouble().contains("unknown mind"));
        }
        page.start("named.py");
        assert_eq!(page.next("ended").unwrap()["forfeits"][0]["output"], output);
    }
    assert!(!folder.0.path().join("ran").exists());
}
