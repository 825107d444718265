//! The standings and the matches as CSV.

use std::io::{self, Write};

use super::{Table, Tournament};
use crate::files::{as_text, sheet};

pub(super) fn standings(_: &Tournament, table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = sheet(out)?;
    sheet.write_record([
        "rank", "name", "rating", "low", "high", "wins", "losses", "draws", "forfeits", "error",
    ])?;
    for it in &table.standings {
        sheet.serialize((
            it.rank,
            as_text(&it.name),
            it.rating,
            it.interval,
            it.wins,
            it.losses,
            it.draws,
            it.forfeits,
            "",
        ))?;
    }
    for absentee in &table.absent {
        let cause = absentee.error.lines().next().unwrap_or_default();
        sheet.serialize(("", as_text(&absentee.name), [""; 7], as_text(cause)))?;
    }
    sheet.flush()
}

pub(super) fn matches(tournament: &Tournament, _: &Table, out: &mut dyn Write) -> io::Result<()> {
    let (mut sheet, sides) = (sheet(out)?, [0, 1].map(|side| tournament.game.info.sides[side].name));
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
    for result in tournament.pairs().flat_map(|pair| tournament.results(pair)) {
        let (fixture, number, duel) = result.map_err(io::Error::other)?;
        let names = fixture.entries.map(|entry| as_text(&tournament.entrants[entry].name));
        let faults: Vec<_> = duel.forfeits.iter().map(|it| format!("{}: {}", it.side, it.reason)).collect();
        let (level, winner) = (as_text(tournament.level_name(fixture)), duel.winner.map(|side| &names[side]));
        let (seed, scores) = (tournament.key(fixture).seed, duel.scores.map(|score| score.to_string()));
        sheet.serialize((number, &names, level, seed, scores, winner, duel.ticks, faults.join("; ")))?;
    }
    sheet.flush()
}
