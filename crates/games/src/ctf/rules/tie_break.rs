//! The point that settles a level match, so that a team cannot play for a draw by staying at home.

use hivestate_sim::{Report, Ticks};

use crate::ctf::state::Fighter;
use crate::ctf::{Ctf, CtfEvent, Team};

impl Ctf {
    /// Two raiders on one plate count once.
    pub(super) fn count_plate_time(&mut self, team: Team) {
        let right_plate = self.hideouts[team.enemy().index()].plate;
        let is_at_work = |fighter: &Fighter| {
            fighter.team == team && fighter.on_plate.is_some_and(|press| press.plate == right_plate)
        };
        if self.fighters.iter().any(is_at_work) {
            self.plate_time[team.index()] = self.plate_time[team.index()] + Ticks(1);
        }
    }

    pub(super) fn break_tie(&mut self, report: &mut Report<Self>) {
        let is_full_time = self.time_left() == Ticks(0);
        if !self.settings.tie_break || !is_full_time || self.winner().is_some() {
            return;
        }
        let is_ahead = |team: &Team| self.plate_time[team.index()] > self.plate_time[team.enemy().index()];
        if let Some(team) = Team::BOTH.into_iter().find(is_ahead) {
            self.score[team.index()] += 1;
            self.notes.tie_broken_for = Some(team);
            report.event(CtfEvent::TieBroken { team });
        }
    }
}
