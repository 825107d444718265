//! `hivestate diagnose`: what many matches show to be wrong with a mind.

use std::io::{self, Write};

use hivestate_arena::{Diagnosis, LeafTime, Moment};
use hivestate_brain::Brain;
use serde_json::json;

use super::contest::{side_meant_for, side_named};
use crate::cli::DiagnoseArguments;
use crate::failure::Failure;
use crate::program::Program;
use crate::words::{counted, printable};
use crate::{brain_file, progress};

const HEADINGS: [(&str, &str); 9] = [
    ("never-fired", "Rules that never fired"),
    ("never-won", "Options that never won"),
    ("never-ran", "Nodes that never ran"),
    ("never-succeeded", "Nodes that never succeeded"),
    ("flapping", "Flapping"),
    ("dithering", "Dithering"),
    ("stuck", "Stuck agents"),
    ("refused", "Refused commands"),
    ("forfeit", "Forfeits"),
];

pub fn diagnose(program: Program, arguments: &DiagnoseArguments) -> Result<(), Failure> {
    let game = program.game(&arguments.game)?;
    let side = match &arguments.side {
        Some(name) => side_named(game, name)?,
        None => side_meant_for(game, &arguments.mind).unwrap_or(0),
    };
    let mut options = arguments.options.clone();
    options.minds.give(&game.info.sides[side], &arguments.mind)?;
    options.limit_threads()?;
    let setup = options.setup(game)?;
    brain_file::warn_about_all(game, &setup.brains[side..=side]);
    let progress = progress::of_matches(arguments.matches);
    let diagnosis = hivestate_arena::diagnose(game, &setup, side, arguments.matches, &|| progress.inc(1));
    progress.finish_and_clear();
    let diagnosis = diagnosis?;

    let command = |Moment { seed, tick, agent, .. }: &Moment| {
        let tick = tick.0.to_string();
        let mut words = vec!["--at", &tick];
        if !agent.is_empty() {
            words.extend(["--watch", agent]);
        }
        options.command(program, game, *seed, &words)
    };
    let out = &mut io::stdout().lock();
    if arguments.json {
        let mut report = json!(diagnosis);
        for (index, state) in diagnosis.states.iter().enumerate() {
            report["states"][index]["command"] = json!(state.at.as_ref().map(command));
        }
        for (index, leaf) in diagnosis.leaves.iter().enumerate() {
            report["leaves"][index]["command"] = json!(leaf.at.as_ref().map(command));
        }
        for (index, symptom) in diagnosis.symptoms.iter().enumerate() {
            report["symptoms"][index]["command"] = json!(symptom.at.as_ref().map(command));
        }
        return Ok(writeln!(out, "{report}")?);
    }
    let matches = counted(diagnosis.matches as usize, "match");
    writeln!(out, "{} as {}, over {matches}", arguments.mind.display(), game.info.sides[side].name)?;
    let brain = game.compile(&setup.brains[side]).ok();
    Ok(describe(&diagnosis, brain.as_ref(), command, out)?)
}

fn describe(
    diagnosis: &Diagnosis,
    brain: Option<&Brain>,
    command: impl Fn(&Moment) -> String,
    out: &mut impl Write,
) -> io::Result<()> {
    for (name, counts) in &diagnosis.outcomes {
        let counts: Vec<_> = counts.iter().map(|(value, count)| format!("{value} {count}")).collect();
        writeln!(out, "  {name}: {}", counts.join(", "))?;
    }
    for (name, mean) in &diagnosis.means {
        writeln!(out, "  {name}: {mean:.2} on average")?;
    }
    if !diagnosis.states.is_empty() || !brain.is_some_and(has_trees) {
        describe_states(diagnosis, &command, out)?;
    }
    if brain.is_some_and(has_trees) {
        describe_leaves(&diagnosis.leaves, &command, out)?;
    }
    for (code, heading) in HEADINGS {
        let mut symptoms = diagnosis.symptoms.iter().filter(|symptom| symptom.code == code).peekable();
        let has_any = symptoms.peek().is_some();
        if has_any {
            writeln!(out, "\n{heading}")?;
        } else if can_have(code, brain) {
            writeln!(out, "\n{heading}: none")?;
        }
        for symptom in symptoms {
            write!(out, "  {}", printable(&symptom.message))?;
            if symptom.count > 0 {
                write!(out, " ({})", counted(symptom.count as usize, "time"))?;
            }
            writeln!(out)?;
            if let Some(moment) = &symptom.at {
                writeln!(out, "    {}", command(moment))?;
            }
        }
    }
    Ok(())
}

fn describe_states(
    diagnosis: &Diagnosis,
    command: impl Fn(&Moment) -> String,
    out: &mut impl Write,
) -> io::Result<()> {
    let remark = if diagnosis.states.is_empty() { ": it reports none" } else { "" };
    writeln!(out, "\nTime in each state{remark}")?;
    let width = diagnosis.states.iter().map(|state| state.state.chars().count()).max().unwrap_or(0);
    for state in &diagnosis.states {
        let first = state.at.as_ref().map_or("never entered".into(), &command);
        writeln!(out, "  {:width$} {:5.1}%  {first}", state.state, 100.0 * state.share)?;
    }
    Ok(())
}

fn describe_leaves(
    leaves: &[LeafTime],
    command: impl Fn(&Moment) -> String,
    out: &mut impl Write,
) -> io::Result<()> {
    let remark = if leaves.is_empty() { ": each leaf ended as soon as it began" } else { "" };
    writeln!(out, "\nTime in each running leaf{remark}")?;
    for leaf in leaves {
        write!(out, "  {:5.1}%  line {}: `{}`", 100.0 * leaf.share, leaf.line, printable(&leaf.text))?;
        for line in &leaf.run_from {
            write!(out, ", run from line {line}")?;
        }
        writeln!(out)?;
        if let Some(moment) = &leaf.at {
            writeln!(out, "          {}", command(moment))?;
        }
    }
    Ok(())
}

fn has_trees(brain: &Brain) -> bool {
    brain.nodes().next().is_some()
}

/// Whether it is news that a mind has none of this symptom. A bot or a Rust mind has no brain.
fn can_have(code: &str, brain: Option<&Brain>) -> bool {
    let is_all_trees = brain.is_some_and(|brain| has_trees(brain) && brain.rules().next().is_none());
    match code {
        "never-fired" => brain.is_some() && !is_all_trees,
        "never-won" => brain.is_some_and(|brain| brain.rules().any(|rule| rule.best.is_some())),
        "never-ran" | "never-succeeded" | "dithering" => brain.is_some_and(has_trees),
        "flapping" => !is_all_trees,
        // A brain cannot forfeit here.
        "forfeit" => brain.is_none(),
        _ => true,
    }
}
