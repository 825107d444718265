//! A climb as people read it.

use std::io::{self, Write};

use hivestate_arena::{Climb, Comparison, Rung, Verdict};
use hivestate_sim::{GameEntry, Source};

use super::advice::Commands;
use super::choosing::rules_in_words;
use crate::commands::contest::{describe_forfeits, describe_forfeits_against};
use crate::failure::Failure;
use crate::words::{counted, listed};

const LOSSES_SHOWN: usize = 3;

/// Says what is about to be played.
pub fn introduce(game: &GameEntry, mind: &str, climb: &Climb, out: &mut impl Write) -> io::Result<()> {
    let series = climb.series();
    let rules = rules_in_words(series.setup.preset_name());
    write!(out, "{mind} climbs the ladder of {} under {rules}", game.info.name)?;
    if !series.levels.is_empty() {
        let levels: Vec<_> = series.levels.iter().map(Source::name).collect();
        write!(out, ", on {}", listed(&levels))?;
    }
    if let Some(limit) = series.setup.limit {
        write!(out, ", for at most {} a match", limit.clock())?;
    }
    writeln!(out, ".")?;
    if let Some(scores) = &climb.rungs()[0].comparison.by_score {
        writeln!(out, "It plays the same seeds as each rung, and is judged by {}.", scores.scoring)?;
    }
    writeln!(out)
}

/// One row for each rung.
pub struct Table {
    name_width: usize,
    is_by_score: bool,
}

impl Table {
    pub fn of(climb: &Climb) -> Self {
        let widths = climb.rungs().iter().map(|rung| rung.name.chars().count());
        Self { name_width: widths.fold("rung".len(), usize::max), is_by_score: climb.series().side.is_some() }
    }

    pub fn write_headings(&self, out: &mut impl Write) -> io::Result<()> {
        let figures = if self.is_by_score {
            score_cells("mean score", "the rung's", "95% interval of the lead")
        } else {
            share_cells("points", "95% interval")
        };
        writeln!(
            out,
            "   #  {:width$}    won   lost  drawn  {figures}  verdict",
            "rung",
            width = self.name_width
        )
    }

    pub fn write_row(&self, number: usize, rung: &Rung, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{number:4}  {:width$}  ", rung.name, width = self.name_width)?;
        if !rung.is_played {
            return writeln!(out, "not played");
        }
        let Comparison { wins, losses, draws, .. } = rung.comparison;
        let figures = if self.is_by_score { scores(&rung.comparison) } else { share(rung) };
        writeln!(out, "{wins:5}  {losses:5}  {draws:5}  {figures}  {}", verdict(rung))
    }
}

fn share_cells(share: &str, interval: &str) -> String {
    format!("{share:>6}  {interval:>12}")
}

fn score_cells(own: &str, rung: &str, interval: &str) -> String {
    format!("{own:>10}  {rung:>10}  {interval:>24}")
}

fn share(rung: &Rung) -> String {
    let share = rung.share.map_or("none".into(), |share| format!("{:.0}%", 100.0 * share));
    let [low, high] = rung.share_interval.map(|end| 100.0 * end);
    share_cells(&share, &format!("{low:.0}% to {high:.0}%"))
}

fn scores(comparison: &Comparison) -> String {
    let Some([own, rung]) = comparison.by_score.as_ref().and_then(|scores| scores.means) else {
        return score_cells("none", "none", "none");
    };
    let interval = match comparison.interval {
        [low, high] if low.is_finite() && high.is_finite() => format!("{low:+.2} to {high:+.2}"),
        _ => "too few seeds".into(),
    };
    score_cells(&format!("{own:.2}"), &format!("{rung:.2}"), &interval)
}

fn verdict(rung: &Rung) -> &'static str {
    match rung.comparison.verdict {
        Verdict::Better => "better",
        Verdict::Worse => "worse",
        _ if rung.is_same_mind => "the same mind",
        _ => "inconclusive",
    }
}

/// Says how far the mind got, and what to do next.
pub fn conclude(
    game: &GameEntry,
    mind: &str,
    climb: &Climb,
    commands: &Commands,
    out: &mut impl Write,
) -> Result<(), Failure> {
    describe_height(mind, climb, out)?;
    describe_faults(mind, climb, out)?;
    let next = climb.rungs().get(climb.height());
    if let Some(rung) = next
        && !rung.is_all_forfeited()
    {
        describe_obstacle(game, mind, rung, out)?;
    }
    // A mind has nothing to learn from a copy of itself.
    let mut unbeaten = climb.rungs().iter().filter(|rung| rung.is_played && !rung.is_beaten());
    let Some(rung) = unbeaten.find(|rung| !rung.is_same_mind) else {
        let mut with_losses = climb.rungs().iter().filter(|rung| rung.comparison.losses > 0);
        return match with_losses.rfind(|rung| !rung.is_same_mind) {
            Some(highest) => describe_losses(highest, commands, out),
            None => Ok(()),
        };
    };
    if !rung.is_all_forfeited() {
        describe_idea(rung, commands, out)?;
    }
    // A mind that is level with a rung may be a copy of it with small changes, and has its idea already.
    if rung.comparison.verdict == Verdict::Inconclusive
        && let Some(stronger) = unbeaten.find(|rung| rung.comparison.verdict == Verdict::Worse)
    {
        describe_idea(stronger, commands, out)?;
    }
    describe_losses(rung, commands, out)
}

