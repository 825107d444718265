//! Whole matches on one thread, setting up included.

use std::process::Command;

use hivestate_sim::{AgentId, Setup};

use crate::{Figures, Options, Outcome, measure};

const SEEDS: u64 = 24;

pub fn run(_: &Options) -> Outcome<Figures> {
    let thinks = play(true)?;
    let ours = thinks as f64 / measure::quickest(3, || play(false)).1;
    eprintln!("  hivestate {ours:9.0} agent-steps a second");
    let python = std::env::var_os("HIVESTATE_PYTHON").unwrap_or("python3".into());
    let output =
        Command::new(python).arg(concat!(env!("CARGO_MANIFEST_DIR"), "/peers/pelita_match.py")).output().ok();
    let theirs = output.and_then(|it| String::from_utf8_lossy(&it.stdout).trim().parse::<f64>().ok());
    eprintln!(
        "  Pelita    {}",
        theirs.map_or("skipped: it is not installed".into(), |it| format!("{it:9.0}"))
    );
    Ok(vec![("match_vs_pelita", theirs.map(|theirs| ours / theirs))])
}

/// `classic` against itself. Only an agent that is alive takes a step.
fn play(counts: bool) -> Outcome<usize> {
    let (game, mut setup, mut thinks) = (hivestate_games::find("ctf")?, Setup::default(), 0);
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
