use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Child;
use std::time::Duration;

use rmpv::Value as Packed;
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::program::Folder;

struct Server {
    process: Child,
    /// Such as `127.0.0.1:7447`.
    address: String,
}

impl Server {
    fn start(folder: &Folder, options: &str) -> Self {
        let (mut process, mut line) =
            (folder.command(&format!("{options} --no-open")).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { process, address: line.trim().trim_start_matches("http://").trim_end_matches('/').into() }
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    fn status(&self, path: &str, headers: &str) -> String {
        let (mut stream, mut start) = (self.stream(), [0; 12]);
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).into()
    }

    fn page(&self) -> Page {
        Page(tungstenite::client(format!("ws://{}/socket", self.address), self.stream()).unwrap().0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

struct Page(WebSocket<TcpStream>);

impl Page {
    fn send(&mut self, request: Value) {
        self.0.send(Message::text(request.to_string())).unwrap();
    }

    fn start(&mut self, mind: &str) {
        let choices = json!({ "game": "ctf", "seed": "5", "level": "ravine", "minds": [mind, "classic"], "settings": [] });
        self.send(json!({ "type": "start", "choices": choices }));
    }

    /// The next notice of a type, unless the connection closes first.
    fn next(&mut self, wanted: &str) -> Option<Packed> {
        let notices =
            std::iter::from_fn(|| rmpv::decode::read_value(&mut &self.0.read().ok()?.into_data()[..]).ok());
        notices.take(5000).find(|notice| notice["type"].as_str() == Some(wanted))
    }

    fn trouble(&mut self) -> String {
        self.next("trouble").unwrap()["message"].as_str().unwrap().into()
    }

    /// The tick of the next snapshot, and whether the match is paused.
    fn snapshot(&mut self) -> (u64, bool) {
        let notice = self.next("snapshot").unwrap();
        let frame = rmpv::decode::read_value(&mut notice["frame"].as_slice().unwrap()).unwrap();
        (frame["tick"].as_u64().unwrap(), notice["paused"].as_bool().unwrap())
    }
}

#[test]
fn a_watched_match_ends_with_the_hash_of_the_same_match_with_no_page() {
    let folder = Folder::with(&[]);
    let server = Server::start(&folder, "play ctf --port 0 --seconds 30");
    let mut page = server.page();
    page.start("veteran");
    page.send(json!({ "type": "watch", "agent": 1 }));
    page.send(json!({ "type": "speed", "speed": 16 }));
    let headless = folder.json("run ctf --json --seed 5 --level ravine --red veteran --seconds 30", "");
    assert_eq!(page.next("ended").unwrap()["hash"].as_str(), headless[0]["hash"].as_str());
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
    page.start("mine.brain");
    assert!(page.trouble().contains("mine.brain:2:5"));
    assert!(page.next("snapshot").is_some(), "the old match plays on");
}

#[test]
fn nonsense_or_a_huge_message_closes_that_connection_alone() {
    let server = Server::start(&Folder::with(&[]), "--port 0");
    let mut bystander = server.page();
    bystander.start("classic");
    for request in
        [json!({ "type": "format_disk" }), json!({ "type": "step", "padding": "x".repeat(20_000) })]
    {
        let mut page = server.page();
        page.start("classic");
        page.send(request);
        assert!(page.next("ended").is_none() && !page.0.can_read());
    }
    bystander.send(json!({ "type": "watch", "agent": 4_000_000_000_u32 }));
    bystander.send(json!({ "type": "take_over", "agent": 0 }));
    bystander
        .send(json!({ "type": "control", "controls": { "heading": [1e39, 1e30], "held": 0, "pressed": 0 } }));
    assert!(std::iter::repeat_with(|| bystander.snapshot()).any(|(tick, _)| tick > 30));
}

#[test]
fn only_its_own_page_is_served() {
    let server = Server::start(&Folder::with(&[]), "--port 0");
    let host = format!("Host: {}", server.address);
    assert_eq!(server.status("/", &host), "200");
    assert_eq!(server.status("/../Cargo.toml", &host), "404");
    assert_eq!(server.status("/", "Host: example.com"), "403");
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
