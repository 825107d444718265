//! Plates, which open a cage or trip the alarm.

use hivestate_sim::{AgentId, Report, Ticks};

use crate::ctf::state::Press;
use crate::ctf::{Ctf, CtfEvent, Team};
use crate::distance;

impl Ctf {
    pub(super) fn work_plates(&mut self, report: &mut Report<Self>) {
        if !self.settings.cages {
            return;
        }
        for agent in self.agent_ids() {
            self.fighter_mut(agent).on_plate = self.press_of(agent);
        }
        for owner in Team::BOTH {
            self.count_plate_time(owner.enemy());
            let Some((agent, plate)) = self.finished_press(owner) else { continue };
            let hideout = &mut self.hideouts[owner.index()];
            if plate == hideout.plate {
                hideout.is_open = true;
                report.event(CtfEvent::CageOpened { agent, flag: owner });
            } else {
                hideout.move_on(self.field.base(owner), plate);
                self.notes.note_alarm(agent, plate, self.now);
                report.event(CtfEvent::Alarm { agent, flag: owner });
            }
            for raider in self.fighters.iter_mut().filter(|fighter| fighter.team != owner) {
                raider.on_plate = None;
            }
        }
    }

    /// A plate works only while a teammate waits at the cage. Otherwise a lone raider could try them all in turn.
    fn press_of(&self, agent: AgentId) -> Option<Press> {
        let plate = self.plate_under(agent)?;
        let is_teammate = |&other: &AgentId| other != agent && Team::of(other) == Team::of(agent);
        if !self.agent_ids().filter(is_teammate).any(|teammate| self.is_at_cage(teammate)) {
            return None;
        }
        let ongoing = self.fighter(agent).on_plate.filter(|press| press.plate == plate);
        ongoing.or(Some(Press { plate, since: self.now }))
    }

    /// The enemy's plate that a living agent stands on.
    pub(in crate::ctf) fn plate_under(&self, agent: AgentId) -> Option<usize> {
        if !self.fighter(agent).is_alive() {
            return None;
        }
        let here = self.position(agent);
        let plates = &self.field.base(Team::of(agent).enemy()).plates;
        plates.iter().position(|&plate| distance(here, plate) <= self.settings.reach)
    }

    /// Who has stayed long enough on one of a side's plates, and on which. Of several at once, a wrong plate counts,
    /// so that a team gains nothing by covering many.
    fn finished_press(&self, owner: Team) -> Option<(AgentId, usize)> {
        let needed = Ticks::from_seconds(self.settings.plate_seconds);
        let mut finished = None;
        for raider in self.fighters.iter().filter(|fighter| fighter.team != owner) {
            let Some(press) = raider.on_plate.filter(|press| self.now >= press.since + needed) else {
                continue;
            };
            if press.plate != self.hideouts[owner.index()].plate {
                return Some((raider.id, press.plate));
            }
            finished.get_or_insert((raider.id, press.plate));
        }
        finished
    }
}
