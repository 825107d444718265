//! `hivestate diagnose`: what many matches show to be wrong with a mind.

use std::io::{self, Write};
use std::path::Path;

use hivestate_arena::{Diagnosis, Moment};
use hivestate_sim::{GameEntry, InputError};
use serde_json::json;

use crate::cli::DiagnoseArguments;
use crate::failure::Failure;
use crate::program::Program;
use crate::words::counted;
use crate::{brain_file, progress};

const HEADINGS: [(&str, &str); 4] = [
    ("never-fired", "Rules that never fired"),
    ("flapping", "Flapping"),
    ("stuck", "Stuck agents"),
    ("refused", "Refused commands"),
];

pub fn diagnose(program: Program, arguments: &DiagnoseArguments) -> Result<(), Failure> {
    let game = program.game(&arguments.game)?;
    let side = side(game, arguments.side.as_deref(), &arguments.mind)?;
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
        options.command(program, game, *seed, &["--at", &tick.0.to_string(), "--watch", agent])
    };
    let out = &mut io::stdout().lock();
    if arguments.json {
        let mut report = json!(diagnosis);
        for (index, state) in diagnosis.states.iter().enumerate() {
            report["states"][index]["command"] = json!(state.at.as_ref().map(command));
        }
        for (index, symptom) in diagnosis.symptoms.iter().enumerate() {
            report["symptoms"][index]["command"] = json!(symptom.at.as_ref().map(command));
        }
        return Ok(writeln!(out, "{report}")?);
    }
    let matches = counted(diagnosis.matches as usize, "match");
    writeln!(out, "{} as {}, over {matches}", arguments.mind.display(), game.info.sides[side].name)?;
    Ok(describe(&diagnosis, command, out)?)
}

/// The one that is named, or else the one that a built-in mind is meant for, or else the first.
fn side(game: &GameEntry, name: Option<&str>, mind: &Path) -> Result<usize, InputError> {
    let mut sides = game.info.sides.iter();
    match name {
        Some(name) => sides
            .position(|side| side.name == name || side.option == name)
            .ok_or_else(|| InputError::unknown("side", name, game.info.sides.iter().map(|side| side.name))),
        None => Ok(sides.position(|side| side.minds.iter().any(|name| mind == Path::new(name))).unwrap_or(0)),
    }
}

fn describe(
    diagnosis: &Diagnosis,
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
    writeln!(out, "\nTime in each state")?;
    let width = diagnosis.states.iter().map(|state| state.state.chars().count()).max().unwrap_or(0);
    for state in &diagnosis.states {
        let first = state.at.as_ref().map_or("never entered".into(), &command);
        writeln!(out, "  {:width$} {:5.1}%  {first}", state.state, 100.0 * state.share)?;
    }
    for (code, heading) in HEADINGS {
        let mut symptoms = diagnosis.symptoms.iter().filter(|symptom| symptom.code == code).peekable();
        writeln!(out, "\n{heading}{}", if symptoms.peek().is_some() { "" } else { ": none" })?;
        for symptom in symptoms {
            write!(out, "  {}", symptom.message)?;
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
