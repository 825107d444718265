//! Where an order leads. That depends on nobody else, so a large crowd can work it out on several threads.

use glam::Vec2;
use hivestate_nav::{Pathfinder, Point};
use hivestate_sim::Ticks;

use crate::distance;
use crate::professor::Command;
use crate::professor::state::{DatedPlace, Movement};
use crate::ways::Ways;

/// How far ahead somebody who flees looks for a place to run to, and how long they keep to it.
const FLIGHT: f32 = 9.0;
const FLIGHT_RESOLVE: Ticks = Ticks(10);
/// Somebody this near a place that they picked picks another.
const NEAR_ENOUGH: f32 = 1.5;
/// On a level that is larger than this, a wanderer keeps to its own part.
const LONGEST_STROLL: f32 = 100.0;

/// Where an order leads, and how near one needs to get.
#[derive(Clone, Copy)]
pub(in crate::professor) struct Goal {
    pub at: Point,
    pub within: f32,
}

impl Goal {
    fn exactly(at: Point) -> Self {
        Self { at, within: 0.0 }
    }
}

/// What all students, or all professors, go by on one tick.
pub(super) struct Goals<'a> {
    pub ways: &'a Ways,
    pub now: Ticks,
    pub question_range: f32,
    pub takes_links: bool,
}

impl Goals<'_> {
    /// For a wander or a flight, this picks a new place when one is needed.
    pub fn of(&self, movement: &mut Movement, here: Point, finder: &mut Pathfinder) -> Option<Goal> {
        let picked = movement.picked.filter(|place| distance(place.at, here) > NEAR_ENOUGH);
        let at = match (movement.order, picked) {
            (Command::MoveTo(at), _) => return Some(Goal::exactly(at)),
            (Command::Follow(at), _) => return Some(Goal { at, within: 0.5 * self.question_range }),
            (Command::Wander, Some(place)) => return Some(Goal::exactly(place.at)),
            (Command::Flee(_), Some(place)) if self.now < place.since + FLIGHT_RESOLVE => {
                return Some(Goal::exactly(place.at));
            }
            (Command::Wander, _) => self.end_of_a_stroll(movement, here, finder)?,
            (Command::Flee(threat), _) => finder.retreat(&self.ways.floor, here, threat, FLIGHT)?,
            _ => return None,
        };
        movement.picked = Some(DatedPlace { at, since: self.now });
        Some(Goal::exactly(at))
    }

    fn end_of_a_stroll(
        &self,
        movement: &mut Movement,
        here: Point,
        finder: &mut Pathfinder,
    ) -> Option<Point> {
        let dice = &mut movement.dice;
        let draws = [dice.unit(), dice.unit(), dice.unit()];
        let anywhere = if self.takes_links {
            self.ways.anywhere(finder, here, draws)?
        } else {
            self.ways.floor.random_reachable(here, draws)?
        };
        if distance(here, anywhere) <= LONGEST_STROLL {
            return Some(anywhere);
        }
        let part_way = Vec2::from(here).move_towards(anywhere.into(), LONGEST_STROLL / 2.0);
        self.ways.floor.nearest_reachable(here, part_way.into())
    }
}
