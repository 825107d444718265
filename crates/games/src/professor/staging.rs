//! Puts professors and students where a scenario wants them, and sets its clock.

use hivestate_sim::Placement;

use super::Chase;
use super::mover::Mover;
use super::state::{Who, who};
use crate::staging::{agent_named, head_start, on_floor};

impl Chase {
    pub(super) fn stage(&mut self, placement: &Placement) -> Result<(), String> {
        match placement.name.as_str() {
            "clock" => self.head_start = head_start(placement, self.settings.match_seconds)?,
            "score" => return Err("the score of a chase is its time: set `start.seconds` instead".into()),
            _ => self.stage_agent(placement)?,
        }
        Ok(())
    }

    fn stage_agent(&mut self, placement: &Placement) -> Result<(), String> {
        // Nobody has details, so this refuses any that are given.
        placement.read([])?;
        let at = on_floor(&self.campus.ways.floor, placement.at)?;
        let name = &placement.name;
        let most = self.students.len();
        let unknown = || {
            format!(
                "there is no `{name}`: place `professor 1`, or one of the {most} students, as `student 1`"
            )
        };
        match who(agent_named(self, name).ok_or_else(unknown)?) {
            Who::Professor(seat) => {
                let professor = &mut self.professors[seat];
                professor.mover = Mover::standing(at);
                professor.is_present = true;
            }
            Who::Student(index) => self.students[index].walker.place(&mut self.crowd, at, [1.0, 0.0]),
        }
        self.reindex();
        Ok(())
    }
}
