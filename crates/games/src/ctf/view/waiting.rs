//! Who waits for whom. It takes one raider at a cage and another on its plate, so the first to arrive must wait.

use glam::Vec2;
use hivestate_nav::Point;
use hivestate_sim::AgentId;
use serde::Serialize;

use super::names;
use crate::ctf::{Ctf, Team};
use crate::distance;

/// A raider that is slower than this share of its top speed is standing on a plate, and not just crossing it.
const STANDING_PACE: f32 = 0.3;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
pub(super) struct Wait {
    agent: u32,
    /// The teammate that it waits for, if one has set off.
    partner: Option<u32>,
    /// Where a teammate is needed, if the team knows.
    needed_at: Option<Point>,
    /// The rest of the partner's way there.
    way: Vec<Point>,
    /// To follow the waiting agent's name.
    caption: String,
}

impl Wait {
    pub fn of(game: &Ctf, team: Team) -> Option<Self> {
        if !game.is_caged(team.enemy()) {
            return None;
        }
        // A raider who has not yet looked at the cage does not know what it is waiting for.
        match game.raider_at_cage(team, None).filter(|_| game.knows_plate(team)) {
            Some(agent) => Self::at_cage(game, agent),
            None => Self::on_plate(game, team),
        }
    }

    fn at_cage(game: &Ctf, agent: AgentId) -> Option<Self> {
        let team = Team::of(agent);
        let right_plate = game.hideouts[team.enemy().index()].plate;
        let plate = names::plate(right_plate);
        let needed_at = game.plate_of(team.enemy())?;
        let on_wrong_plate = game
            .living_members(team)
            .find(|&member| game.fighter(member).on_plate.is_some_and(|press| press.plate != right_plate));
        let partner = on_wrong_plate.or_else(|| game.raider_for_plate(agent));
        let caption = match partner {
            None => format!("waits for somebody to go to plate {plate}"),
            Some(partner) => {
                let name = names::fighter(game, partner);
                if on_wrong_plate.is_some() {
                    format!("needs plate {plate}, but {name} is on another")
                } else if game.fighter(partner).on_plate.is_some() {
                    format!("waits while {name} presses plate {plate}")
                } else {
                    format!("waits for {name} to reach plate {plate}")
                }
            }
        };
        Some(Self::new(game, agent, partner, Some(needed_at), caption))
    }

    fn on_plate(game: &Ctf, team: Team) -> Option<Self> {
        let (agent, plate) = game.living_members(team).find_map(|member| {
            let speed = Vec2::from(game.fighter(member).walker.velocity(&game.crowd)).length();
            let plate = game.plate_under(member).filter(|_| speed < STANDING_PACE * game.settings.speed)?;
            Some((member, plate))
        })?;
        let plate = names::plate(plate);
        if !game.knows_stand(team) {
            let caption = format!("waits on plate {plate} for somebody to find the cage");
            return Some(Self::new(game, agent, None, None, caption));
        }
        let partner = game.raider_for_cage(agent);
        let name = partner.map_or("somebody".into(), |partner| names::fighter(game, partner));
        let caption = format!("waits on plate {plate} for {name} to reach the cage");
        Some(Self::new(game, agent, partner, Some(game.stand_of(team.enemy())), caption))
    }

    fn new(
        game: &Ctf,
        agent: AgentId,
        partner: Option<AgentId>,
        needed_at: Option<Point>,
        caption: String,
    ) -> Self {
        let way = partner.map(|partner| game.crowd.path(game.fighter(partner).walker.id).collect());
        Self {
            agent: agent.0,
            partner: partner.map(|partner| partner.0),
            needed_at,
            way: way.unwrap_or_default(),
            caption,
        }
    }
}

impl Ctf {
    /// The member of a team who is nearest to the enemy's shut cage, of those who are at it.
    pub(super) fn raider_at_cage(&self, team: Team, except: Option<AgentId>) -> Option<AgentId> {
        let raiders = self.living_members(team).filter(|&member| Some(member) != except);
        self.nearest_to(self.stand_of(team.enemy()), raiders.filter(|&member| self.is_at_cage(member)))
    }

    /// An agent's teammate who is at the enemy's cage, or else on the way there.
    pub(super) fn raider_for_cage(&self, agent: AgentId) -> Option<AgentId> {
        let team = Team::of(agent);
        let cage = self.stand_of(team.enemy());
        self.raider_at_cage(team, Some(agent))
            .or_else(|| self.teammate_bound_for(agent, cage, self.settings.cage_reach))
    }

    /// An agent's teammate who is on the plate that opens the enemy's cage, or else on the way there.
    pub(super) fn raider_for_plate(&self, agent: AgentId) -> Option<AgentId> {
        let plate = self.plate_of(Team::of(agent).enemy())?;
        self.teammate_bound_for(agent, plate, self.settings.reach)
    }

    /// The nearest teammate who is within reach of a place, or whose path ends there.
    pub(super) fn teammate_bound_for(&self, agent: AgentId, place: Point, reach: f32) -> Option<AgentId> {
        let is_bound = |&member: &AgentId| {
            let goal = self.crowd.path(self.fighter(member).walker.id).last();
            let is_there = |point: Point| distance(point, place) <= reach;
            member != agent && (is_there(self.position(member)) || goal.is_some_and(is_there))
        };
        self.nearest_to(place, self.living_members(Team::of(agent)).filter(is_bound))
    }

    fn nearest_to(&self, place: Point, agents: impl Iterator<Item = AgentId>) -> Option<AgentId> {
        let away = |&agent: &AgentId| distance(self.position(agent), place);
        agents.min_by(|one, other| away(one).total_cmp(&away(other)))
    }
}
