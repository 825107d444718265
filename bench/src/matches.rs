//! Whole matches on one thread, setting up included.

use hivestate_sim::{AgentId, Setup};

use crate::{Figures, Options, Outcome, measure, python_peer};

const SEEDS: u64 = 24;
/// A match of the league is longer.
const LEAGUE_SEEDS: u64 = 8;

pub fn run(_: &Options) -> Outcome<Figures> {
    let standard = Setup::default();
    let mut league = Setup::default();
    league.preset = Some(hivestate_games::find("ctf")?.preset("league")?);
    let steps = play(&standard, SEEDS, true)?;
    let league_steps = play(&league, LEAGUE_SEEDS, true)?;
    // The two take turns, so that a slow spell of the machine falls on both.
    let mut ours = 0.0_f64;
    let mut in_league = 0.0_f64;
    for _ in 0..3 {
        ours = ours.max(steps as f64 / measure::seconds(|| play(&standard, SEEDS, false)).1);
        in_league =
            in_league.max(league_steps as f64 / measure::seconds(|| play(&league, LEAGUE_SEEDS, false)).1);
    }
    eprintln!("  hivestate {ours:9.0} agent-steps a second");
    eprintln!("  league    {in_league:9.0}");
    let theirs = pelita();
    match theirs {
        Some(theirs) => eprintln!("  Pelita    {theirs:9.0}"),
        None => eprintln!("  Pelita    skipped: it is not installed"),
    }
    Ok(vec![
        ("match_vs_pelita", theirs.map(|theirs| ours / theirs)),
        ("league_vs_standard", Some(ours / in_league)),
    ])
}

/// Pelita's agent-steps a second, if it is installed.
fn pelita() -> Option<f64> {
    let output = python_peer("pelita_match.py").output().ok()?;
    String::from_utf8_lossy(&output.stdout).trim().parse().ok()
}

/// Plays the setup's usual mind against itself: `classic`, or in the league `champion`. If it `counts`, it returns the
/// steps that living agents took.
fn play(setup: &Setup, seeds: u64, counts: bool) -> Outcome<usize> {
    let game = hivestate_games::find("ctf")?;
    let mut setup = setup.clone();
    let mut thinks = 0;
    for seed in 0..seeds {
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
