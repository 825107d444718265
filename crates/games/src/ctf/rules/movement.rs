//! Turns move commands into orders for the crowd.

use hivestate_nav::{Gait, Point, Progress};
use hivestate_sim::{AgentId, Ticks};

use crate::ctf::Ctf;
use crate::ctf::state::{Errand, Fighter, Motion};

/// How far ahead a fleeing agent looks for somewhere to run, in seconds at full speed.
const FLIGHT_SECONDS: f32 = 2.0;
/// It keeps to a refuge for this long, so that it does not dither between two.
const FLIGHT_RESOLVE: Ticks = Ticks(20);

impl Ctf {
    pub(super) fn move_fighters(&mut self) {
        for agent in self.agent_ids() {
            let Fighter { walker, intent, .. } = *self.fighter(agent);
            let gait = Gait::new(self.top_speed(agent)).acceleration(self.settings.acceleration);
            self.crowd.set_gait(walker.id, gait);
            if let Some(motion) = intent.motion {
                self.fighter_mut(agent).errand = self.set_off(agent, motion);
            }
            if let Some(target) = intent.attack {
                self.crowd.face(walker.id, self.position(target));
            } else if let Errand::Facing(place) = self.fighter(agent).errand {
                self.crowd.face(walker.id, place);
            }
        }
        self.crowd.step(Ticks::STEP);
        if self.field.ways.has_links() {
            self.cross_links();
        }
    }

    fn cross_links(&mut self) {
        for agent in self.agent_ids() {
            let speed = self.top_speed(agent);
            self.fighters[agent.index()].walker.cross_links(&mut self.crowd, speed);
        }
    }

    fn top_speed(&self, agent: AgentId) -> f32 {
        let burden = if self.flag_carried_by(agent).is_some() { self.settings.carrier_slowdown } else { 0.0 };
        self.settings.speed * (1.0 - burden)
    }

    fn set_off(&mut self, agent: AgentId, motion: Motion) -> Errand {
        let Fighter { walker, errand, .. } = *self.fighter(agent);
        let is_under_way = self.crowd.progress(walker.id) == Progress::Moving || walker.is_on_link();
        match (motion, errand) {
            (Motion::Stop, _) => self.crowd.stop(walker.id),
            (Motion::Reach { goal, within }, _) => self.crowd.move_to(walker.id, goal, within),
            (Motion::Stalk { goal, within, quarry }, _) => {
                self.crowd.move_to(walker.id, goal, within);
                return Errand::Facing(quarry);
            }
            (Motion::Head(direction), _) => self.crowd.steer(walker.id, direction),
            (Motion::Face(place), _) => {
                self.crowd.stop(walker.id);
                return Errand::Facing(place);
            }
            (Motion::Wander, Errand::Wandering) if is_under_way => return errand,
            (Motion::Wander, _) => {
                let dice = &mut self.fighter_mut(agent).dice.wander;
                let draws = [dice.unit(), dice.unit(), dice.unit()];
                let here = walker.next_footing(&self.crowd);
                let anywhere = self.field.ways.anywhere(&mut self.pathfinder, here, draws);
                self.send(agent, anywhere);
                return Errand::Wandering;
            }
            (Motion::Flee(_), Errand::Fleeing { since })
                if is_under_way && self.now < since + FLIGHT_RESOLVE =>
            {
                return errand;
            }
            (Motion::Flee(threat), _) => {
                let here = walker.next_footing(&self.crowd);
                let stride = self.settings.speed * FLIGHT_SECONDS;
                let refuge = self.pathfinder.retreat(&self.field.ways.floor, here, threat, stride);
                self.send(agent, refuge);
                return Errand::Fleeing { since: self.now };
            }
        }
        Errand::Other
    }

    fn send(&mut self, agent: AgentId, goal: Option<Point>) {
        if let Some(goal) = goal {
            self.crowd.move_to(self.fighter(agent).walker.id, goal, 0.0);
        }
    }
}
