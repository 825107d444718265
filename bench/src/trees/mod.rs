//! 1,000 agents tick one tree of 28 nodes, which each library is given node for node. All must do the same actions.

mod bonsai;

use std::fs;

use hivestate_brain::{Brain, Effect, Machine};
use serde::Deserialize;

use crate::situations::{Situation, Trail, situations, time};
use crate::{Figures, Options, Outcome, python_peer};

const AGENTS: usize = 1000;
const RUNS: usize = 15;
const REACTIVE_BRAIN: &str = include_str!("fighter.brain");

/// Where the sequences and the selectors begin on each tick.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// At their first child.
    Reactive,
    /// At the child that was running.
    Resuming,
}

pub fn run(_: &Options) -> Outcome<Figures> {
    let ticks = situations(AGENTS);
    eprintln!("  reactive");
    let reactive = compare(&ticks, Style::Reactive)?;
    eprintln!("  resuming");
    let resuming = compare(&ticks, Style::Resuming)?;
    Ok(vec![
        ("tree_vs_bonsai", Some(reactive.bonsai)),
        ("tree_vs_py_trees", reactive.py_trees),
        ("resuming_tree_vs_bonsai", Some(resuming.bonsai)),
        ("resuming_tree_vs_py_trees", resuming.py_trees),
    ])
}

/// How many times as long as ours each peer's tick takes.
struct Ratios {
    bonsai: f64,
    py_trees: Option<f64>,
}

fn compare(ticks: &[Vec<Situation>], style: Style) -> Outcome<Ratios> {
    let brain = brain(style)?;
    let started = || {
        let mut machine = Machine::new(&brain, 0);
        machine.start(&[][..], |_| {});
        machine
    };
    let (trail, ours) = time(ticks, RUNS, started, think);
    eprintln!("    hivestate {ours:9.1} ns a tick");

    let ratio = |name: &str, (their_trail, theirs): (Trail, f64)| {
        eprintln!("    {name:9} {theirs:9.1}");
        if their_trail == trail { Ok(theirs / ours) } else { Err(format!("{name} did other actions")) }
    };
    let bonsai = ratio("bonsai-bt", time(ticks, RUNS, || bonsai::tree(style), bonsai::tick))?;
    let py_trees = py_trees(ticks, style)?.map(|timed| ratio("py_trees", timed)).transpose()?;
    Ok(Ratios { bonsai, py_trees })
}

fn brain(style: Style) -> Outcome<Brain> {
    let text = match style {
        Style::Reactive => REACTIVE_BRAIN.into(),
        Style::Resuming => REACTIVE_BRAIN.replace("reactive ", "").replace("selector", "committed selector"),
    };
    Ok(Brain::compile(&text)?)
}

fn think(machine: &mut Machine, now: &Situation, trail: &mut Trail) {
    machine.think(&now.senses()[..], &[], 1.0 / 30.0, |effect| {
        if let Effect::Action { action, arguments, .. } = effect {
            let distance = arguments.first().and_then(|distance| distance.number());
            note_action(trail, action.index(), distance.unwrap_or(0.0));
        }
    });
}

/// Actions are numbered as the brain declares them. One that takes no distance has 0.
fn note_action(trail: &mut Trail, action: usize, distance: f32) {
    trail.add(action);
    trail.add(distance.to_bits() as usize);
}

#[derive(Deserialize)]
struct PythonRun {
    trail: u64,
    nanoseconds: f64,
}

/// What py_trees did, and the nanoseconds that a tick took, if it is installed.
fn py_trees(ticks: &[Vec<Situation>], style: Style) -> Outcome<Option<(Trail, f64)>> {
    let input = tempfile::NamedTempFile::new()?;
    fs::write(&input, serde_json::json!({ "memory": style == Style::Resuming, "ticks": ticks }).to_string())?;
    match python_peer("fighter_tree.py").arg(input.path()).output() {
        Ok(output) if output.status.success() => {
            let run: PythonRun = serde_json::from_slice(&output.stdout)?;
            return Ok(Some((Trail(run.trail), run.nanoseconds)));
        }
        Ok(output) => {
            let complaint = String::from_utf8_lossy(&output.stderr);
            eprintln!("    py_trees  skipped: {}", complaint.lines().last().unwrap_or("it failed"));
        }
        Err(error) => eprintln!("    py_trees  skipped: cannot start Python: {error}"),
    }
    Ok(None)
}
