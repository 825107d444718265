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
            let burden =
                if self.flag_carried_by(agent).is_some() { self.settings.carrier_slowdown } else { 0.0 };
            let gait =
                Gait::new(self.settings.speed * (1.0 - burden)).acceleration(self.settings.acceleration);
            self.crowd.set_gait(walker, gait);
            if let Some(motion) = intent.motion {
                self.fighter_mut(agent).errand = self.set_off(agent, motion);
            }
            if let Some(target) = intent.attack {
                self.crowd.face(walker, self.position(target));
            }
        }
        self.crowd.step(Ticks::STEP);
    }

    fn set_off(&mut self, agent: AgentId, motion: Motion) -> Errand {
        let Fighter { walker, errand, .. } = *self.fighter(agent);
        let is_under_way = self.crowd.progress(walker) == Progress::Moving;
        match (motion, errand) {
            (Motion::Stop, _) => self.crowd.stop(walker),
            (Motion::Reach { goal, within }, _) => self.crowd.move_to(walker, goal, within),
            (Motion::Head(direction), _) => self.crowd.steer(walker, direction),
            (Motion::Wander, Errand::Wandering) if is_under_way => return errand,
            (Motion::Wander, _) => {
                let dice = &mut self.fighter_mut(agent).dice.wander;
                let draws = [dice.unit(), dice.unit(), dice.unit()];
                let anywhere = self.field.walkable.random_reachable(self.position(agent), draws);
                self.send(agent, anywhere);
                return Errand::Wandering;
            }
            (Motion::Flee(_), Errand::Fleeing { since })
                if is_under_way && self.now < since + FLIGHT_RESOLVE =>
            {
                return errand;
            }
            (Motion::Flee(threat), _) => {
                let here = self.position(agent);
                let stride = self.settings.speed * FLIGHT_SECONDS;
                let refuge = self.pathfinder.retreat(&self.field.walkable, here, threat, stride);
                self.send(agent, refuge);
                return Errand::Fleeing { since: self.now };
            }
        }
        Errand::Other
    }

    fn send(&mut self, agent: AgentId, goal: Option<Point>) {
        if let Some(goal) = goal {
            self.crowd.move_to(self.fighter(agent).walker, goal, 0.0);
        }
    }
}
