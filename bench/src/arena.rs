//! A tournament of brains on one core and on two, its memory, and the cost of the bot protocol.

use std::fs;
use std::path::Path;

use hivestate_arena::{BotOptions, Series, Tournament, python_starter, read_mind};
use hivestate_sim::{Bots, GameEntry, Setup, Ticks};

use crate::{Figures, Options, Outcome, measure};

/// It reads each line and answers without parsing it.
const ECHO: &str = r#"import sys
input()
print('{"protocol":1}')
for tick, line in enumerate(sys.stdin):
    print('{"tick":%d}' % tick)
"#;
const IDLE: &str = "from __future__ import annotations
from hivestate import play
class Bot:
    def __init__(self, start): pass
    def think(self, agents): pass
if __name__ == '__main__': play(Bot)
";

pub fn run(_: &Options) -> Outcome<Figures> {
    let game = hivestate_games::find("ctf")?;
    let folder = tempfile::tempdir()?;
    for name in ["classic", "veteran", "flawed", "random"] {
        fs::write(folder.path().join(name).with_extension("brain"), game.brain(name)?.text())?;
    }
    let play = |threads, matches, seconds| tournament(game, folder.path(), threads, matches, seconds);
    // The two take turns, so that a slow spell of the machine falls on both.
    let mut one = f64::INFINITY;
    let mut two = f64::INFINITY;
    for _ in 0..3 {
        let (serial_table, serial_seconds) = measure::seconds(|| play(1, 24, 300.0));
        let (parallel_table, parallel_seconds) = measure::seconds(|| play(2, 24, 300.0));
        if serial_table? != parallel_table? {
            return Err("the threads changed the table".into());
        }
        one = one.min(serial_seconds);
        two = two.min(parallel_seconds);
    }
    eprintln!("  144 matches of brains: {one:.1} s on one core, and {two:.1} s on two");
    let peak_heap = |matches| {
        let (table, heap) = measure::bytes(|| play(2, matches, 1.0));
        table.map(|_| heap.peak)
    };
    let few = peak_heap(100)?;
    let many = peak_heap(1000)?;
    eprintln!(
        "  the most heap, apart from SQLite's fixed cache: {:.2} MB for 600 matches, {:.2} MB for 6,000",
        few / 1e6,
        many / 1e6
    );

    let brain = think_time(game, Path::new("idle"))?;
    let starter = python_starter(Some(IDLE), &game.vocabulary());
    let mut figures =
        vec![("tournament_two_cores", Some(one / two)), ("tournament_memory_10x", Some(many / few))];
    for (name, what, text) in
        [("protocol_us", "unread", ECHO), ("python_starter_us", "read into typed agents", &starter)]
    {
        fs::write(folder.path().join("bot.py"), text)?;
        let cost = 1e6 * (think_time(game, &folder.path().join("bot.py"))? - brain);
        eprintln!("  a think of three agents in a Python process, {what}: {cost:.0} µs more than in a brain");
        figures.push((name, Some(cost)));
    }
    Ok(figures)
}

fn tournament(
    game: &GameEntry,
    entries: &Path,
    threads: usize,
    matches: u64,
    seconds: f32,
) -> Outcome<String> {
    let out = tempfile::tempdir()?;
    let mut setup = Setup::default();
    setup.limit = Some(Ticks::from_seconds(seconds));
    let mut tournament = Tournament::open(game, entries, out.path(), Series::new(setup, matches))?;
    measure::on_threads(threads, || tournament.play(&mut || {}))?;
    Ok(serde_json::to_string(&tournament.finish()?)?)
}

/// The seconds that one tick takes, while red stands still and `classic` comes for it.
fn think_time(game: &GameEntry, red: &Path) -> Outcome<f64> {
    let mut setup = Setup::default();
    setup.brains = vec![read_mind(game, red, &BotOptions::default())?];
    setup.settings = vec!["damage=0".into(), "scoring=hold".into()];
    let mut playing = game.start(&setup)?;
    let mut bots = Bots::new(game, &setup)?;
    let (_, seconds) = measure::quickest(4, || {
        for _ in 0..1500 {
            bots.tick(&mut *playing);
        }
    });
    if playing.is_over() {
        Err(format!("{:?}", playing.summary().forfeits).into())
    } else {
        Ok(seconds / 1500.0)
    }
}
