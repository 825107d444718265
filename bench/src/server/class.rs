//! One ordinary page, beside a class whose pages all ask for as much as they can.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::client::{Page, Server};
use crate::{Figures, Outcome};

/// The class has started its matches by then.
const WARM_UP: Duration = Duration::from_secs(5);
const MEASURED: Duration = Duration::from_secs(20);

struct Load {
    pages: usize,
    game: &'static str,
    preset: Option<&'static str>,
    settings: &'static [&'static str],
    speed: f32,
}

struct Measured {
    /// Those of the ordinary page.
    snapshots_a_second: f64,
    refused_pages: usize,
    peak_megabytes: Option<f64>,
}

/// With these, a match outlasts the benchmark at any speed.
const ENDLESS_CTF: &[&str] = &["match_seconds=86400", "captures_to_win=1000000"];

pub fn run() -> Outcome<Figures> {
    let standard =
        measure(&Load { pages: 40, game: "ctf", preset: None, settings: ENDLESS_CTF, speed: 16.0 })?;
    let brawl =
        measure(&Load { pages: 40, game: "ctf", preset: Some("brawl"), settings: ENDLESS_CTF, speed: 16.0 })?;
    let swarm =
        measure(&Load { pages: 40, game: "bees", preset: Some("swarm"), settings: &[], speed: 16.0 })?;
    let megahive =
        measure(&Load { pages: 30, game: "bees", preset: Some("megahive"), settings: &[], speed: 1.0 })?;
    Ok(vec![
        ("snapshots_beside_40_ctf", Some(standard.snapshots_a_second)),
        ("snapshots_beside_40_brawl", Some(brawl.snapshots_a_second)),
        ("snapshots_beside_40_swarm", Some(swarm.snapshots_a_second)),
        ("swarm_pages_refused", Some(swarm.refused_pages as f64)),
        ("snapshots_beside_30_megahive", Some(megahive.snapshots_a_second)),
        ("megahive_pages_refused", Some(megahive.refused_pages as f64)),
        ("megahive_peak_mb", megahive.peak_megabytes),
    ])
}

fn start_request(game: &str, preset: Option<&str>, settings: &[&str]) -> Value {
    let choices = json!({ "game": game, "seed": "", "preset": preset, "minds": [], "settings": settings });
    json!({ "type": "start", "choices": choices, "seated": false })
}

fn measure(load: &Load) -> Outcome<Measured> {
    let server = Server::start()?;
    let start = Instant::now() + WARM_UP;
    let end = start + MEASURED;
    thread::scope(|scope| {
        let mut class = Vec::new();
        for _ in 0..load.pages {
            let mut page = Page::open(&server.address, start_request(load.game, load.preset, load.settings))?;
            page.send(json!({ "type": "speed", "speed": load.speed }))?;
            class.push(scope.spawn(move || count_snapshots(page, start, end)));
        }
        let ordinary = Page::open(&server.address, start_request("ctf", None, &[]))?;
        let snapshots = count_snapshots(ordinary, start, end)?.ok_or("the ordinary page was refused")?;
        let peak_megabytes = server.peak_megabytes();
        let mut served = Vec::new();
        for page in class {
            served.extend(page.join().expect("it does not panic")?);
        }
        let slowest = served.iter().min().copied().unwrap_or(0) as f64 / MEASURED.as_secs_f64();
        let name = load.preset.unwrap_or(load.game);
        eprintln!("  {name}: {} pages played, the slowest at {slowest:.1} snapshots a second", served.len());
        Ok(Measured {
            snapshots_a_second: snapshots as f64 / MEASURED.as_secs_f64(),
            refused_pages: load.pages - served.len(),
            peak_megabytes,
        })
    })
}

/// How many a page gets between two times, or `None` if its match is refused.
fn count_snapshots(mut page: Page, start: Instant, end: Instant) -> Outcome<Option<usize>> {
    let mut snapshots = 0;
    loop {
        let notice = page.next()?;
        let now = Instant::now();
        if notice.r#type == "trouble" {
            return Ok(None);
        } else if now >= end {
            return Ok(Some(snapshots));
        } else if notice.r#type == "snapshot" && now >= start {
            snapshots += 1;
        }
    }
}
