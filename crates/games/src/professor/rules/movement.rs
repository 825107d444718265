//! Students walk in the crowd, round gaps and along links. Professors have the mover, which can jump and fall.

use glam::Vec2;
use hivestate_nav::{Gait, Point};
use hivestate_sim::{AgentId, Report, Ticks};

use super::goals::Goals;
use crate::professor::state::SEATS;
use crate::professor::{Chase, ChaseEvent, Command};
use crate::{distance, shares};

impl Chase {
    pub(super) fn move_students(&mut self) {
        let question_range = self.settings.question_range;
        let goals = Goals { ways: &self.campus.ways, now: self.now, question_range, takes_links: true };
        shares::map_into(&mut self.students, &mut self.pathfinder, &mut self.goals, |finder, student| {
            goals.of(&mut student.movement, student.walker.next_footing(&self.crowd), finder)
        });
        let speed = self.student_speed();
        let acceleration = self.settings.acceleration.max(5.0 * speed);
        for (student, goal) in self.students.iter().zip(&self.goals) {
            let walker = student.walker.id;
            let order = student.movement.order;
            self.crowd.set_gait(walker, Gait::new(speed * self.pace(order)).acceleration(acceleration));
            if let Command::Head(direction) = order {
                self.crowd.steer(walker, direction);
            } else if let Some(goal) = goal {
                self.crowd.move_to(walker, goal.at, goal.within);
            } else {
                self.crowd.stop(walker);
            }
        }
        self.crowd.step(Ticks::STEP);
        if self.campus.ways.has_links() {
            self.cross_links(speed);
        }
    }

    fn cross_links(&mut self, top_speed: f32) {
        for index in 0..self.students.len() {
            let speed = top_speed * self.pace(self.students[index].movement.order);
            self.students[index].walker.cross_links(&mut self.crowd, speed);
        }
    }

    /// The share of its top speed at which a student follows an order.
    fn pace(&self, order: Command) -> f32 {
        if order == Command::Wander { self.settings.stroll } else { 1.0 }
    }

    pub(super) fn move_professors(&mut self, report: &mut Report<Self>) {
        for agent in (0..SEATS).map(AgentId) {
            if !self.professors[agent.index()].is_present {
                continue;
            }
            let heading = self.heading(agent);
            let professor = &mut self.professors[agent.index()];
            let before = professor.mover;
            let jumps = std::mem::take(&mut professor.wants_to_jump);
            professor.mover.step(&self.campus.physics, heading, jumps);
            if jumps && before.can_jump() {
                report.event(ChaseEvent::Jumped { agent });
            }
            if professor.mover.fallen > before.fallen {
                report.event(ChaseEvent::Fell { agent });
            }
        }
    }

    /// The direction in which a professor's order leads.
    fn heading(&mut self, agent: AgentId) -> Point {
        if let Command::Head(direction) = self.movement(agent).order {
            return direction;
        }
        let here = self.position(agent);
        let question_range = self.settings.question_range;
        let goals = Goals { ways: &self.campus.ways, now: self.now, question_range, takes_links: false };
        let movement = &mut self.professors[agent.index()].movement;
        let Some(goal) = goals.of(movement, here, &mut self.pathfinder) else { return [0.0; 2] };
        let Some(path) = self.pathfinder.find(&self.campus.ways.floor, here, goal.at) else {
            return [0.0; 2];
        };
        let next =
            path.points().skip(1).find(|&bend| distance(bend, here) > self.settings.radius).unwrap_or(here);
        let direction = (Vec2::from(next) - Vec2::from(here)).normalize_or_zero();
        let pace = (path.length() as f32 - goal.within).clamp(0.0, 1.0);
        (direction * pace).into()
    }
}
