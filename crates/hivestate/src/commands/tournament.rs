//! `hivestate tournament`: a round robin of the minds in a folder.

use std::io::{self, Write};

use hivestate_arena::{Standing, Table, Tournament};
use hivestate_sim::InputError;
use serde_json::json;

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
    let game = &program.games[0];
    arguments.options.limit_threads()?;
    let mut series = arguments.options.series(game, arguments.matches)?;
    series.budget = arguments.budget.operations();
    let mut tournament =
        Tournament::open_unless(game, &arguments.folder, &arguments.out, series, &interrupt::has_come)?;
    if arguments.retry_forfeits {
        tournament.forget_forfeits()?;
    }
    let missing = tournament.missing()?;
    remark(format!("{} to play.", counted(missing as usize, "match")));
    let bar = progress::of_matches(missing);
    tournament.play_unless(&mut || bar.inc(1), &interrupt::has_come)?;
    bar.finish_and_clear();
    tournament.finish()
}

fn describe(table: &Table, out: &mut impl Write) -> io::Result<()> {
    let longest_name = table.standings.iter().map(|standing| standing.name.chars().count()).max();
    let width = longest_name.unwrap_or(0).max("entry".len());
    writeln!(out, "   #  {:width$}  rating  95% interval    won   lost  drawn  forfeited", "entry")?;
    for Standing { rank, name, rating, interval: [low, high], wins, losses, draws, forfeits, .. } in
        &table.standings
    {
        writeln!(
            out,
            "{rank:4}  {name:width$}  {rating:6.0}  {low:4.0} to {high:4.0}  {wins:5}  {losses:5}  {draws:5}  {forfeits:9}"
        )?;
    }
    if table.repeats > 0 {
        writeln!(
            out,
            "\nThe ratings leave out {} that went just as an earlier one did.",
            counted(table.repeats as usize, "match")
        )?;
    }
    for absentee in &table.absent {
        writeln!(out, "\n{} does not load: {}", absentee.name, absentee.error)?;
    }
    Ok(())
}
