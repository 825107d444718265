//! Dropping flags, scoring with them, and their going home.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Report, Ticks};

use crate::ctf::state::Flag;
use crate::ctf::{Ctf, CtfEvent, Scoring, Team};

impl Ctf {
    /// In `hold` no flag returns to its stand, so anywhere in its own base is home.
    pub(in crate::ctf) fn is_flag_home(&self, owner: Team) -> bool {
        self.flags[owner.index()] == Flag::Home
            || self.settings.scoring == Scoring::Hold && self.lies_in_base(owner, owner)
    }

    /// Where to look for a flag that is home.
    pub(in crate::ctf) fn home_of_flag(&self, owner: Team) -> Point {
        if self.is_flag_home(owner) { self.flag_position(owner) } else { self.stand_of(owner) }
    }

    pub(super) fn send_home(&mut self, owner: Team) {
        self.flags[owner.index()] = Flag::Home;
        self.hideouts[owner.index()].is_open = false;
    }

    fn lies_in_base(&self, flag: Team, base: Team) -> bool {
        matches!(self.flags[flag.index()], Flag::Dropped { at, .. } if self.is_in_base(base, at))
    }

    /// It falls where its carrier can stand, so it can always be reached.
    pub(super) fn drop_flag(&mut self, agent: AgentId, report: &mut Report<Self>) {
        if let Some(flag) = self.flag_carried_by(agent) {
            self.flags[flag.index()] = Flag::Dropped { at: self.dropping_place(agent), since: self.now };
            report.event(CtfEvent::FlagDropped { agent, flag });
        }
    }

    pub(super) fn award_points(&mut self, report: &mut Report<Self>) {
        // Read first, or red's capture would send a flag home in time for blue's.
        let may_score = Team::BOTH.map(|team| !self.settings.needs_own_flag || self.is_flag_home(team));
        for team in Team::BOTH.into_iter().filter(|team| may_score[team.index()]) {
            let point = match self.settings.scoring {
                Scoring::Capture => self.capture(team),
                Scoring::Hold => self.hold(team),
            };
            if let Some(point) = point {
                self.score[team.index()] += 1;
                report.event(point);
            }
        }
    }

    fn capture(&mut self, team: Team) -> Option<CtfEvent> {
        let carrier = self.flags[team.enemy().index()].carrier()?;
        if !self.is_in_base(team, self.position(carrier)) {
            return None;
        }
        self.send_home(team.enemy());
        if self.has_hideouts() {
            let hideout = &mut self.hideouts[team.enemy().index()];
            hideout.move_on(self.field.base(team.enemy()), hideout.plate);
        }
        Some(CtfEvent::Scored { agent: Some(carrier), team })
    }

    fn hold(&mut self, team: Team) -> Option<CtfEvent> {
        if !self.lies_in_base(team.enemy(), team) {
            return None;
        }
        let held = &mut self.held[team.index()];
        *held = *held + Ticks(1);
        if *held < Ticks::SECOND {
            return None;
        }
        *held = Ticks(0);
        Some(CtfEvent::Scored { agent: None, team })
    }

    pub(super) fn return_forgotten_flags(&mut self, report: &mut Report<Self>) {
        for flag in Team::BOTH {
            if let Flag::Dropped { since, .. } = self.flags[flag.index()]
                && self.settings.scoring == Scoring::Capture
                && self.now >= since + Ticks::from_seconds(self.settings.flag_return_seconds)
            {
                self.send_home(flag);
                report.event(CtfEvent::FlagReturned { agent: None, flag });
            }
        }
    }
}
