//! Puts professors and students where a scenario wants them.

use hivestate_sim::Placement;

use super::Chase;
use super::mover::Mover;
use super::state::{Who, who};
use crate::staging::{agent_named, on_floor};

impl Chase {
    pub(super) fn stage(&mut self, placement: &Placement) -> Result<(), String> {
        let ([], at) = (placement.read([])?, on_floor(&self.campus.walkable, placement.at)?);
        let (name, most) = (&placement.name, self.students.len());
        let unknown = || {
            format!(
                "there is no `{name}`: place `professor 1`, or one of the {most} students, as `student 1`"
            )
        };
        match who(agent_named(self, name).ok_or_else(unknown)?) {
            Who::Professor(seat) => {
                (self.professors[seat].mover, self.professors[seat].is_present) = (Mover::standing(at), true);
            }
            Who::Student(index) => self.crowd.place(self.students[index].walker, at, [1.0, 0.0]),
        }
        self.reindex();
        Ok(())
    }
}
