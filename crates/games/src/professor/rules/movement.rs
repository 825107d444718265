//! Students walk in the crowd, round gaps. Professors have the mover, which can jump and fall.

use glam::Vec2;
use hivestate_nav::{Gait, Point};
use hivestate_sim::{AgentId, Report, Ticks};

use crate::distance;
use crate::professor::state::SEATS;
use crate::professor::{Chase, ChaseEvent, Command};

/// How far ahead somebody who flees looks for a place to run to, and how long they keep to it.
const FLIGHT: f32 = 9.0;
const FLIGHT_RESOLVE: Ticks = Ticks(10);
/// Somebody this near a place that they picked picks another.
const NEAR_ENOUGH: f32 = 1.5;
/// On a level that is larger than this, a wanderer keeps to its own part.
const LONGEST_STROLL: f32 = 100.0;

impl Chase {
    pub(super) fn move_students(&mut self) {
        let speed = self.student_speed();
        for index in 0..self.students.len() {
            let (walker, order) = (self.students[index].walker, self.students[index].legs.order);
            let pace = if order == Command::Wander { self.settings.stroll } else { 1.0 };
            self.crowd.set_gait(
                walker,
                Gait::new(speed * pace).acceleration(self.settings.acceleration.max(5.0 * speed)),
            );
            match (order, self.goal(AgentId(SEATS + index as u32))) {
                (Command::Head(direction), _) => self.crowd.steer(walker, direction),
                (_, Some((goal, within))) => self.crowd.move_to(walker, goal, within),
                (_, None) => self.crowd.stop(walker),
            }
        }
        self.crowd.step(Ticks::STEP);
    }

    pub(super) fn move_professors(&mut self, report: &mut Report<Self>) {
        for agent in (0..SEATS).map(AgentId) {
            if !self.professors[agent.index()].is_present {
                continue;
            }
            let heading = self.heading(agent);
            let professor = &mut self.professors[agent.index()];
            let (before, jumps) = (professor.mover, std::mem::take(&mut professor.wants_to_jump));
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
        if let Command::Head(direction) = self.legs(agent).order {
            return direction;
        }
        let here = self.position(agent);
        let Some((goal, within)) = self.goal(agent) else { return [0.0; 2] };
        let Some(path) = self.pathfinder.find(&self.campus.walkable, here, goal) else { return [0.0; 2] };
        let next =
            path.points().skip(1).find(|&bend| distance(bend, here) > self.settings.radius).unwrap_or(here);
        ((Vec2::from(next) - Vec2::from(here)).normalize_or_zero()
            * (path.length() as f32 - within).clamp(0.0, 1.0))
        .into()
    }

    /// Where somebody's order leads, and how near they need to get.
    fn goal(&mut self, agent: AgentId) -> Option<(Point, f32)> {
        let (here, now, talking_distance) =
            (self.position(agent), self.now, 0.5 * self.settings.question_range);
        let (order, picked) = (self.legs(agent).order, self.legs(agent).picked);
        let picked = picked.filter(|&(place, _)| distance(place, here) > NEAR_ENOUGH);
        let place = match (order, picked) {
            (Command::MoveTo(goal), _) => return Some((goal, 0.0)),
            (Command::Follow(goal), _) => return Some((goal, talking_distance)),
            (Command::Wander, Some((place, _))) => return Some((place, 0.0)),
            (Command::Flee(_), Some((place, since))) if now < since + FLIGHT_RESOLVE => {
                return Some((place, 0.0));
            }
            (Command::Wander, _) => {
                let draws = [(); 3].map(|()| self.legs(agent).dice.unit());
                let anywhere = self.campus.walkable.random_reachable(here, draws)?;
                if distance(here, anywhere) <= LONGEST_STROLL {
                    anywhere
                } else {
                    let part_way = Vec2::from(here).move_towards(anywhere.into(), LONGEST_STROLL / 2.0);
                    self.campus.walkable.nearest_reachable(here, part_way.into())?
                }
            }
            (Command::Flee(threat), _) => {
                self.pathfinder.retreat(&self.campus.walkable, here, threat, FLIGHT)?
            }
            _ => return None,
        };
        self.legs(agent).picked = Some((place, now));
        Some((place, 0.0))
    }
}
