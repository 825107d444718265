//! `hivestate compare`: is one mind better than another?

use std::io::{self, Write};

use hivestate_arena::{Comparison, Loss, Verdict};
use hivestate_sim::{Forfeit, Ticks};
use serde_json::json;

use crate::cli::CompareArguments;
use crate::failure::Failure;
use crate::program::Program;
use crate::words::{clock, counted, forfeit_in_words};
use crate::{brain_file, progress};

pub fn compare(program: Program, arguments: &CompareArguments) -> Result<(), Failure> {
    let game = program.game_or_first(None)?;
    let options = &arguments.options;
    options.limit_threads()?;
    let mut series = options.series(game, arguments.matches)?;
    series.budget = arguments.budget.operations();
    let minds = [options.mind(game, &arguments.a)?, options.mind(game, &arguments.b)?];
    brain_file::warn_about_all(game, &minds);
    let bar = progress::of_matches(arguments.matches.next_multiple_of(2));
    let comparison = hivestate_arena::compare(game, &minds, &series, &mut || bar.inc(1))?;
    bar.finish_and_clear();

    let command = |loss: &Loss| {
        let mut options = options.clone();
        options.levels = loss.level.iter().map(Into::into).collect();
        options.minds.give(&game.info.sides[loss.side], &arguments.a)?;
        options.minds.give(&game.info.sides[1 - loss.side], &arguments.b)?;
        Ok(options.command(program, game, loss.seed, arguments.budget.spelled()))
    };
    let commands: Vec<_> = comparison.worst_losses.iter().map(command).collect::<Result<_, Failure>>()?;
    let out = &mut io::stdout().lock();
    if !arguments.json {
        return Ok(describe(&comparison, [minds[0].name(), minds[1].name()], &commands, out)?);
    }
    let mut report = json!(comparison);
    for (index, command) in commands.iter().enumerate() {
        report["worst_losses"][index]["command"] = json!(command);
    }
    Ok(writeln!(out, "{report}")?)
}

fn describe(
    comparison: &Comparison,
    names: [&str; 2],
    commands: &[String],
    out: &mut impl Write,
) -> io::Result<()> {
    let [first, second] = names;
    describe_ratings(comparison, names, out)?;
    match comparison.verdict {
        Verdict::Better => writeln!(out, "verdict: better. {first} is the stronger.")?,
        Verdict::Worse => writeln!(out, "verdict: worse. {second} is the stronger.")?,
        _ => writeln!(out, "verdict: inconclusive. These matches do not tell the two apart.")?,
    }
    if comparison.repeats > 0 {
        writeln!(
            out,
            "{} matches went just as earlier ones did, and are no new evidence. --level random varies them.",
            comparison.repeats
        )?;
    }
    for (mind, name) in names.iter().enumerate() {
        if let Some(fault) = &comparison.faults[mind] {
            describe_forfeits(name, comparison.forfeits[mind], fault, out)?;
        }
    }
    if !commands.is_empty() {
        writeln!(out, "\nWorst losses of {first}")?;
    }
    for (loss, command) in comparison.worst_losses.iter().zip(commands) {
        let [own, other] = loss.scores;
        let score = if loss.is_forfeit { "forfeit".into() } else { format!("{own} : {other}") };
        writeln!(out, "  {score} at {}  {command}", clock(Ticks(loss.ticks)))?;
    }
    Ok(())
}

fn describe_ratings(
    comparison: &Comparison,
    [first, second]: [&str; 2],
    out: &mut impl Write,
) -> io::Result<()> {
    let Comparison { wins, losses, draws, difference, .. } = comparison;
    let matches = counted((wins + losses + draws) as usize, "match");
    writeln!(out, "{first} against {second}, over {matches}: {wins} won, {losses} lost, {draws} drawn")?;
    let [low, high] = comparison.interval.map(|end| format!("{end:+.0}").replace("inf", "infinity"));
    writeln!(out, "difference in rating: {difference:+.0}, with a 95% interval from {low} to {high}")
}

fn describe_forfeits(name: &str, count: u64, first: &Forfeit, out: &mut impl Write) -> io::Result<()> {
    let matches = counted(count as usize, "match");
    writeln!(out, "\n{name} forfeited {matches}. In the first, {}", forfeit_in_words(first))
}
