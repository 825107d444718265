//! Death, respawn and leadership.

use glam::Vec2;
use hivestate_sim::{AgentId, Report, Ticks};

use crate::ctf::state::{Errand, Intent, ItemPlace};
use crate::ctf::{Ctf, CtfEvent, Mood, Team};

impl Ctf {
    pub(super) fn bury_the_dead(&mut self, report: &mut Report<Self>) {
        // Read first, so that those who fall on one tick wait equally long.
        let waits = Team::BOTH.map(|team| self.time_to_respawn(team));
        for agent in self.agent_ids() {
            if self.fighter(agent).is_alive() && self.fighter(agent).hp <= 0.0 {
                report.event(CtfEvent::Died { agent, by: self.fighter(agent).struck_by });
                self.fighters[agent.index()].walker.fall_off_link(&mut self.crowd);
                self.drop_everything(agent, report);
                let respawn_at = Some(self.now + waits[Team::of(agent).index()]);
                let fighter = &mut self.fighters[agent.index()];
                fighter.hp = 0.0;
                fighter.mood = Mood::Dead;
                fighter.respawn_at = respawn_at;
                fighter.intent = Intent::default();
                fighter.errand = Errand::Other;
                fighter.powered_until = Ticks(0);
                fighter.killed_by = fighter.struck_by;
                fighter.deaths += 1;
                self.crowd.lift(fighter.walker.id);
            }
        }
    }

    /// It is longer for a team that is being routed. Otherwise three defenders could hold a cage for ever.
    fn time_to_respawn(&self, team: Team) -> Ticks {
        let living = self.index.fighters[team.index()].len();
        let dead = self.settings.team_size as f32 - living as f32;
        Ticks::from_seconds(self.settings.respawn_seconds + dead * self.settings.rout_seconds)
    }

    fn drop_everything(&mut self, agent: AgentId, report: &mut Report<Self>) {
        self.drop_flag(agent, report);
        self.release_claim(agent);
        while let Some(item) = self.fighter_mut(agent).inventory.pop() {
            // Scattered, so that each can be seen.
            let at = self.scatter(agent, self.position(agent), 2.0 * self.settings.radius);
            self.item_mut(item).place = ItemPlace::Lying(at);
        }
    }

    pub(super) fn respawn_the_dead(&mut self, report: &mut Report<Self>) {
        for agent in self.agent_ids() {
            if self.fighter(agent).respawn_at.is_some_and(|due| self.now >= due) {
                self.spawn(agent);
                report.event(CtfEvent::Respawned { agent });
            }
        }
    }

    pub(in crate::ctf) fn spawn(&mut self, agent: AgentId) {
        let fighter = &mut self.fighters[agent.index()];
        fighter.hp = self.settings.hp;
        fighter.mood = Mood::Idle;
        fighter.respawn_at = None;
        fighter.struck_by = None;
        fighter.spawned_at = self.now;
        let spawns = &self.field.base(fighter.team).spawns;
        let spawn = spawns[(fighter.number() - 1 + fighter.deaths) as usize % spawns.len()];
        let facing = Vec2::from(self.field.base(fighter.team.enemy()).centre) - Vec2::from(spawn);
        // A large team needs more room than its spawn points give.
        let spread =
            1.5 * self.settings.radius * (self.settings.team_size as f32 / spawns.len() as f32).sqrt();
        let place = self.scatter(agent, spawn, spread);
        self.fighters[agent.index()].walker.place(&mut self.crowd, place, facing.into());
    }

    /// A random place near a point, which can be walked to from it.
    fn scatter(&mut self, agent: AgentId, centre: [f32; 2], spread: f32) -> [f32; 2] {
        let dice = &mut self.fighter_mut(agent).dice.spawn;
        let place = centre.map(|axis| axis + dice.between(-spread, spread));
        self.field.ways.floor.nearest_reachable(centre, place).unwrap_or(centre)
    }

    /// The living member with the lowest number takes over, and leads until it dies in turn.
    pub(super) fn replace_dead_leaders(&mut self, report: &mut Report<Self>) {
        for team in Team::BOTH {
            if !self.fighter(self.leaders[team.index()]).is_alive()
                && let Some(heir) =
                    self.fighters.iter().find(|fighter| fighter.team == team && fighter.is_alive())
            {
                self.leaders[team.index()] = heir.id;
                report.event(CtfEvent::LeaderChanged { agent: heir.id, team });
            }
        }
    }
}
