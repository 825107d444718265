//! The real server on loopback, with 200 players in 25 rooms and 30 more who stall, vanish or keep reconnecting.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use flate2::write::DeflateDecoder;
use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::client::client_with_config;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

use crate::{Figures, Options, Outcome};

const ROOMS: usize = 25;
const SEATS: usize = 8;
const PESTS: usize = 30;
const MINUTES: u32 = 10;
const MINUTE: Duration = Duration::from_secs(60);
const BEAT_MS: f64 = 1e3 / 30.0;

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[derive(Deserialize)]
struct Notice {
    r#type: String,
    room: Option<Room>,
    paused: Option<bool>,
}

#[derive(Deserialize)]
struct Room {
    code: String,
}

struct Page {
    socket: WebSocket<TcpStream>,
    inflater: DeflateDecoder<Vec<u8>>,
    notices: u32,
    bytes: usize,
}

impl Page {
    fn open(address: &str, request: Value) -> Outcome<Self> {
        let stream = TcpStream::connect(address)?;
        stream.set_nodelay(true).and(stream.set_read_timeout(Some(MINUTE)))?;
        // The players share the server's cores, and the usual buffer is 128 kB that is zeroed for each read.
        let config = WebSocketConfig::default().read_buffer_size(4 << 10);
        let socket = client_with_config(format!("ws://{address}/socket"), stream, Some(config))?.0;
        let mut page = Self { socket, inflater: DeflateDecoder::new(Vec::new()), notices: 0, bytes: 0 };
        page.send(request).map(|()| page)
    }

    fn send(&mut self, request: Value) -> Outcome {
        Ok(self.socket.send(Message::text(request.to_string()))?)
    }

    fn next(&mut self) -> Outcome<Notice> {
        let message = self.socket.read()?.into_data();
        let notice = match &message[..] {
            [0, plain @ ..] => rmp_serde::from_slice(plain)?,
            [_, deflated @ ..] => {
                self.inflater.write_all(deflated).and_then(|()| self.inflater.flush())?;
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

    fn room_code(&mut self) -> Outcome<String> {
        loop {
            if let Some(room) = self.next()?.room {
                return Ok(room.code);
            }
        }
    }

    /// It sends keys on each snapshot, and turns twice a second. Gives the milliseconds between snapshots, and the bytes received.
    fn play(mut self, start: Instant, end: Instant) -> Outcome<(Vec<f64>, usize)> {
        let (mut gaps, mut last) = (Vec::new(), start);
        while last < end {
            let notice = self.next()?;
            if notice.r#type == "snapshot" {
                let (now, heading) =
                    (Instant::now(), [[1, 0], [0, 1], [-1, 0], [0, -1]][self.notices as usize / 15 % 4]);
                gaps.extend(
                    (last > start && notice.paused == Some(false)).then(|| 1e3 * (now - last).as_secs_f64()),
                );
                last = now;
                let controls = json!({ "heading": heading, "held": 0, "pressed": 0 });
                self.send(json!({ "type": "control", "controls": controls, "number": self.notices }))?;
            }
        }
        Ok((gaps, self.bytes))
    }
}

fn join(code: &str, spectates: bool) -> Value {
    json!({ "type": "join", "code": code, "name": "player", "spectate": spectates })
}

/// It never reads, and drops its connection with no goodbye.
fn pester(address: &str, code: &str, stay: Duration, end: Instant) -> Outcome {
    while Instant::now() < end {
        let _page = Page::open(address, join(code, true))?;
        thread::sleep(stay.min(end.saturating_duration_since(Instant::now())));
    }
    Ok(())
}

fn resident_megabytes(server: &Server) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.0.id())).ok()?;
    let line = status.lines().find(|line| line.starts_with("VmRSS"))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1e3)
}

pub fn run(_: &Options) -> Outcome<Figures> {
    let program = std::env::var_os("HIVESTATE").ok_or("HIVESTATE must name the release binary")?;
    let mut server =
        Server(Command::new(program).args(["--no-open", "--port", "0"]).stdout(Stdio::piped()).spawn()?);
    let printed =
        BufReader::new(server.0.stdout.take().ok_or("no output")?).lines().next().ok_or("no address")??;
    let address = printed.trim_start_matches("http://").trim_end_matches('/');
    // With these settings nobody can lose.
    let settings = ["most_bubbles=20", "max_students=18"];
    let choices =
        json!({ "game": "professor", "seed": "", "minds": ["classic", "statue"], "settings": settings });
    let start = Instant::now() + MINUTE / 4;
    let end = start + MINUTES * MINUTE;
    let (played, memory) = thread::scope(|scope| {
        let (mut players, mut codes) = (Vec::new(), Vec::new());
        for _ in 0..ROOMS {
            let mut pages =
                vec![Page::open(address, json!({ "type": "host", "choices": choices, "name": "host" }))?];
            let code = pages[0].room_code()?;
            for _ in 1..SEATS {
                let mut guest = Page::open(address, join(&code, false))?;
                guest.room_code().map(|_| pages.push(guest))?;
            }
            pages[0].send(json!({ "type": "start", "choices": choices, "seated": true }))?;
            players.extend(pages.into_iter().map(|page| scope.spawn(move || page.play(start, end))));
            codes.push(code);
        }
        let stays = [MINUTES * MINUTE, MINUTE / 6, Duration::from_millis(200)].into_iter().cycle();
        let pests = codes.into_iter().cycle().zip(stays).take(PESTS);
        let pests: Vec<_> =
            pests.map(|(code, stay)| scope.spawn(move || pester(address, &code, stay, end))).collect();
        let weigh = |minute| {
            thread::sleep((start + minute * MINUTE).saturating_duration_since(Instant::now()));
            resident_megabytes(&server).inspect(|memory| eprintln!("  minute {minute:2}: {memory:.0} MB"))
        };
        let memory: Vec<_> = (1..=MINUTES).filter_map(weigh).collect();
        pests.into_iter().try_for_each(|pest| pest.join().expect("it does not panic"))?;
        let played = players.into_iter().map(|player| player.join().expect("it does not panic"));
        Outcome::Ok((played.collect::<Outcome<Vec<_>>>()?, memory))
    })?;
    let most_bytes = played.iter().map(|player| player.1).max();
    let mut gaps: Vec<_> = played.into_iter().flat_map(|player| player.0).collect();
    gaps.sort_by(f64::total_cmp);
    let due = (ROOMS * SEATS) as f64 * 1e3 * (end - start).as_secs_f64() / BEAT_MS;
    Ok(vec![
        ("server_snapshots_percent", Some(100.0 * gaps.len() as f64 / due)),
        ("server_p99_late_ms", gaps.get(gaps.len() * 99 / 100).map(|gap| gap - BEAT_MS)),
        ("server_worst_late_ms", gaps.last().map(|gap| gap - BEAT_MS)),
        ("server_most_kb_a_second", most_bytes.map(|it| it as f64 / 1e3 / (end - start).as_secs_f64())),
        ("server_memory_last_over_half_way", memory.last().map(|last| last / memory[memory.len() / 2 - 1])),
    ])
}
