//! `hivestate tournament`: ranks the minds in a folder.

use std::io::{self, Write};

use hivestate_arena::{Class, MeanScore, Scoring, Standing, Table, Tournament, TournamentOptions};
use hivestate_sim::InputError;
use serde_json::json;

use super::contest::{Contest, describe_forfeits_against};
use crate::cli::TournamentArguments;
use crate::failure::{Failure, remark};
use crate::program::Program;
use crate::words::counted;
use crate::{interrupt, progress};

pub fn tournament(program: Program, arguments: &TournamentArguments) -> Result<(), Failure> {
    // The latest results reach the database file only when the tournament is closed.
    let table = interrupt::wait_for(|| {
        let table = play(program, arguments);
        if table.is_err() && interrupt::has_come() {
            remark("Stopped. The same command resumes.");
        }
        table
    })?;
    remark(format!("The report is {}.", arguments.out.join("report.html").display()));
    let out = &mut io::stdout().lock();
    if arguments.json {
        return Ok(writeln!(out, "{}", json!(table))?);
    }
    Ok(describe(&table, out)?)
}

fn play(program: Program, arguments: &TournamentArguments) -> Result<Table, InputError> {
    arguments.options.limit_threads()?;
    // A class that cannot be read has no votes here, and the tournament then says why.
    let mut votes = Vec::new();
    if arguments.contest.game.is_none() {
        votes = Class::games_named(&arguments.folder).unwrap_or_default();
    }
    let Contest { game, mut series, options, guesses } = Contest::set_up(
        program,
        &arguments.contest,
        &arguments.options,
        &arguments.enter,
        &votes,
        arguments.matches,
    )?;
    for name in &arguments.enter {
        series.extra_entries.push(options.mind(game, name)?);
    }
    let mut reading = TournamentOptions::default();
    reading.roster = arguments.roster.clone();
    reading.has_aliases = arguments.aliases;
    let mut tournament = Tournament::open_with(
        game,
        &arguments.folder,
        &arguments.out,
        series,
        &reading,
        &interrupt::has_come,
    )
    // A wrong guess may be why too few entries load.
    .map_err(|error| guesses.iter().fold(error, InputError::note))?;
    tournament.set_program_name(program.name);
    if arguments.retry_forfeits {
        tournament.forget_forfeits()?;
    }
    let missing = tournament.missing()?;
    remark(format!("{} to play.", counted(missing as usize, "match")));
    for guess in guesses {
        remark(guess);
    }
    pass_on_remarks(tournament.remarks(), arguments);
    let bar = progress::of_matches(missing);
    tournament.play_unless(&mut || bar.inc(1), &interrupt::has_come)?;
    bar.finish_and_clear();
    tournament.finish()
}

/// The remarks on a class have names in them.
fn pass_on_remarks(remarks: &[String], arguments: &TournamentArguments) {
    if !arguments.aliases {
        for line in remarks {
            remark(line);
        }
        return;
    }
    let key = arguments.out.join("aliases.csv");
    remark(format!(
        "The key to the aliases is {}. Keep it to yourself, and the database too.",
        key.display()
    ));
    if !remarks.is_empty() {
        remark(format!("It ends with {} on the submissions.", counted(remarks.len(), "remark")));
    }
}

fn describe(table: &Table, out: &mut impl Write) -> io::Result<()> {
    let longest_name = table.standings.iter().map(|standing| label(standing).chars().count()).max();
    let width = longest_name.unwrap_or(0).max("entry".len());
    match &table.scoring {
        Some(scoring) => describe_scores(table, scoring, width, out)?,
        None => describe_ratings(table, width, out)?,
    }
    let choices: Vec<_> = table
        .authorships()
        .filter_map(|(name, authorship)| Some((name, authorship.choice.as_ref()?)))
        .collect();
    if !choices.is_empty() {
        writeln!(out)?;
    }
    for (name, choice) in choices {
        writeln!(out, "{name}: {choice}")?;
    }
    for absentee in &table.absent {
        writeln!(out, "\n{} does not load: {}", absentee.name, absentee.error)?;
    }
    Ok(())
}

/// `width` is that of the column of names.
fn describe_ratings(table: &Table, width: usize, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "   #  {:width$}  rating  95% interval    won   lost  drawn  forfeited", "entry")?;
    for standing in &table.standings {
        let Standing { rank, rating, interval: [low, high], .. } = standing;
        let name = label(standing);
        writeln!(
            out,
            "{rank:4}  {name:width$}  {rating:6.0}  {low:4.0} to {high:4.0}  {}",
            counts(standing)
        )?;
    }
    if table.repeats > 0 {
        let repeats = counted(table.repeats as usize, "match");
        writeln!(out, "\nThe ratings leave out {repeats} that went just as an earlier one did.")?;
    }
    Ok(())
}

fn describe_scores(table: &Table, scoring: &Scoring, width: usize, out: &mut impl Write) -> io::Result<()> {
    const HEADING: &str = "95% interval of the lead";
    let interval = |mean: MeanScore| match mean.lead_interval {
        Some([low, high]) => format!("{low:+.2} to {high:+.2}"),
        None if mean.lead.is_some() => "too few seeds".into(),
        None => "none".into(),
    };
    let means = table.standings.iter().filter_map(|standing| standing.by_score);
    let span = means.map(|mean| interval(mean).len()).fold(HEADING.len(), usize::max);
    writeln!(out, "The entries play the same seeds of {}, and are judged by {scoring}.\n", table.game)?;
    writeln!(
        out,
        "   #  {:width$}  mean score      lead  {HEADING:>span$}    won   lost  drawn  forfeited",
        "entry"
    )?;
    for standing in &table.standings {
        let rank = standing.rank;
        let name = label(standing);
        let mean = standing.by_score.unwrap_or_default();
        let score = mean.score.map_or("none".into(), |score| format!("{score:.2}"));
        let lead = mean.lead.map_or("none".into(), |lead| format!("{lead:+.2}"));
        writeln!(
            out,
            "{rank:4}  {name:width$}  {score:>10}  {lead:>8}  {:>span$}  {}",
            interval(mean),
            counts(standing)
        )?;
    }
    writeln!(out, "\nThe lead is an entry's mean score less the mean of all entries.")?;
    writeln!(out, "On each seed, an entry wins against every entry with a lower score.")?;
    if table.standings.iter().any(|standing| standing.forfeits > 0) {
        writeln!(out, "A forfeit loses, and counts as 1 less than the lowest score in the tournament.")?;
        writeln!(out, "An entry that forfeits every match has no score.")?;
    }
    if table.repeats > 0 {
        let repeats = counted(table.repeats as usize, "match");
        writeln!(out, "The means leave out {repeats} that went just as on an earlier seed.")?;
    }
    describe_forfeits_against(scoring, out)
}

fn label(standing: &Standing) -> String {
    match standing.student_unless_named() {
        Some(student) => format!("{} ({student})", standing.name),
        None => standing.name.clone(),
    }
}

fn counts(Standing { wins, losses, draws, forfeits, .. }: &Standing) -> String {
    format!("{wins:5}  {losses:5}  {draws:5}  {forfeits:9}")
}
