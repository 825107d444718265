//! Very many agents: the time of one agent's tick, a second thread, and memory.

use std::fmt::Write;

use hivestate_sim::{AnyMatch, Dice, Setup, Source};

use crate::{Figures, Options, Outcome, measure};

/// Each block of the campus has a building and a group of students.
const BLOCK: f32 = 22.0;
const GROUP: usize = 10;
/// Long enough for the groups to come out of their doors and spread.
const WARM_UP: usize = 150;
const TICKS: usize = 30;

pub fn run(_: &Options) -> Outcome<Figures> {
    let [few, _] = agent_tick_seconds(1000, &[1; 15])?;
    let [many, many_on_two] = agent_tick_seconds(100_000, &[1, 2, 1, 2, 1, 2])?;
    eprintln!("  on two threads:  {:4.0} ns, with the same hash", 1e9 * many_on_two);
    Ok(vec![("scale_100k_vs_1k", Some(many / few)), ("two_threads", Some(many / many_on_two))])
}

/// The quickest time of one agent's tick, on one thread and on two. `runs` has each run's number of threads.
fn agent_tick_seconds(students: usize, runs: &[usize]) -> Outcome<[f64; 2]> {
    let mut warm = campus(students)?;
    measure::on_threads(2, || {
        for _ in 0..WARM_UP {
            warm.tick();
        }
    });
    let mut quickest = [f64::MAX; 2];
    let mut first_hash = None;
    for &threads in runs {
        let mut playing = warm.snapshot().ok_or("there is no snapshot")?;
        let seconds = measure::on_threads(threads, || {
            // A copy's lists have no room to spare, and grow in its first ticks.
            for _ in 0..3 {
                playing.tick();
            }
            measure::repeated(TICKS, || playing.tick())
        });
        quickest[threads - 1] = quickest[threads - 1].min(seconds / (students * TICKS) as f64);
        let hash = playing.hash();
        let expected = *first_hash.get_or_insert(hash);
        if hash != expected || playing.is_over() {
            return Err("the threads changed the match, or it ended".into());
        }
    }
    eprintln!("  {students:6} students: {:4.0} ns for one agent's tick", 1e9 * quickest[0]);
    Ok(quickest)
}

fn campus(students: usize) -> Outcome<Box<dyn AnyMatch>> {
    let groups = students / GROUP;
    let mut dice = Dice::new(1, "campus", 0);
    let mut walls = String::new();
    let mut markers = String::new();
    let side = groups.isqrt();
    for block in 0..groups {
        let corner = [(block % side) as f32 * BLOCK, (block / side) as f32 * BLOCK];
        let low = corner.map(|axis| axis + dice.between(4.0, 13.0).round());
        let high = low.map(|axis| axis + dice.between(4.0, 9.0).round());
        write!(walls, "[{low:?}, {high:?}],")?;
        // The professors take the first few doors, since a level has a limit on its markers.
        let kind = if block < 8 { "professor" } else { "student" };
        write!(markers, "{{ kind = '{kind}', at = {:?} }},", corner.map(|axis| axis + 2.0))?;
    }
    let mut setup = Setup::default();
    let size = [side as f32 * BLOCK + 2.0; 2];
    setup.level =
        Some(Source::new("campus", &format!("size = {size:?}\nwalls = [{walls}]\nmarkers = [{markers}]")));
    let settings =
        format!("groups={groups} group_size={GROUP} max_students={students} professors=8 most_bubbles=20");
    setup.settings = settings.split(' ').map(Into::into).collect();
    Ok(hivestate_games::find("professor")?.start(&setup)?)
}

/// The most heap that a match takes in its first seconds, for each of its agents.
pub fn memory(_: &Options) -> Outcome<Figures> {
    let mut figures = Figures::new();
    for (name, game, preset, setting, sizes, seconds) in [
        ("ctf_bytes_an_agent", "ctf", None, "team_size", [250, 500], 20),
        ("bees_bytes_an_agent", "bees", Some("megahive"), "starting_bees", [50_000, 100_000], 5),
    ] {
        let game = hivestate_games::find(game)?;
        let mut setup = Setup::default();
        let mut each = 0.0;
        setup.preset = preset.map(|preset| game.preset(preset)).transpose()?;
        for size in sizes {
            setup.settings = vec![format!("{setting}={size}")];
            let play = || {
                let mut playing = game.start(&setup)?;
                let ticks = 30 * seconds;
                let time = measure::repeated(ticks, || playing.tick());
                Outcome::Ok((playing.agents(), time / ticks as f64))
            };
            let (played, heap) = measure::bytes(play);
            let (agents, time) = played?;
            each = heap.peak / agents as f64;
            eprintln!(
                "  {:5} {agents:6} agents: {each:4.0} bytes each, {:5.1} ms a tick",
                game.info.name,
                1e3 * time
            );
        }
        figures.push((name, Some(each)));
    }
    Ok(figures)
}
