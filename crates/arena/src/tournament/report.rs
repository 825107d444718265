//! One page of HTML that needs no other file, and runs no script.

use std::io::{self, Write};

use hivestate_sim::{Forfeit, InputError};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::table::Record;
use super::{FinishedMatch, Standing, Table, Tournament};
use crate::match_result::Outcome;

const STYLE: &str = include_str!("report.css");

pub(super) fn write(tournament: &Tournament, table: &Table, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(overview(tournament, table).into_string().as_bytes())?;
    // The lists of matches are written one at a time, since all of them together may not fit in memory.
    for pair in tournament.pairs() {
        let list = match table.scoring {
            Some(_) => matches_of_entry(tournament, pair),
            None => matches_of_pair(tournament, table, pair),
        };
        write!(out, "\n{}", list.map_err(io::Error::other)?.into_string())?;
    }
    Ok(())
}

/// It leaves the element `html` open and has no `head` or `body`, as HTML allows, so that the lists of matches can follow it.
fn overview(tournament: &Tournament, table: &Table) -> Markup {
    let title = format!("{} tournament", tournament.game.info.title);
    let folder = tournament.out.to_string_lossy();
    let folder = shlex::try_quote(&folder).unwrap_or_default();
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
        (standings(table))
        (heat_map(table))
        (faults(tournament, table))
        h2 { "Matches" }
        p {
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
            @if let Some(scoring) = &table.scoring { " They do not meet, and are judged by " (scoring) "." }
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

fn standings(table: &Table) -> Markup {
    let is_by_score = table.scoring.is_some();
    let decimals = if is_by_score { 2 } else { 0 };
    let interval = |standing: &Standing| standing.score_interval.unwrap_or(standing.interval);
    let ends = || table.standings.iter().flat_map(interval);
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
                th { @if is_by_score { "Mean score" } @else { "Rating" } }
                th colspan="2" { "95% interval" }
                th { "Won" } th { "Lost" } th { "Drawn" } th { "Forfeited" }
            }
            @for standing in &table.standings {
                @let [low, high] = interval(standing);
                tr {
                    td { (standing.rank) }
                    th.name { (standing.name) }
                    td { b { (format!("{:.decimals$}", standing.score.unwrap_or(standing.rating))) } }
                    @if low.is_finite() {
                        td { (format!("{low:.decimals$} to {high:.decimals$}")) }
                        td.scale {
                            @let left = percent(low - lowest);
                            @let width = percent(high - low);
                            i style=(format!("margin-left:{left:.1}%;width:{width:.1}%")) {}
                        }
                    } @else {
                        td colspan="2" { "too few seeds" }
                    }
                    td { (standing.wins) } td { (standing.losses) } td { (standing.draws) } td { (standing.forfeits) }
                }
            }
        } }
        p {
            @if is_by_score {
                "On each seed, an entry wins against every entry with a lower score. "
                "A forfeit loses, and counts as the lowest score on its seed. "
                "The intervals leave out the luck of the seeds, which all entries share."
            } @else {
                "A lead of 200 points means about three wins in four."
            }
            " Where two intervals overlap by much, the order of those entries may be luck."
        }
    }
}

fn heat_map(table: &Table) -> Markup {
    html! {
        h2 { "Head to head" }
        p {
            @if table.scoring.is_some() {
                "The percentage of seeds on which each row beat each column, with half for a draw."
            } @else {
                "The percentage that each row scored against each column."
            }
            " Click one for its matches."
        }
        div { table #heat {
            tr { td {} @for place in 1..=table.standings.len() { th { (place) } } }
            @for (place, own) in (1..).zip(&table.standings) {
                tr {
                    th.name { (place) ". " (own.name) }
                    @for other in &table.standings { (heat_cell(table, own.entry, other.entry)) }
                }
            }
        } }
    }
}

fn heat_cell(table: &Table, own: usize, other: usize) -> Markup {
    let record = table.records[own][other];
    let Record { wins, losses, draws } = record;
    let Some(percent) = (100 * wins + 50 * draws).checked_div(wins + draws + losses) else {
        return html! { td {} };
    };
    let hue = if percent < 50 { 25 } else { 215 };
    let lightness = 97 - percent.abs_diff(50) * 2 / 3;
    let list = if table.scoring.is_some() { [own, own] } else { [own, other] };
    html! {
        td style={ "background:hsl(" (hue) " 85% " (lightness) "%)" } {
            a href={ "#" (anchor(list)) } title=(in_words(record)) { (percent) }
        }
    }
}

