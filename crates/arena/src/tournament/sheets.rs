//! The standings and the matches as CSV.

use std::io::{self, Write};

use super::{FinishedMatch, Table, Tournament};
use crate::files::Sheet;
use crate::match_result::MatchResult;

/// Where the entries do not meet, the third column is the mean score, and its heading names the side.
pub(super) fn standings(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out)?;
    let measure = match &table.scoring {
        Some(scoring) => format!("mean_{}_score", scoring.side),
        None => "rating".into(),
    };
    sheet
        .add_row(["rank", "name", &measure, "low", "high", "wins", "losses", "draws", "forfeits", "error"])?;
    for standing in &table.standings {
        let interval = standing.score_interval.unwrap_or(standing.interval);
        sheet.add_row((
            standing.rank,
            Sheet::text(&standing.name),
            standing.score.unwrap_or(standing.rating),
            interval.map(|end| if end.is_finite() { Some(end) } else { None }),
            standing.wins,
            standing.losses,
            standing.draws,
            standing.forfeits,
            "",
        ))?;
    }
    for absentee in &table.absent {
        let cause = absentee.error.lines().next().unwrap_or_default();
        sheet.add_row(("", Sheet::text(&absentee.name), [""; 7], Sheet::text(cause)))?;
    }
    sheet.finish()
}

pub(super) fn matches(tournament: &Tournament, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out)?;
    match tournament.series.side {
        Some(side) => add_matches_by_score(tournament, side, &mut sheet)?,
        None => add_meetings(tournament, &mut sheet)?,
    }
    sheet.finish()
}

fn add_meetings(tournament: &Tournament, sheet: &mut Sheet) -> io::Result<()> {
    let sides = [tournament.game.info.sides[0].name, tournament.game.info.sides[1].name];
    let score_headings = sides.map(|side| format!("{side}_score"));
    sheet.add_row(("match", sides, "level", "seed", score_headings, "winner", "ticks", "forfeit"))?;
    for finished in tournament.pairs().flat_map(|pair| tournament.results(pair)) {
        let FinishedMatch { fixture, number, result } = finished.map_err(io::Error::other)?;
        let names = fixture.entries.map(|entry| Sheet::text(&tournament.entrants[entry].name));
        let level = Sheet::text(tournament.level_name(fixture));
        let seed = tournament.key(fixture).seed;
        let scores = result.scores.map(|score| score.to_string());
        let winner = result.winner.map(|side| &names[side]);
        sheet.add_row((number, &names, level, seed, scores, winner, result.ticks, faults(&result)))?;
    }
    Ok(())
}

fn add_matches_by_score(tournament: &Tournament, side: usize, sheet: &mut Sheet) -> io::Result<()> {
    let sides: Vec<_> = tournament.game.info.sides.iter().map(|side| side.name).collect();
    sheet.add_row((
        "match",
        &sides,
        "level",
        "seed",
        format!("{}_score", sides[side]),
        "ticks",
        "forfeit",
    ))?;
    let mut names: Vec<_> =
        tournament.series.setup.brains.iter().map(|mind| Sheet::text(mind.name())).collect();
    for finished in tournament.pairs().flat_map(|pair| tournament.results(pair)) {
        let FinishedMatch { fixture, number, result } = finished.map_err(io::Error::other)?;
        names[side] = Sheet::text(&tournament.entrants[fixture.entries[0]].name);
        let level = Sheet::text(tournament.level_name(fixture));
        let seed = tournament.key(fixture).seed;
        let score = result.scores[0].to_string();
        sheet.add_row((number, &names, level, seed, score, result.ticks, faults(&result)))?;
    }
    Ok(())
}

fn faults(result: &MatchResult) -> String {
    let faults: Vec<_> =
        result.forfeits.iter().map(|forfeit| format!("{}: {}", forfeit.side, forfeit.reason)).collect();
    faults.join("; ")
}
