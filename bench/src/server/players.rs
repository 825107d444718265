//! Two hundred players in 25 rooms, and 30 more who stall, vanish or keep reconnecting.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::MINUTE;
use super::client::{Page, Server};
use crate::{Figures, Outcome};

const ROOMS: usize = 25;
const SEATS: usize = 8;
const PESTS: usize = 30;
const MINUTES: u32 = 10;
const BEAT_MS: f64 = 1e3 / 30.0;

/// What one player received.
struct Received {
    /// The milliseconds between one snapshot and the next.
    gaps: Vec<f64>,
    bytes: usize,
}

/// It sends keys on each snapshot, and turns twice a second.
fn play(mut page: Page, start: Instant, end: Instant) -> Outcome<Received> {
    let mut gaps = Vec::new();
    let mut last = start;
    while last < end {
        let notice = page.next()?;
        if notice.r#type == "snapshot" {
            let now = Instant::now();
            if last > start && notice.paused == Some(false) {
                gaps.push(1e3 * (now - last).as_secs_f64());
            }
            last = now;
            let heading = [[1, 0], [0, 1], [-1, 0], [0, -1]][page.notices as usize / 15 % 4];
            let controls = json!({ "heading": heading, "held": 0, "pressed": 0 });
            page.send(json!({ "type": "control", "controls": controls, "number": page.notices }))?;
        }
    }
    Ok(Received { gaps, bytes: page.bytes })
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

pub fn run() -> Outcome<Figures> {
    let server = Server::start()?;
    let address = &*server.address;
    // With these settings nobody can lose.
    let settings = ["most_bubbles=20", "max_students=18"];
    let choices =
        json!({ "game": "professor", "seed": "", "minds": ["classic", "statue"], "settings": settings });
    let start = Instant::now() + MINUTE / 4;
    let end = start + MINUTES * MINUTE;
    let (played, memory) = thread::scope(|scope| {
        let mut players = Vec::new();
        let mut codes = Vec::new();
        for _ in 0..ROOMS {
            let mut pages =
                vec![Page::open(address, json!({ "type": "host", "choices": choices, "name": "host" }))?];
            let code = pages[0].room_code()?;
            for _ in 1..SEATS {
                let mut guest = Page::open(address, join(&code, false))?;
                guest.room_code()?;
                pages.push(guest);
            }
            pages[0].send(json!({ "type": "start", "choices": choices, "seated": true }))?;
            players.extend(pages.into_iter().map(|page| scope.spawn(move || play(page, start, end))));
            codes.push(code);
        }
        let stays = [MINUTES * MINUTE, MINUTE / 6, Duration::from_millis(200)].into_iter().cycle();
        let pests = codes.into_iter().cycle().zip(stays).take(PESTS);
        let pests: Vec<_> =
            pests.map(|(code, stay)| scope.spawn(move || pester(address, &code, stay, end))).collect();
        let mut memory = Vec::new();
        for minute in 1..=MINUTES {
            thread::sleep((start + minute * MINUTE).saturating_duration_since(Instant::now()));
            if let Some(megabytes) = server.resident_megabytes() {
                eprintln!("  minute {minute:2}: {megabytes:.0} MB");
                memory.push(megabytes);
            }
        }
        for pest in pests {
            pest.join().expect("it does not panic")?;
        }
        let played = players.into_iter().map(|player| player.join().expect("it does not panic"));
        Outcome::Ok((played.collect::<Outcome<Vec<_>>>()?, memory))
    })?;
    let most_bytes = played.iter().map(|player| player.bytes).max();
    let mut gaps: Vec<_> = played.into_iter().flat_map(|player| player.gaps).collect();
    gaps.sort_by(f64::total_cmp);
    let due = (ROOMS * SEATS) as f64 * 1e3 * (end - start).as_secs_f64() / BEAT_MS;
    Ok(vec![
        ("server_snapshots_percent", Some(100.0 * gaps.len() as f64 / due)),
        ("server_p99_late_ms", gaps.get(gaps.len() * 99 / 100).map(|gap| gap - BEAT_MS)),
        ("server_worst_late_ms", gaps.last().map(|gap| gap - BEAT_MS)),
        ("server_most_kb_a_second", most_bytes.map(|bytes| bytes as f64 / 1e3 / (end - start).as_secs_f64())),
        ("server_memory_last_over_half_way", memory.last().map(|last| last / memory[memory.len() / 2 - 1])),
    ])
}
