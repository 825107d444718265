//! One page of HTML that needs no other file, and runs no script.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::table::Record;
use super::{FinishedMatch, Standing, Table, Tournament};

const STYLE: &str = include_str!("report.css");

pub(super) fn write(tournament: &Tournament, table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let title = format!("{} tournament", escape(tournament.game.info.title));
    let played = tournament.conditions.iter().take(tournament.series.rounds() as usize);
    let levels = played.filter_map(|stored| Some(escape(stored.conditions.level.as_ref()?.name())));
    write!(
        out,
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\
         <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\
         <title>{title}</title><style>{STYLE}</style><h1>{title}</h1>\
         <p>{} entries played {} matches, each seed from both sides, on {}.",
        table.standings.len(),
        table.matches,
        levels.collect::<Vec<_>>().join(", ")
    )?;
    if table.repeats > 0 {
        write!(
            out,
            " {} of them went just as an earlier one did, and the ratings leave those out.",
            table.repeats
        )?;
    }
    standings(table, out)?;
    heat_map(table, out)?;
    faults(table, out)?;
    matches(tournament, table, out)
}

fn standings(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let ends = || table.standings.iter().flat_map(|standing| standing.interval);
    let (lowest, highest) = (ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max));
    write!(
        out,
        "<h2>Standings</h2><div><table id=standings><tr><th>#<th class=name>Entry<th>Rating<th colspan=2>95% interval"
    )?;
    write!(out, "<th>Won<th>Lost<th>Drawn<th>Forfeited")?;
    for Standing { rank, name, rating, interval: [low, high], wins, losses, draws, forfeits, .. } in
        &table.standings
    {
        let [left, width] = [low - lowest, high - low].map(|span| 100.0 * span / (highest - lowest).max(1.0));
        write!(
            out,
            "<tr><td>{rank}<th class=name>{}<td><b>{rating:.0}</b><td>{low:.0} to {high:.0}",
            escape(name)
        )?;
        write!(out, "<td class=scale><i style='margin-left:{left:.1}%;width:{width:.1}%'></i>")?;
        writeln!(out, "<td>{wins}<td>{losses}<td>{draws}<td>{forfeits}")?;
    }
    write!(out, "</table></div><p>A lead of 200 points means about three wins in four.")?;
    writeln!(out, " Where two intervals overlap by much, the order of those entries may be luck.")
}

fn heat_map(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    write!(
        out,
        "<h2>Head to head</h2><p>The percentage that each row scored against each column. Click one for its matches."
    )?;
    write!(out, "<div><table id=heat><tr><td>")?;
    (1..=table.standings.len()).try_for_each(|rank| write!(out, "<th>{rank}"))?;
    for (rank, own) in (1..).zip(&table.standings) {
        write!(out, "\n<tr><th class=name>{rank}. {}", escape(&own.name))?;
        for other in &table.standings {
            let Record { wins, losses, draws } = table.records[own.entry][other.entry];
            let Some(percent) = (100 * wins + 50 * draws).checked_div(wins + draws + losses) else {
                write!(out, "<td>")?;
                continue;
            };
            let (hue, light) = (if percent < 50 { 25 } else { 215 }, 97 - percent.abs_diff(50) * 2 / 3);
            let anchor = anchor([own.entry, other.entry]);
            write!(out, "<td style='background:hsl({hue} 85% {light}%)'>")?;
            write!(out, "<a href=#{anchor} title='{wins} won, {losses} lost, {draws} drawn'>{percent}</a>")?;
        }
    }
    writeln!(out, "</table></div>")
}

fn faults(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let faulty = || table.standings.iter().filter(|standing| standing.forfeits > 0);
    write!(
        out,
        "<h2>Faults</h2>{}",
        if table.absent.is_empty() && faulty().next().is_none() { "<p>None." } else { "" }
    )?;
    for absentee in &table.absent {
        writeln!(
            out,
            "<h3>{} does not load</h3><pre>{}</pre>",
            escape(&absentee.name),
            escape(&absentee.error)
        )?;
    }
    for standing in faulty() {
        let played = standing.wins + standing.losses + standing.draws;
        write!(
            out,
            "<h3>{} forfeited {} of {played} matches</h3>",
            escape(&standing.name),
            standing.forfeits
        )?;
        for (number, fault) in &standing.faults {
            write!(out, "<p>In match {number}, {}.", escape(&fault.reason))?;
            if !fault.output.is_empty() {
                writeln!(out, "<pre>{}</pre>", escape(fault.output.join("\n")))?;
            }
        }
    }
    Ok(())
}

fn matches(tournament: &Tournament, table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let folder = tournament.out.to_string_lossy();
    let folder = escape(shlex::try_quote(&folder).unwrap_or_default());
    write!(out, "<h2>Matches</h2><p>To watch one, with the inspector, give its number: ")?;
    write!(out, "<code>hivestate replay {folder} --match 1</code>")?;
    for pair @ [one, other] in tournament.pairs() {
        let names = pair.map(|entry| escape(&tournament.entrants[entry].name));
        let Record { wins, losses, draws } = table.records[one][other];
        write!(
            out,
            "\n<details><summary>{} against {}: {wins} won, {losses} lost, {draws} drawn</summary>",
            names[0], names[1]
        )?;
        write!(
            out,
            "<div id={}><table><tr><th>Match<th>Level<th>Seed<th>Side<th>Score<th>Result",
            anchor(pair)
        )?;
        for result in tournament.results(pair) {
            let FinishedMatch { fixture, number, result } = result.map_err(io::Error::other)?;
            let (side, level) =
                (usize::from(fixture.entries[1] == one), escape(tournament.level_name(fixture)));
            let (seed, side_name) = (tournament.key(fixture).seed, tournament.game.info.sides[side].name);
            write!(
                out,
                "<tr><td>{number}<td>{level}<td>{seed}<td>{side_name}<td>{} : {}",
                result.scores[side],
                result.scores[1 - side]
            )?;
            let how = if result.forfeits.is_empty() { "" } else { " by forfeit" };
            write!(out, "<td>{}{how}", ["lost", "drawn", "won"][result.outcome_for(side).points()])?;
        }
        write!(out, "</table></div></details>")?;
    }
    Ok(())
}

fn anchor([one, other]: [usize; 2]) -> String {
    format!("p{}-{}", one.min(other), one.max(other))
}
