//! The standings and the matches as CSV.

use std::io::{self, Write};

use super::{FinishedMatch, Table, Tournament};
use crate::files::{as_text, sheet};
use crate::match_result::MatchResult;

pub(super) fn standings(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = sheet(out)?;
    sheet.write_record([
        "rank", "name", "rating", "low", "high", "wins", "losses", "draws", "forfeits", "error",
    ])?;
    for standing in &table.standings {
        sheet.serialize((
            standing.rank,
            as_text(&standing.name),
            standing.rating,
            standing.interval,
            standing.wins,
            standing.losses,
            standing.draws,
            standing.forfeits,
            "",
        ))?;
    }
    for absentee in &table.absent {
        let cause = absentee.error.lines().next().unwrap_or_default();
        sheet.serialize(("", as_text(&absentee.name), [""; 7], as_text(cause)))?;
    }
    sheet.flush()
}

pub(super) fn matches(tournament: &Tournament, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = sheet(out)?;
    let sides = [tournament.game.info.sides[0].name, tournament.game.info.sides[1].name];
    sheet.serialize((
        "match",
        sides,
        "level",
        "seed",
        sides.map(|side| format!("{side}_score")),
        "winner",
        "ticks",
        "forfeit",
    ))?;
    for finished in tournament.pairs().flat_map(|pair| tournament.results(pair)) {
        let FinishedMatch { fixture, number, result } = finished.map_err(io::Error::other)?;
        let names = fixture.entries.map(|entry| as_text(&tournament.entrants[entry].name));
        let level = as_text(tournament.level_name(fixture));
        let seed = tournament.key(fixture).seed;
        let scores = result.scores.map(|score| score.to_string());
        let winner = result.winner.map(|side| &names[side]);
        sheet.serialize((number, &names, level, seed, scores, winner, result.ticks, faults(&result)))?;
    }
    sheet.flush()
}

fn faults(result: &MatchResult) -> String {
    let faults: Vec<_> =
        result.forfeits.iter().map(|forfeit| format!("{}: {}", forfeit.side, forfeit.reason)).collect();
    faults.join("; ")
}
