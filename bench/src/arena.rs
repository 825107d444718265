//! A tournament of brains on one core and on two, its memory, and the cost of the bot protocol.

use std::fs;
use std::path::{Path, PathBuf};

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

/// It reads about what the starter for capture the flag does.
const READING: &str = "from __future__ import annotations
from hivestate import play
class Bot:
    def __init__(self, start): pass
    def think(self, agents):
        for me in agents:
            self.foes = [(foe.position, foe.distance) for foe in me.enemies]
            self.rest = (me.events, me.items, me.collectables, me.enemy_flag, me.has_flag, me.hp, me.kits)
if __name__ == '__main__': play(Bot)
";
/// Each mind plays this many rounds of this many ticks, and its quickest round counts.
const ROUNDS: usize = 12;
const TICKS_IN_A_ROUND: usize = 500;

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

    let mut figures =
        vec![("tournament_two_cores", Some(one / two)), ("tournament_memory_10x", Some(many / few))];
    let starter = |logic| python_starter(Some(logic), &game.vocabulary());
    let bots = [
        ("protocol_us", "a bot that does not parse it", ECHO.into()),
        ("python_starter_us", "a starter that uses nothing", starter(IDLE)),
        ("python_reading_us", "a starter that uses much", starter(READING)),
    ];
    let mut minds = vec![PathBuf::from("idle")];
    for (name, _, text) in &bots {
        let file = folder.path().join(name).with_extension("py");
        fs::write(&file, text)?;
        minds.push(file);
    }
    let times = tick_times(game, &minds)?;
    for ((name, what, _), time) in bots.iter().zip(&times[1..]) {
        let cost = 1e6 * (time - times[0]);
        eprintln!("  a think of three agents in Python, {what}: {cost:.0} µs more than in a brain");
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

/// The seconds that one tick takes with each of these minds, while it stands still and `classic` comes for it.
fn tick_times(game: &GameEntry, minds: &[PathBuf]) -> Outcome<Vec<f64>> {
    let mut matches = Vec::new();
    for mind in minds {
        let mut setup = Setup::default();
        setup.brains = vec![read_mind(game, mind, &BotOptions::default())?];
        setup.settings = vec!["damage=0".into(), "scoring=hold".into()];
        matches.push((game.start(&setup)?, Bots::new(game, &setup)?));
    }
    let mut quickest = vec![f64::INFINITY; minds.len()];
    // They take turns, so that a slow spell of the machine falls on all.
    for _ in 0..ROUNDS {
        for ((playing, bots), quickest) in matches.iter_mut().zip(&mut quickest) {
            let seconds = measure::repeated(TICKS_IN_A_ROUND, || {
                bots.tick(&mut **playing);
            });
            if playing.is_over() {
                return Err(format!("{:?}", playing.summary().forfeits).into());
            }
            *quickest = quickest.min(seconds / TICKS_IN_A_ROUND as f64);
        }
    }
    Ok(quickest)
}
