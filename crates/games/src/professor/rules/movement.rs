//! Students walk in the crowd, round gaps and along links. Professors have the mover, which can jump and fall.

use glam::Vec2;
use hivestate_nav::{Gait, Point};
use hivestate_sim::{AgentId, Report, Ticks};

use crate::distance;
use crate::professor::state::{DatedPlace, Movement, SEATS, Who, who};
use crate::professor::{Chase, ChaseEvent, Command};

/// How far ahead somebody who flees looks for a place to run to, and how long they keep to it.
const FLIGHT: f32 = 9.0;
const FLIGHT_RESOLVE: Ticks = Ticks(10);
/// Somebody this near a place that they picked picks another.
const NEAR_ENOUGH: f32 = 1.5;
/// On a level that is larger than this, a wanderer keeps to its own part.
const LONGEST_STROLL: f32 = 100.0;

/// Where an order leads, and how near one needs to get.
struct Goal {
    at: Point,
    within: f32,
}

impl Goal {
    fn exactly(at: Point) -> Self {
        Self { at, within: 0.0 }
    }
}

impl Chase {
    pub(super) fn move_students(&mut self) {
        let speed = self.student_speed();
        for index in 0..self.students.len() {
            let walker = self.students[index].walker.id;
            let order = self.students[index].movement.order;
            let pace = self.pace(order);
            let acceleration = self.settings.acceleration.max(5.0 * speed);
            self.crowd.set_gait(walker, Gait::new(speed * pace).acceleration(acceleration));
            if let Command::Head(direction) = order {
                self.crowd.steer(walker, direction);
            } else if let Some(goal) = self.goal(AgentId(SEATS + index as u32)) {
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
        let Some(goal) = self.goal(agent) else { return [0.0; 2] };
        let Some(path) = self.pathfinder.find(&self.campus.ways.floor, here, goal.at) else {
            return [0.0; 2];
        };
        let next =
            path.points().skip(1).find(|&bend| distance(bend, here) > self.settings.radius).unwrap_or(here);
        let direction = (Vec2::from(next) - Vec2::from(here)).normalize_or_zero();
        let pace = (path.length() as f32 - goal.within).clamp(0.0, 1.0);
        (direction * pace).into()
    }

    fn goal(&mut self, agent: AgentId) -> Option<Goal> {
        let here = match who(agent) {
            Who::Professor(seat) => self.professors[seat].mover.at,
            Who::Student(index) => self.students[index].walker.next_footing(&self.crowd),
        };
        let now = self.now;
        let Movement { order, picked, .. } = *self.movement(agent);
        let picked = picked.filter(|place| distance(place.at, here) > NEAR_ENOUGH);
        let at = match (order, picked) {
            (Command::MoveTo(at), _) => return Some(Goal::exactly(at)),
            (Command::Follow(at), _) => return Some(Goal { at, within: 0.5 * self.settings.question_range }),
            (Command::Wander, Some(place)) => return Some(Goal::exactly(place.at)),
            (Command::Flee(_), Some(place)) if now < place.since + FLIGHT_RESOLVE => {
                return Some(Goal::exactly(place.at));
            }
            (Command::Wander, _) => self.end_of_a_stroll(agent, here)?,
            (Command::Flee(threat), _) => {
                self.pathfinder.retreat(&self.campus.ways.floor, here, threat, FLIGHT)?
            }
            _ => return None,
        };
        self.movement(agent).picked = Some(DatedPlace { at, since: now });
        Some(Goal::exactly(at))
    }

    fn end_of_a_stroll(&mut self, agent: AgentId, here: Point) -> Option<Point> {
        let dice = &mut self.movement(agent).dice;
        let draws = [dice.unit(), dice.unit(), dice.unit()];
        let anywhere = match who(agent) {
            Who::Professor(_) => self.campus.ways.floor.random_reachable(here, draws)?,
            Who::Student(_) => self.campus.ways.anywhere(&mut self.pathfinder, here, draws)?,
        };
        if distance(here, anywhere) <= LONGEST_STROLL {
            return Some(anywhere);
        }
        let part_way = Vec2::from(here).move_towards(anywhere.into(), LONGEST_STROLL / 2.0);
        self.campus.ways.floor.nearest_reachable(here, part_way.into())
    }
}
