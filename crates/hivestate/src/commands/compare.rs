//! `hivestate compare`: is one mind better than another?

use std::io::{self, Write};

use hivestate_arena::{Comparison, Loss, Verdict};
use hivestate_sim::Ticks;
use serde_json::json;

use crate::cli::CompareArguments;
use crate::failure::Failure;
use crate::program::Program;
use crate::words::{clock, counted, forfeit_in_words};
use crate::{brain_file, progress};

pub fn compare(program: Program, arguments: &CompareArguments) -> Result<(), Failure> {
    let (game, options) = (program.game_or_first(None)?, &arguments.options);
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
        for (side, mind) in [(loss.side, &arguments.a), (1 - loss.side, &arguments.b)] {
            options.minds.give(&game.info.sides[side], mind)?;
        }
        Ok(options.command(program, game, loss.seed, arguments.budget.spelled()))
    };
    let commands: Vec<_> = comparison.worst_losses.iter().map(command).collect::<Result<_, Failure>>()?;
    let out = &mut io::stdout().lock();
    if !arguments.json {
        return Ok(describe(&comparison, minds.each_ref().map(|mind| mind.name()), &commands, out)?);
    }
    let mut report = json!(comparison);
    commands
        .iter()
        .enumerate()
        .for_each(|(index, command)| report["worst_losses"][index]["command"] = json!(command));
    Ok(writeln!(out, "{report}")?)
}

fn describe(
    it: &Comparison,
    names @ [a, b]: [&str; 2],
    commands: &[String],
    out: &mut impl Write,
) -> io::Result<()> {
    let (Comparison { wins, losses, draws, difference, repeats, .. }, matches) =
        (it, it.wins + it.losses + it.draws);
    writeln!(
        out,
        "{a} against {b}, over {}: {wins} won, {losses} lost, {draws} drawn",
        counted(matches as usize, "match")
    )?;
    let [low, high] = it.interval.map(|end| format!("{end:+.0}").replace("inf", "infinity"));
    writeln!(out, "difference in rating: {difference:+.0}, with a 95% interval from {low} to {high}")?;
    match it.verdict {
        Verdict::Better => writeln!(out, "verdict: better. {a} is the stronger."),
        Verdict::Worse => writeln!(out, "verdict: worse. {b} is the stronger."),
        _ => writeln!(out, "verdict: inconclusive. These matches do not tell the two apart."),
    }?;
    if *repeats > 0 {
        writeln!(
            out,
            "{repeats} matches went just as earlier ones did, and are no new evidence. --level random varies them."
        )?;
    }
    for ((name, count), fault) in names.iter().zip(it.forfeits).zip(&it.faults) {
        if let Some(fault) = fault {
            writeln!(
                out,
                "\n{name} forfeited {}. In the first, {}",
                counted(count as usize, "match"),
                forfeit_in_words(fault)
            )?;
        }
    }
    if !commands.is_empty() {
        writeln!(out, "\nWorst losses of {a}")?;
    }
    it.worst_losses.iter().zip(commands).try_for_each(|(loss, command)| {
        let score = if loss.is_forfeit {
            "forfeit".into()
        } else {
            format!("{} : {}", loss.scores[0], loss.scores[1])
        };
        writeln!(out, "  {score} at {}  {command}", clock(Ticks(loss.ticks)))
    })
}
