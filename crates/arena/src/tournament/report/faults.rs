//! What went wrong with each entry, and which file it is.

use hivestate_sim::Forfeit;
use maud::{Markup, html};

use super::with_code;
use crate::tournament::{Standing, Table, Tournament};

/// Of an error or a bot's output in a short report, in bytes.
const LONGEST_IN_SHORT: usize = 400;

/// A short report has only the first forfeit of each entry.
pub(super) fn faults(tournament: &Tournament, table: &Table, is_short: bool) -> Markup {
    let faulty: Vec<_> = table.standings.iter().filter(|standing| standing.forfeits > 0).collect();
    let fault_against =
        table.scoring.as_ref().and_then(|scoring| Some((scoring, scoring.fault_against.as_ref()?)));
    let matches_played = |standing: &Standing| match table.scoring {
        Some(_) => table.matches / tournament.entrants.len() as u64,
        None => standing.wins + standing.losses + standing.draws,
    };
    let most_shown = if is_short { 1 } else { usize::MAX };
    html! {
        h2 { "Faults" }
        @if table.absent.is_empty() && faulty.is_empty() && fault_against.is_none() { p { "None." } }
        @for absentee in &table.absent {
            h3 { (absentee.name) " does not load" }
            pre { (start_of(&absentee.error, is_short)) }
        }
        @for standing in &faulty {
            h3 { (standing.name) " forfeited " (standing.forfeits) " of " (matches_played(standing)) " matches" }
            @for (number, forfeit) in standing.faults.iter().take(most_shown) {
                (fault(table, &format!("match {number}"), forfeit, is_short))
            }
        }
        @if let Some((scoring, forfeit)) = fault_against {
            h3 { (scoring.against.join(" or ")) " forfeited " (scoring.forfeits_against) " of " (table.matches) " matches" }
            p { "The entry wins such a match, which counts as the highest score on its seed." }
            (fault(table, "the first", forfeit, is_short))
        }
    }
}

fn fault(table: &Table, which_match: &str, forfeit: &Forfeit, is_short: bool) -> Markup {
    html! {
        p { "In " (which_match) ", " @if table.scoring.is_some() { (with_code(&forfeit.reason)) } @else { (forfeit.reason) } "." }
        @if !forfeit.output.is_empty() { pre { (end_of(&forfeit.output.join("\n"), is_short)) } }
    }
}

/// An error says most at its start.
fn start_of(text: &str, is_short: bool) -> String {
    let end = text.floor_char_boundary(LONGEST_IN_SHORT);
    if is_short && end < text.len() { format!("{}…", &text[..end]) } else { text.into() }
}

/// A traceback says most at its end.
fn end_of(text: &str, is_short: bool) -> String {
    let start = text.floor_char_boundary(text.len().saturating_sub(LONGEST_IN_SHORT));
    if is_short && start > 0 { format!("…{}", &text[start..]) } else { text.into() }
}

pub(super) fn choices(table: &Table) -> Markup {
    let choices: Vec<_> = table
        .authorships()
        .filter_map(|(name, authorship)| Some((name, authorship.choice.as_ref()?)))
        .collect();
    html! {
        @if !choices.is_empty() {
            h2 { "Files chosen" }
            ul #choices { @for (name, choice) in choices { li { b { (name) } ": " (with_code(choice)) } } }
        }
    }
}
