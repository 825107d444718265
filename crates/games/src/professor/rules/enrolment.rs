//! Students grow more numerous and faster, so that every game ends.

use hivestate_nav::Gait;
use hivestate_sim::Ticks;

use crate::professor::Chase;
use crate::professor::state::{Movement, SEATS, Student};
use crate::walker::Walker;

/// Past this, a step would be longer than the gaps between things.
const TOP_SPEED: f32 = 50.0;

impl Chase {
    pub(super) fn student_speed(&self) -> f32 {
        (self.settings.student_speed + self.settings.speed_growth * self.clock().seconds() / 60.0)
            .min(TOP_SPEED)
    }

    pub(super) fn enrol_when_due(&mut self) {
        let is_due = self.now.0.is_multiple_of(Ticks::from_seconds(self.settings.enrol_seconds).0);
        if is_due && self.students.len() < self.settings.max_students as usize {
            self.enrol();
        }
    }

    /// Each group comes out of a door of its own, if there are enough.
    pub(in crate::professor) fn enrol(&mut self) {
        let index = self.students.len() as u32;
        let groups = self.settings.groups;
        let size = self.settings.group_size;
        // Those who start together lie together in memory, which a large crowd needs. Latecomers join each group in turn.
        let (group, number) = if index < groups * size {
            (index / size + 1, index % size + 1)
        } else {
            (index % groups + 1, index / groups + 1)
        };
        let mut movement = Movement::new(self.seed, SEATS + index);
        let door = self.campus.student_starts[(group - 1) as usize % self.campus.student_starts.len()];
        let nearby = door.map(|axis| axis + movement.dice.between(-3.0, 3.0) * self.settings.radius);
        let place = self.campus.ways.floor.nearest_reachable(door, nearby).unwrap_or(door);
        if let Some(id) = self.crowd.add(place, Gait::new(self.student_speed())) {
            let walker = Walker::new(id);
            self.students.push(Student { group, number, walker, movement, asked_at: None });
        }
    }
}
