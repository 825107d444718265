//! What a viewer calls teams, fighters, stands and plates.

use hivestate_sim::AgentId;

use crate::ctf::{Ctf, Team};

pub(super) fn team(team: Team) -> &'static str {
    match team {
        Team::Red => "Red",
        Team::Blue => "Blue",
    }
}

pub(super) fn fighter(game: &Ctf, agent: AgentId) -> String {
    format!("{} {}", team(Team::of(agent)), game.fighter(agent).number())
}

/// Each side's stands are numbered from 1.
pub(super) fn stand(index: usize) -> String {
    (index + 1).to_string()
}

/// Each side's plates are lettered as the columns of a spreadsheet are: A to Z, then AA.
pub(super) fn plate(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        0 => letter.into(),
        rounds => format!("{}{letter}", plate(rounds - 1)),
    }
}
