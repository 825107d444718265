//! What a viewer is told of the tie-break.

use hivestate_sim::Ticks;

use super::names;
use crate::ctf::{Ctf, Team};

/// A level match has to be this near its end before the tie-break is worth a line.
const LAST_SECONDS: f32 = 60.0;

/// A team's own time, while that may decide the match.
pub(super) fn standing(game: &Ctf, team: Team) -> Option<String> {
    let Ctf { settings, .. } = game;
    let is_late = game.clock() >= Ticks::from_seconds((settings.match_seconds - LAST_SECONDS).max(0.0));
    if !settings.tie_break || !settings.cages || !is_late || game.winner().is_some() {
        return None;
    }
    Some(format!("Tie-break: {} of plate time", plate_time(game, team)))
}

/// Why a team was given the last point, if one was.
pub(super) fn verdict(game: &Ctf) -> Option<String> {
    let team = game.notes.tie_broken_for?;
    Some(format!(
        "The score was level, so the last point is the tie-break. {} worked the right plates for {}, and {} for {}.",
        names::team(team),
        plate_time(game, team),
        names::team(team.enemy()),
        plate_time(game, team.enemy()),
    ))
}

/// A tick is three hundredths of a second, and one may decide.
fn plate_time(game: &Ctf, team: Team) -> String {
    format!("{:.2} s", game.plate_time[team.index()].seconds())
}
