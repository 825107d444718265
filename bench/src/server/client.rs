//! A running server, and a stand-in for its page.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use flate2::write::DeflateDecoder;
use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::client::client_with_config;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

use super::MINUTE;
use crate::Outcome;

pub struct Server {
    process: Child,
    pub address: String,
}

impl Server {
    pub fn start() -> Outcome<Self> {
        let program = std::env::var_os("HIVESTATE").ok_or("HIVESTATE must name the release binary")?;
        let process =
            Command::new(program).args(["--no-open", "--port", "0"]).stdout(Stdio::piped()).spawn()?;
        let mut server = Self { process, address: String::new() };
        let output = server.process.stdout.take().ok_or("no output")?;
        let printed = BufReader::new(output).lines().next().ok_or("no address")??;
        server.address = printed.trim_start_matches("http://").trim_end_matches('/').into();
        Ok(server)
    }

    pub fn resident_megabytes(&self) -> Option<f64> {
        crate::measure::process_megabytes(self.process.id(), "VmRSS")
    }

    pub fn peak_megabytes(&self) -> Option<f64> {
        crate::measure::process_megabytes(self.process.id(), "VmHWM")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[derive(Deserialize)]
pub struct Notice {
    pub r#type: String,
    room: Option<Room>,
    pub paused: Option<bool>,
}

#[derive(Deserialize)]
struct Room {
    code: String,
}

pub struct Page {
    socket: WebSocket<TcpStream>,
    inflater: DeflateDecoder<Vec<u8>>,
    pub notices: u32,
    pub bytes: usize,
}

impl Page {
    pub fn open(address: &str, request: Value) -> Outcome<Self> {
        let stream = TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(MINUTE))?;
        // The players share the server's cores, and the usual buffer is 128 kB that is zeroed for each read.
        let config = WebSocketConfig::default().read_buffer_size(4 << 10);
        let (socket, _) = client_with_config(format!("ws://{address}/socket"), stream, Some(config))?;
        let mut page = Self { socket, inflater: DeflateDecoder::new(Vec::new()), notices: 0, bytes: 0 };
        page.send(request)?;
        Ok(page)
    }

    pub fn send(&mut self, request: Value) -> Outcome {
        Ok(self.socket.send(Message::text(request.to_string()))?)
    }

    pub fn next(&mut self) -> Outcome<Notice> {
        let message = loop {
            match self.socket.read()? {
                Message::Ping(_) => {}
                message => break message.into_data(),
            }
        };
        let notice = match &message[..] {
            [0, plain @ ..] => rmp_serde::from_slice(plain)?,
            [_, deflated @ ..] => {
                self.inflater.write_all(deflated)?;
                self.inflater.flush()?;
                rmp_serde::from_slice(&std::mem::take(self.inflater.get_mut()))?
            }
            [] => return Err("the server closed a socket".into()),
        };
        self.bytes += message.len();
        self.notices += 1;
        if self.notices.is_multiple_of(6) {
            self.send(json!({ "type": "seen", "notices": self.notices }))?;
        }
        Ok(notice)
    }

    pub fn room_code(&mut self) -> Outcome<String> {
        loop {
            if let Some(room) = self.next()?.room {
                return Ok(room.code);
            }
        }
    }
}
