//! Where a person's fighter is needed, going only by what its team knows.

use hivestate_nav::{Pathfinder, Point};
use hivestate_sim::AgentId;
use serde::Serialize;

use super::names;
use crate::ctf::state::Flag;
use crate::ctf::{Ctf, Team};
use crate::distance;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
pub(super) struct Task {
    text: String,
    /// The way to where it is done. It is empty if that is here, or is not known.
    way: Vec<Point>,
}

/// The fighter that a person plays.
struct Player<'a> {
    game: &'a Ctf,
    agent: AgentId,
    team: Team,
}

impl Task {
    pub fn of(game: &Ctf, agent: AgentId) -> Option<Self> {
        let is_alive = game.fighters.get(agent.index())?.is_alive();
        if !is_alive || !game.has_hideouts() {
            return None;
        }
        Some(Player { game, agent, team: Team::of(agent) }.task())
    }

    fn here(text: impl Into<String>) -> Self {
        Self { text: text.into(), way: Vec::new() }
    }
}

impl Player<'_> {
    fn task(&self) -> Task {
        let Self { game, agent, team } = *self;
        if game.flag_carried_by(agent).is_some() {
            return self.go("Carry the flag to your base", game.field.base(team).centre);
        }
        let is_opening_cage = game.is_at_cage(agent) || game.fighter(agent).on_plate.is_some();
        if !is_opening_cage && let Some(rescue) = self.rescue() {
            return rescue;
        }
        match game.flags[team.enemy().index()] {
            Flag::Carried(carrier) if Team::of(carrier) == team => {
                let text = format!("Guard {}, who has the flag", names::fighter(game, carrier));
                self.go(text, game.position(carrier))
            }
            Flag::Home => self.raid(),
            _ => match self.place_of_flag(team.enemy()) {
                Some(place) => self.go("Pick the flag up where it fell", place),
                None => Task::here("Look for the flag, which is away from its stand"),
            },
        }
    }

    /// There is one while the team's own flag is away, at a place that is known.
    fn rescue(&self) -> Option<Task> {
        let Self { game, team, .. } = *self;
        if game.is_flag_home(team) {
            return None;
        }
        let place = self.place_of_flag(team)?;
        let carrier = game.flags[team.index()].carrier().filter(|_| game.knows_where_flag_is(team, team));
        match carrier {
            Some(carrier) if Team::of(carrier) == team => None,
            Some(thief) => {
                Some(self.go(format!("Stop {}, who has your flag", names::fighter(game, thief)), place))
            }
            None => Some(self.go("Save your flag, which was dropped", place)),
        }
    }

    fn place_of_flag(&self, owner: Team) -> Option<Point> {
        if self.game.knows_where_flag_is(self.team, owner) {
            return Some(self.game.flag_position(owner));
        }
        self.game.notes.lying_flags[self.team.index()][owner.index()]
    }

    fn raid(&self) -> Task {
        let Self { game, agent, team } = *self;
        let owner = team.enemy();
        if let Some(press) = game.fighter(agent).on_plate {
            if !game.knows_plate(team) {
                return Task::here("Step off! Nobody has read which plate is the right one");
            }
            if press.plate != game.hideouts[owner.index()].plate {
                return Task::here("Step off! This plate will set off the alarm");
            }
        }
        if !game.knows_stand(team) {
            return self.search();
        }
        let stand = game.stand_of(owner);
        match game.plate_of(owner).filter(|_| game.is_caged(owner)) {
            None => self.go("Take the flag", stand),
            Some(_) if !game.knows_plate(team) => {
                self.go("Go to the cage, and read which plate opens it", stand)
            }
            Some(plate) => self.open_cage(stand, plate),
        }
    }

    /// It picks the nearest stand that is not ruled out, and prefers one that no teammate is going to.
    fn search(&self) -> Task {
        let Self { game, agent, team } = *self;
        let stands = &game.field.base(team.enemy()).stands;
        let is_empty = &game.notes.searches[team.index()].empty_stands;
        let is_taken = |stand| game.teammate_bound_for(agent, stands[stand], game.settings.reach).is_some();
        let away = |stand: usize| distance(game.position(agent), stands[stand]);
        let unchecked = (0..stands.len()).filter(|&stand| !is_empty[stand]);
        let best = unchecked.min_by(|&one, &other| {
            is_taken(one).cmp(&is_taken(other)).then(away(one).total_cmp(&away(other)))
        });
        match best {
            Some(stand) => {
                self.go(format!("Look for the flag: try stand {}", names::stand(stand)), stands[stand])
            }
            None => Task::here("Look for the flag"),
        }
    }

    /// It takes whichever of the two posts no teammate has. Of several who could take the plate, the nearest does.
    fn open_cage(&self, cage: Point, plate: Point) -> Task {
        let Self { game, agent, team } = *self;
        let right_plate = game.hideouts[team.enemy().index()].plate;
        let letter = names::plate(right_plate);
        let name = |teammate: Option<AgentId>| {
            teammate.map_or("a teammate".into(), |teammate| names::fighter(game, teammate))
        };
        let for_cage = game.raider_for_cage(agent);
        let for_plate = game.raider_for_plate(agent);
        if game.fighter(agent).on_plate.is_some() {
            return Task::here(format!("Stay on plate {letter}: the cage is opening"));
        }
        if game.plate_under(agent) == Some(right_plate) {
            return Task::here(format!("Stay on plate {letter} until {} is at the cage", name(for_cage)));
        }
        let here = game.position(agent);
        let is_needed_at_cage = match (for_cage, for_plate) {
            _ if game.is_at_cage(agent) && game.raider_at_cage(team, Some(agent)).is_none() => true,
            (Some(_), None) => false,
            (None, Some(_)) => true,
            (None, None) => distance(here, cage) <= distance(here, plate),
            (Some(_), Some(teammate)) => distance(game.position(teammate), plate) < distance(here, plate),
        };
        if !is_needed_at_cage {
            return self
                .go(format!("Stand on plate {letter}, to open the cage for {}", name(for_cage)), plate);
        }
        if game.is_at_cage(agent) {
            return Task::here(format!("Wait at the cage while {} goes to plate {letter}", name(for_plate)));
        }
        self.go(format!("Go to the cage: {} will open it from plate {letter}", name(for_plate)), cage)
    }

    fn go(&self, text: impl Into<String>, goal: Point) -> Task {
        let from = self.game.position(self.agent);
        let mut pathfinder = Pathfinder::default();
        // Where the goal can be reached only by a link, it is pointed at in a straight line.
        let way = match pathfinder.find_complete(&self.game.field.ways.floor, from, goal) {
            Some(path) => path.points().collect(),
            None => vec![from, goal],
        };
        Task { text: text.into(), way }
    }
}