fn describe_height(mind: &str, climb: &Climb, out: &mut impl Write) -> io::Result<()> {
    let (beaten, above) = climb.rungs().split_at(climb.height());
    let Some(highest) = beaten.last() else {
        writeln!(out, "\n{mind} is not shown to beat the first rung, {}.", above[0].name)?;
        return describe_higher_wins(above, out);
    };
    if above.is_empty() {
        write!(out, "\n{mind} reaches the top: it beats every rung, up to {}.", highest.name)?;
    } else {
        let total = counted(climb.rungs().len(), "rung");
        write!(out, "\n{mind} climbs {} of {total}, up to {}.", beaten.len(), highest.name)?;
    }
    writeln!(out, " Luck takes a mind too high at most one time in twenty.")?;
    describe_higher_wins(above, out)
}

fn describe_higher_wins(above: &[Rung], out: &mut impl Write) -> io::Result<()> {
    let names: Vec<_> = above.iter().filter(|rung| rung.is_beaten()).map(|rung| rung.name).collect();
    if !names.is_empty() {
        writeln!(out, "It also beats {}, but only rungs in a row count.", listed(&names))?;
    }
    Ok(())
}

/// Says why the climb ends at this rung.
fn describe_obstacle(game: &GameEntry, mind: &str, rung: &Rung, out: &mut impl Write) -> io::Result<()> {
    let name = rung.name;
    let Comparison { verdict, wins, losses, repeats, .. } = rung.comparison;
    if rung.is_same_mind {
        writeln!(out, "The next rung, {name}, is the same mind.")?;
    } else if verdict == Verdict::Worse {
        writeln!(out, "The next rung, {name}, is stronger than {mind}.")?;
    } else if wins + losses == 0 {
        writeln!(out, "It only draws with {name}, and that is not enough.")?;
    } else {
        writeln!(out, "These matches do not tell it from {name}. More --matches may.")?;
    }
    if repeats > 0 && verdict == Verdict::Inconclusive && !rung.is_same_mind {
        write!(out, "{repeats} of those matches went just as earlier ones did, and are no new evidence.")?;
        let has_random_level = game.info.levels.iter().any(|level| level.name == "random");
        writeln!(out, "{}", if has_random_level { " --level random varies them." } else { "" })?;
    }
    Ok(())
}

/// Tells of the mind's forfeits, and of those that have handed it a win.
fn describe_faults(mind: &str, climb: &Climb, out: &mut impl Write) -> io::Result<()> {
    let comparisons = || climb.rungs().iter().map(|rung| &rung.comparison);
    if let Some(first) = comparisons().find_map(|comparison| comparison.faults[0].as_ref()) {
        let count = comparisons().map(|comparison| comparison.forfeits[0]).sum();
        describe_forfeits(mind, count, first, out)?;
    }
    if climb.rungs().iter().any(|rung| !rung.is_played) {
        writeln!(out, "It forfeited every match of a rung, so the higher ones were not played.")?;
    }
    for rung in climb.rungs() {
        if let Some(first) = &rung.comparison.faults[1] {
            describe_forfeits(&format!("The rung {}", rung.name), rung.comparison.forfeits[1], first, out)?;
        }
        if let Some(scores) = &rung.comparison.by_score {
            describe_forfeits_against(&scores.scoring, out)?;
        }
    }
    Ok(())
}

fn describe_idea(rung: &Rung, commands: &Commands, out: &mut impl Write) -> io::Result<()> {
    if !rung.about.is_empty() {
        writeln!(out, "\nThe idea of {}\n  {}", rung.name, rung.about)?;
    }
    if let Some(command) = commands.read(rung) {
        writeln!(out, "  To read it: {command}")?;
    }
    Ok(())
}

fn describe_losses(rung: &Rung, commands: &Commands, out: &mut impl Write) -> Result<(), Failure> {
    let name = rung.name;
    let losses = &rung.comparison.worst_losses;
    let Some(worst) = losses.first() else {
        writeln!(
            out,
            "\nIt never lost to {name}. To watch its first match\n  {}",
            commands.watch_first_match(rung)?
        )?;
        return Ok(());
    };
    writeln!(out, "\nWorst losses to {name}")?;
    for loss in losses.iter().take(LOSSES_SHOWN) {
        let result = rung.comparison.loss_in_words(loss, name);
        writeln!(out, "  {result}  {}", commands.watch_loss(rung, loss)?)?;
    }
    if let Some(command) = commands.watch_rung(rung, worst)? {
        writeln!(out, "\nHow {name} plays the first of those\n  {command}")?;
    }
    Ok(())
}
