//! Whole matches on one thread, setting up included.

use hivestate_sim::{AgentId, Setup};

use crate::{Figures, Options, Outcome, measure, python_peer};

const SEEDS: u64 = 24;

pub fn run(_: &Options) -> Outcome<Figures> {
    let thinks = play(true)?;
    let (_, seconds) = measure::quickest(3, || play(false));
    let ours = thinks as f64 / seconds;
    eprintln!("  hivestate {ours:9.0} agent-steps a second");
    let theirs = pelita();
    match theirs {
        Some(theirs) => eprintln!("  Pelita    {theirs:9.0}"),
        None => eprintln!("  Pelita    skipped: it is not installed"),
    }
    Ok(vec![("match_vs_pelita", theirs.map(|theirs| ours / theirs))])
}

/// Pelita's agent-steps a second, if it is installed.
fn pelita() -> Option<f64> {
    let output = python_peer("pelita_match.py").output().ok()?;
    String::from_utf8_lossy(&output.stdout).trim().parse().ok()
}

/// Plays `classic` against itself. If it `counts`, it returns the steps that living agents took.
fn play(counts: bool) -> Outcome<usize> {
    let game = hivestate_games::find("ctf")?;
    let mut setup = Setup::default();
    let mut thinks = 0;
    for seed in 0..SEEDS {
        setup.seed = seed;
        let mut playing = game.start(&setup)?;
        while !playing.is_over() {
            if counts {
                thinks += (0..)
                    .map_while(|agent| playing.agent(AgentId(agent)))
                    .filter(|(role, _)| role.life.is_some())
                    .count();
            }
            playing.tick();
        }
    }
    Ok(thinks)
}