fn faults(tournament: &Tournament, table: &Table) -> Markup {
    let faulty: Vec<_> = table.standings.iter().filter(|standing| standing.forfeits > 0).collect();
    let fault_against =
        table.scoring.as_ref().and_then(|scoring| Some((scoring, scoring.fault_against.as_ref()?)));
    let matches_played = |standing: &Standing| match table.scoring {
        Some(_) => table.matches / tournament.entrants.len() as u64,
        None => standing.wins + standing.losses + standing.draws,
    };
    html! {
        h2 { "Faults" }
        @if table.absent.is_empty() && faulty.is_empty() && fault_against.is_none() { p { "None." } }
        @for absentee in &table.absent {
            h3 { (absentee.name) " does not load" }
            pre { (absentee.error) }
        }
        @for standing in &faulty {
            h3 { (standing.name) " forfeited " (standing.forfeits) " of " (matches_played(standing)) " matches" }
            @for (number, forfeit) in &standing.faults { (fault(&format!("match {number}"), forfeit)) }
        }
        @if let Some((scoring, forfeit)) = fault_against {
            h3 { (scoring.against.join(" or ")) " forfeited " (scoring.forfeits_against) " of " (table.matches) " matches" }
            p { "The entry wins such a match, which counts as the highest score on its seed." }
            (fault("the first", forfeit))
        }
    }
}

fn fault(which_match: &str, forfeit: &Forfeit) -> Markup {
    html! {
        p { "In " (which_match) ", " (forfeit.reason) "." }
        @if !forfeit.output.is_empty() { pre { (forfeit.output.join("\n")) } }
    }
}

fn matches_of_pair(tournament: &Tournament, table: &Table, pair: [usize; 2]) -> Result<Markup, InputError> {
    let [one, other] = pair;
    Ok(html! {
        details {
            summary {
                (tournament.entrants[one].name) " against " (tournament.entrants[other].name) ": "
                (in_words(table.records[one][other]))
            }
            div #(anchor(pair)) { table {
                tr { th { "Match" } th { "Level" } th { "Seed" } th { "Side" } th { "Score" } th { "Result" } }
                @for finished in tournament.results(pair) {
                    @let FinishedMatch { fixture, number, result } = finished?;
                    @let side = usize::from(fixture.entries[1] == one);
                    tr {
                        td { (number) }
                        td { (tournament.level_name(fixture)) }
                        td { (tournament.key(fixture).seed) }
                        td { (tournament.game.info.sides[side].name) }
                        td { (result.scores[side].to_string()) " : " (result.scores[1 - side].to_string()) }
                        td {
                            (outcome_word(result.outcome_for(side)))
                            @if !result.forfeits.is_empty() { " by forfeit" }
                        }
                    }
                }
            } }
        }
    })
}

/// Where the entries do not meet, each is paired with itself.
fn matches_of_entry(tournament: &Tournament, pair: [usize; 2]) -> Result<Markup, InputError> {
    Ok(html! {
        details {
            summary { (tournament.entrants[pair[0]].name) }
            div #(anchor(pair)) { table {
                tr { th { "Match" } th { "Level" } th { "Seed" } th { "Score" } th {} }
                @for finished in tournament.results(pair) {
                    @let FinishedMatch { fixture, number, result } = finished?;
                    tr {
                        td { (number) }
                        td { (tournament.level_name(fixture)) }
                        td { (tournament.key(fixture).seed) }
                        td { (format!("{:.2}", result.scores[0])) }
                        td { @if result.winner.is_some() { (outcome_word(result.outcome_for(0))) " by forfeit" } }
                    }
                }
            } }
        }
    })
}

fn outcome_word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Lost => "lost",
        Outcome::Drawn => "drawn",
        Outcome::Won => "won",
    }
}

fn in_words(Record { wins, losses, draws }: Record) -> String {
    format!("{wins} won, {losses} lost, {draws} drawn")
}

fn anchor([one, other]: [usize; 2]) -> String {
    format!("p{}-{}", one.min(other), one.max(other))
}
