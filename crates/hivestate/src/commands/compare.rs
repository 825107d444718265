//! `hivestate compare`: is one mind better than another?

use std::io::{self, Write};

use hivestate_arena::{Comparison, Loss, ScoreComparison, Verdict};
use hivestate_sim::GameEntry;
use serde_json::json;

use super::contest::{Contest, describe_forfeits, describe_forfeits_against};
use crate::cli::CompareArguments;
use crate::failure::{Failure, remark};
use crate::program::Program;
use crate::words::counted;
use crate::{brain_file, progress};

pub fn compare(program: Program, arguments: &CompareArguments) -> Result<(), Failure> {
    arguments.options.limit_threads()?;
    let names = [arguments.a.clone(), arguments.b.clone()];
    let Contest { game, series, options, guesses } =
        Contest::set_up(program, &arguments.contest, &arguments.options, &names, &[], arguments.matches)?;
    for guess in guesses {
        remark(guess);
    }
    let minds = [options.mind(game, &arguments.a)?, options.mind(game, &arguments.b)?];
    brain_file::warn_about_all(game, &minds);
    let bar = progress::of_matches(arguments.matches.next_multiple_of(2));
    let comparison = hivestate_arena::compare(game, &minds, &series, &mut || bar.inc(1))?;
    bar.finish_and_clear();

    let command = |loss: &Loss| {
        let mut options = options.clone();
        options.levels = loss.level.iter().map(Into::into).collect();
        options.minds.give(&game.info.sides[loss.side], &arguments.a)?;
        if series.side.is_none() {
            options.minds.give(&game.info.sides[1 - loss.side], &arguments.b)?;
        }
        Ok(options.command(program, game, loss.seed, arguments.contest.budget.spelled()))
    };
    let commands: Vec<_> = comparison.worst_losses.iter().map(command).collect::<Result<_, Failure>>()?;
    let out = &mut io::stdout().lock();
    if !arguments.json {
        return Ok(describe(game, &comparison, [minds[0].name(), minds[1].name()], &commands, out)?);
    }
    let mut report = json!(comparison);
    report["game"] = json!(game.info.name);
    if comparison.by_score.as_ref().is_some_and(|scores| scores.means.is_none()) {
        report["difference"] = json!(null);
    }
    for (index, command) in commands.iter().enumerate() {
        report["worst_losses"][index]["command"] = json!(command);
    }
    Ok(writeln!(out, "{report}")?)
}

fn describe(
    game: &GameEntry,
    comparison: &Comparison,
    names: [&str; 2],
    commands: &[String],
    out: &mut impl Write,
) -> io::Result<()> {
    let [first, second] = names;
    match &comparison.by_score {
        Some(scores) => describe_scores(game, comparison, scores, names, out)?,
        None => describe_ratings(comparison, names, out)?,
    }
    match comparison.verdict {
        Verdict::Better => writeln!(out, "verdict: better. {first} is the stronger.")?,
        Verdict::Worse => writeln!(out, "verdict: worse. {second} is the stronger.")?,
        _ => writeln!(out, "verdict: inconclusive. These matches do not tell the two apart.")?,
    }
    if comparison.repeats > 0 {
        write!(
            out,
            "{} matches went just as earlier ones did, and are no new evidence.",
            comparison.repeats
        )?;
        writeln!(out, "{}", if game.info.levels.is_empty() { "" } else { " --level random varies them." })?;
    }
    for (mind, name) in names.iter().enumerate() {
        if let Some(fault) = &comparison.faults[mind] {
            describe_forfeits(name, comparison.forfeits[mind], fault, out)?;
        }
    }
    if let Some(scores) = &comparison.by_score {
        describe_forfeits_against(&scores.scoring, out)?;
    }
    if !commands.is_empty() {
        writeln!(out, "\nWorst losses of {first}")?;
    }
    for (loss, command) in comparison.worst_losses.iter().zip(commands) {
        let result = comparison.loss_in_words(loss, second);
        writeln!(out, "  {result}  {command}")?;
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

fn describe_scores(
    game: &GameEntry,
    comparison: &Comparison,
    scores: &ScoreComparison,
    [first, second]: [&str; 2],
    out: &mut impl Write,
) -> io::Result<()> {
    let Comparison { wins, losses, draws, .. } = comparison;
    let seeds = counted((wins + losses + draws) as usize, "seed");
    writeln!(
        out,
        "{first} and {second} play the same seeds of {}, and are judged by {}.",
        game.info.name, scores.scoring
    )?;
    writeln!(out, "{first} against {second}, over {seeds}: {wins} won, {losses} lost, {draws} drawn")?;
    let Some([first_mean, second_mean]) = scores.means else {
        return writeln!(out, "mean score: none, since somebody forfeited on every seed");
    };
    write!(out, "mean score: {first_mean:.2} against {second_mean:.2}")?;
    if scores.seeds < wins + losses + draws {
        write!(out, ", on the {} with no forfeit or repeat", counted(scores.seeds as usize, "seed"))?;
    }
    write!(out, "\ndifference in score: {:+.2}, ", comparison.difference)?;
    match comparison.interval {
        [low, high] if low.is_finite() && high.is_finite() => {
            writeln!(out, "with a 95% interval from {low:+.2} to {high:+.2}")
        }
        _ => writeln!(out, "from too few seeds for an interval"),
    }
}
