//! A running server, and a stand-in for its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use flate2::write::DeflateDecoder;
use rmpv::Value as Packed;
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::program::Folder;

/// No test waits through more notices than this for the one that it wants.
const PATIENCE: usize = 2000;

pub struct Server {
    /// There is none where another process started the server.
    process: Option<Child>,
    /// Such as `127.0.0.1:7447`.
    pub address: String,
    token: String,
}

impl Server {
    pub fn start(folder: &Folder, options: &str) -> Self {
        let (mut process, mut line) =
            (folder.command(&format!("{options} --no-open")).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let mut server = Self::printed(&line);
        server.process = Some(process);
        server
    }

    /// One that is running already, and has printed this address.
    pub fn printed(line: &str) -> Self {
        let (address, fragment) = line.trim().trim_start_matches("http://").split_once('/').unwrap();
        let token = fragment.trim_start_matches("#host=").into();
        Self { process: None, address: address.into(), token }
    }

    /// One that is running already, as a guest knows it.
    #[cfg(target_os = "linux")]
    pub fn at(address: &str) -> Self {
        Self { process: None, address: address.into(), token: String::new() }
    }

    pub fn plain() -> Self {
        Self::start(&Folder::with(&[]), "--port 0")
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    pub fn status(&self, path: &str, headers: &str) -> String {
        let (mut stream, mut start) = (self.stream(), [0; 12]);
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).into()
    }

    /// The page at the address that was printed.
    pub fn page(&self) -> Page {
        self.page_with(&self.token)
    }

    pub fn page_with(&self, token: &str) -> Page {
        let socket =
            tungstenite::client(format!("ws://{}/socket?token={token}", self.address), self.stream())
                .unwrap()
                .0;
        Page { socket, inflater: DeflateDecoder::new(Vec::new()), notices: 0, room: Value::Null }
    }

    /// The host of a new room of Professor Please, in its lobby.
    pub fn host(&self, settings: &str) -> Page {
        let mut page = self.ask_to_host(settings);
        page.until_room(|room| !room.is_null());
        page
    }

    pub fn ask_to_host(&self, settings: &str) -> Page {
        let mut page = self.page();
        page.send(json!({ "type": "host", "choices": chase(settings), "name": "Ada" }));
        page
    }

    /// A page that has asked to join. `changes` go over a plain request.
    pub fn knock(&self, room: &Value, changes: Value) -> Page {
        let mut request = json!({ "type": "join", "code": room["code"], "name": "Bo", "spectate": false });
        request.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let mut page = self.page();
        page.send(request);
        page
    }

    pub fn join(&self, room: &Value, changes: Value) -> Page {
        let mut page = self.knock(room, changes);
        page.until_room(|room| !room.is_null());
        page
    }

    /// A host and a guest whose game has begun.
    pub fn two_players(&self, settings: &str) -> [Page; 2] {
        let mut host = self.host(settings);
        let guest = self.join(&host.room, json!({}));
        host.begin(settings);
        [host, guest].map(|mut page| {
            page.until_room(|room| room["is_in_lobby"] == false);
            page
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            _ = process.kill();
            _ = process.wait();
        }
    }
}

pub const NO_STUDENTS: &str = "group_size=0 max_students=0";

fn chase(settings: &str) -> Value {
    let settings: Vec<_> = settings.split_whitespace().collect();
    json!({ "game": "professor", "seed": "1", "level": "quad", "minds": ["classic", "statue"], "settings": settings })
}

pub struct Page {
    socket: WebSocket<TcpStream>,
    inflater: DeflateDecoder<Vec<u8>>,
    notices: u32,
    /// The room's card, as last told.
    pub room: Value,
}

impl Page {
    /// A connection that was cut shows when it is next read.
    pub fn send_raw(&mut self, message: Message) {
        _ = self.socket.send(message);
    }

    pub fn send(&mut self, request: Value) {
        self.send_raw(Message::text(request.to_string()));
    }

    /// Starts capture the flag.
    pub fn start(&mut self, mind: &str) {
        let choices = json!({ "game": "ctf", "seed": "5", "level": "ravine", "minds": [mind, "classic"], "settings": [] });
        self.send(json!({ "type": "start", "choices": choices, "seated": false }));
    }

    /// Starts Professor Please.
    pub fn begin(&mut self, settings: &str) {
        self.send(json!({ "type": "start", "choices": chase(settings), "seated": true }));
    }

    pub fn upload(&mut self, files: &[(&str, &[u8])]) {
        self.upload_with(files, json!({}));
    }

    /// `request` has the purpose and the answers, if there are any.
    pub fn upload_with(&mut self, files: &[(&str, &[u8])], mut request: Value) {
        request["type"] = json!("upload");
        request["files"] = files.iter().map(|(name, bytes)| json!([name, bytes.len()])).collect();
        self.send(request);
        let pieces = files.iter().flat_map(|(_, bytes)| bytes.chunks(1000));
        pieces.for_each(|piece| self.send_raw(Message::binary(piece.to_vec())));
    }

    pub fn work(&mut self, request: Value) {
        self.send(json!({ "type": "workshop", "request": request }));
    }

    /// The workshop's next notice of a type.
    pub fn told(&mut self, wanted: &str) -> Value {
        self.notices().find(|notice| notice["notice"]["type"] == wanted).unwrap()["notice"].take()
    }

    pub fn until_tools(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        self.notices().find(|notice| notice["type"] == "snapshot" && is_wanted(&notice["tools"])).unwrap()
    }

    pub fn press(&mut self, heading: [f64; 2], number: u32) {
        let controls = json!({ "heading": heading, "held": 0, "pressed": 0 });
        self.send(json!({ "type": "control", "controls": controls, "number": number }));
    }

    fn read_plain(&mut self) -> Option<Vec<u8>> {
        let message = loop {
            match self.socket.read().ok()? {
                Message::Binary(message) => break message,
                Message::Ping(_) => {}
                _ => return None,
            }
        };
        if message[0] == 0 {
            return Some(message[1..].into());
        }
        self.inflater.write_all(&message[1..]).and_then(|()| self.inflater.flush()).unwrap();
        Some(std::mem::take(self.inflater.get_mut()))
    }

    /// Does as a browser does for a tab whose scripts stand still: it answers this many pings, and sends nothing else.
    pub fn stay_hidden(&mut self, pings: usize) {
        let mut answered = 0;
        while answered < pings {
            match self.socket.read().unwrap() {
                Message::Ping(_) => answered += 1,
                Message::Binary(message) if message[0] != 0 => {
                    self.inflater.write_all(&message[1..]).unwrap();
                }
                _ => {}
            }
            self.socket.flush().unwrap();
        }
    }

    /// The notices as they come, until the connection closes.
    pub fn notices(&mut self) -> impl Iterator<Item = Value> {
        let read = || {
            let notice = unpack(rmpv::decode::read_value(&mut &self.read_plain()?[..]).unwrap());
            self.notices += 1;
            if self.notices.is_multiple_of(6) {
                self.send(json!({ "type": "seen", "notices": self.notices }));
                self.send(json!({ "type": "ping" }));
            }
            if notice["type"] == "room" {
                self.room = notice["room"].clone();
            }
            Some(notice)
        };
        std::iter::from_fn(read).filter(|notice| notice["type"] != "pong").take(PATIENCE)
    }

    pub fn next(&mut self, wanted: &str) -> Option<Value> {
        self.notices().find(|notice| notice["type"] == wanted)
    }

    pub fn until_room(&mut self, is_wanted: impl Fn(&Value) -> bool) {
        while !is_wanted(&self.room) {
            self.next("room").unwrap();
        }
    }

    pub fn until_frame(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let frames = self.notices().filter(|notice| notice["type"] == "snapshot");
        frames.map(|mut notice| notice["frame"].take()).find(is_wanted).unwrap()
    }

    pub fn is_cut_off(&mut self) -> bool {
        self.notices().count() < PATIENCE
    }

    pub fn trouble(&mut self) -> String {
        self.message_of("trouble")
    }

    pub fn remark(&mut self) -> String {
        self.message_of("remark")
    }

    pub fn message_of(&mut self, notice: &str) -> String {
        self.next(notice).unwrap()["message"].as_str().unwrap().into()
    }

    /// The tick of the next snapshot, and whether the match is paused.
    pub fn snapshot(&mut self) -> (u64, bool) {
        let notice = self.next("snapshot").unwrap();
        (notice["frame"]["tick"].as_u64().unwrap(), notice["paused"].as_bool().unwrap())
    }
}

/// Bytes within a notice are MessagePack in their turn.
fn unpack(packed: Packed) -> Value {
    match packed {
        Packed::Binary(bytes) => rmpv::decode::read_value(&mut &bytes[..]).map_or(Value::Null, unpack),
        Packed::Array(items) => items.into_iter().map(unpack).collect(),
        Packed::Map(fields) => fields
            .into_iter()
            .map(|(name, value)| (name.as_str().unwrap().to_owned(), unpack(value)))
            .collect(),
        Packed::String(text) => text.as_str().into(),
        Packed::Boolean(truth) => truth.into(),
        number => number.as_i64().map_or_else(|| number.as_f64().into(), Value::from),
    }
}

/// Where a seat's professor is in a frame, if in play.
pub fn place(frame: &Value, seat: usize) -> Option<[f64; 2]> {
    serde_json::from_value(frame["view"]["professors"][seat]["mover"]["at"].clone()).ok()
}
