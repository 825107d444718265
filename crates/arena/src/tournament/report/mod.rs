//! One page of HTML that needs no other file, and runs no script.

mod faults;
mod matches;

use std::io::{self, Write};

use hivestate_sim::Ticks;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Standing, Table, Tournament};
use crate::Scoring;
use matches::{heat_map, matches_of_entry, matches_of_pair};

const STYLE: &str = include_str!("report.css");
/// Past either of these the report is a short one, which grows only with the entries.
const MOST_ENTRIES_IN_FULL: usize = 50;
const MOST_MATCHES_IN_FULL: u64 = 20_000;

pub(super) fn write(tournament: &Tournament, table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let is_short = table.standings.len() > MOST_ENTRIES_IN_FULL || table.matches > MOST_MATCHES_IN_FULL;
    out.write_all(overview(tournament, table, is_short).into_string().as_bytes())?;
    if is_short {
        return Ok(());
    }
    // The lists of matches are written one at a time, since all of them together may not fit in memory.
    for pair in tournament.pairs() {
        let list = match table.scoring {
            Some(_) => matches_of_entry(tournament, table, pair),
            None => matches_of_pair(tournament, table, pair),
        };
        write!(out, "\n{}", list.map_err(io::Error::other)?.into_string())?;
    }
    Ok(())
}

/// It leaves the element `html` open and has no `head` or `body`, as HTML allows, so that the lists of matches can follow it.
fn overview(tournament: &Tournament, table: &Table, is_short: bool) -> Markup {
    let title = format!("{} tournament", tournament.game.info.title);
    let folder = tournament.out.to_string_lossy();
    let folder = crate::command_line::quote(&folder).unwrap_or_default();
    html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en\">"))
        meta charset="utf-8";
        meta name="viewport" content="width=device-width";
        meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
        title { (title) }
        style { (PreEscaped(STYLE)) }
        h1 { (title) }
        (introduction(tournament, table))
        @if let Some(scoring) = &table.scoring { (conditions(tournament, table, scoring)) }
        (standings(table))
        (heat_map(table, is_short))
        (faults::faults(tournament, table, is_short))
        (faults::choices(table))
        h2 { "Matches" }
        p {
            @if is_short { "There are too many to list here. They are all in " code { "matches.csv" } ". " }
            "To watch one, with the inspector, give its number: "
            code { (tournament.program_name) " replay " (folder) " --match 1" }
        }
    }
}

fn introduction(tournament: &Tournament, table: &Table) -> Markup {
    let conditions_played = tournament.conditions.iter().take(tournament.rounds() as usize);
    let levels: Vec<_> =
        conditions_played.filter_map(|stored| Some(stored.conditions.level.as_ref()?.name())).collect();
    html! {
        p {
            (table.standings.len()) " entries played " (table.matches) " matches, "
            @if table.scoring.is_some() { "each on the same seeds" } @else { "each seed from both sides" }
            @if !levels.is_empty() { ", on " (levels.join(", ")) }
            "."
            @if let Some(scoring) = &table.scoring { " They do not meet, and are judged by " (with_code(&scoring.to_string())) "." }
            @if table.repeats > 0 {
                " " (table.repeats) " of "
                @if table.scoring.is_some() {
                    "the matches went just as on an earlier seed, and the means leave those out."
                } @else {
                    "them went just as an earlier one did, and the ratings leave those out."
                }
            }
        }
    }
}

/// What every match of a tournament by score was played under.
fn conditions(tournament: &Tournament, table: &Table, scoring: &Scoring) -> Markup {
    let setup = &tournament.series.setup;
    let files: Vec<_> = setup.preset.iter().chain(&setup.config).collect();
    // A game that has no end of its own is meant to run to its usual limit.
    let is_the_usual_limit = setup.limit == tournament.game.info.default_seconds.map(Ticks::from_seconds);
    html! {
        ul #conditions {
            li { "Game: " code { (table.game) } }
            li { "Side: " code { (scoring.side) } }
            @if !scoring.against.is_empty() { li { "Against: " (scoring.against.join(", ")) } }
            li {
                "Time limit: "
                @if let Some(limit) = setup.limit { (limit.seconds()) " s" } @else { "none but the game's own" }
                @if !is_the_usual_limit && table.stopped_by_limit > 0 {
                    ", which cut short " (table.stopped_by_limit) " of " (table.matches) " matches"
                }
            }
            li {
                "Settings: the game's defaults"
                @for file in &files { ", then " (file.name()) }
                @if !setup.settings.is_empty() { ", with " code { (setup.settings.join(", ")) } }
                @for file in &files { pre { (file.text()) } }
            }
        }
    }
}

/// A message for the terminal, with what stands between backticks set as code.
fn with_code(message: &str) -> Markup {
    html! {
        @for (index, part) in message.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

fn score_in_words(score: Option<f64>) -> String {
    score.map_or("none".into(), |score| format!("{score:.2}"))
}

fn standings(table: &Table) -> Markup {
    let is_by_score = table.scoring.is_some();
    let decimals = if is_by_score { 2 } else { 0 };
    let interval = |standing: &Standing| match standing.by_score {
        Some(mean) => mean.lead_interval,
        None => Some(standing.interval),
    };
    let ends = || table.standings.iter().filter_map(interval).flatten();
    let lowest = ends().fold(f64::MAX, f64::min);
    let highest = ends().fold(f64::MIN, f64::max);
    let least_span = if is_by_score { 0.01 } else { 1.0 };
    let percent = |span: f64| 100.0 * span / (highest - lowest).max(least_span);
    html! {
        h2 { "Standings" }
        div { table #standings {
            tr {
                th { "#" }
                th.name { "Entry" }
                @if is_by_score {
                    th { "Mean score" }
                    th { "Lead" }
                    th colspan="2" { "95% interval of the lead" }
                } @else {
                    th { "Rating" }
                    th colspan="2" { "95% interval" }
                }
                th { "Won" } th { "Lost" } th { "Drawn" } th { "Forfeited" }
            }
            @for standing in &table.standings {
                tr {
                    td { (standing.rank) }
                    th.name {
                        (standing.name)
                        @if let Some(student) = standing.student_unless_named() { " (" (student) ")" }
                    }
                    @if let Some(mean) = standing.by_score {
                        td { b { (score_in_words(mean.score)) } }
                        td { (mean.lead.map_or("none".into(), |lead| format!("{lead:+.2}"))) }
                    } @else {
                        td { b { (format!("{:.0}", standing.rating)) } }
                    }
                    @if let Some([low, high]) = interval(standing) {
                        td { (format!("{low:.decimals$} to {high:.decimals$}")) }
                        td.scale {
                            @let left = percent(low - lowest);
                            @let width = percent(high - low);
                            i style=(format!("margin-left:{left:.1}%;width:{width:.1}%")) {}
                        }
                    } @else if standing.by_score.is_some_and(|mean| mean.lead.is_some()) {
                        td colspan="2" { "too few seeds" }
                    } @else {
                        td colspan="2" { "none" }
                    }
                    td { (standing.wins) } td { (standing.losses) } td { (standing.draws) } td { (standing.forfeits) }
                }
            }
        } }
        p {
            @if is_by_score {
                "On each seed, an entry wins against every entry with a lower score. "
                "A forfeit loses, and counts as 1 less than the lowest score in the tournament. "
                "An entry that forfeited every match has no score. "
                "The lead is an entry's mean score less the mean of all entries, "
                "which leaves out the luck of the seeds."
            } @else {
                "A lead of 200 points means about three wins in four."
            }
            " Where two intervals overlap by much, the order of those entries may be luck."
        }
    }
}
