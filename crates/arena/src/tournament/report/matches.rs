//! Who beat whom, and each match.

use hivestate_sim::InputError;
use maud::{Markup, html};

use super::score_in_words;
use crate::match_result::Outcome;
use crate::tournament::table::Record;
use crate::tournament::{FinishedMatch, Table, Tournament};

/// A short report compares only so many entries, since the map grows as their square.
const MOST_IN_SHORT_MAP: usize = 30;

pub(super) fn heat_map(table: &Table, is_short: bool) -> Markup {
    let count = if is_short { table.standings.len().min(MOST_IN_SHORT_MAP) } else { table.standings.len() };
    let standings = &table.standings[..count];
    html! {
        h2 { "Head to head" }
        p {
            @if table.scoring.is_some() {
                "The percentage of seeds on which each row beat each column, with half for a draw."
            } @else {
                "The percentage that each row scored against each column."
            }
            @if count < table.standings.len() { " It has only the best " (count) " entries." }
            @if !is_short { " Click one for its matches." }
        }
        div { table #heat {
            tr { td {} @for place in 1..=count { th { (place) } } }
            @for (place, own) in (1..).zip(standings) {
                tr {
                    th.name { (place) ". " (own.name) }
                    @for other in standings { (heat_cell(table, own.entry, other.entry, is_short)) }
                }
            }
        } }
    }
}

fn heat_cell(table: &Table, own: usize, other: usize, is_short: bool) -> Markup {
    let record = table.records[own][other];
    let Record { wins, losses, draws } = record;
    let Some(percent) = (100 * wins + 50 * draws).checked_div(wins + draws + losses) else {
        return html! { td {} };
    };
    let hue = if percent < 50 { 25 } else { 215 };
    let lightness = 97 - percent.abs_diff(50) * 2 / 3;
    let list = if table.scoring.is_some() { [own, own] } else { [own, other] };
    let link = if is_short { None } else { Some(format!("#{}", anchor(list))) };
    html! {
        td style={ "background:hsl(" (hue) " 85% " (lightness) "%)" } {
            a href=[link] title=(in_words(record)) { (percent) }
        }
    }
}

pub(super) fn matches_of_pair(
    tournament: &Tournament,
    table: &Table,
    pair: [usize; 2],
) -> Result<Markup, InputError> {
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
pub(super) fn matches_of_entry(
    tournament: &Tournament,
    table: &Table,
    pair: [usize; 2],
) -> Result<Markup, InputError> {
    Ok(html! {
        details {
            summary { (tournament.entrants[pair[0]].name) }
            div #(anchor(pair)) { table {
                tr { th { "Match" } th { "Level" } th { "Seed" } th { "Score that counted" } th {} }
                @for finished in tournament.results(pair) {
                    @let finished = finished?;
                    @let score = table.counting.score(&finished);
                    @let FinishedMatch { fixture, number, result } = finished;
                    tr {
                        td { (number) }
                        td { (tournament.level_name(fixture)) }
                        td { (tournament.key(fixture).seed) }
                        td { (score_in_words(score)) }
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
