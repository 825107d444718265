//! What one bee knows.

use hivestate_brain::ThingId;
use hivestate_nav::Point;
use hivestate_sim::{AgentId, Eye, Observation, Seen, Sightings, Ticks};

use super::Bees;
use super::state::is_flower;

/// What one bee senses and remembers.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BeesObservation {
    /// The bee itself.
    pub me: Seen<Details>,
    /// Flowers.
    pub flowers: Sightings<Details>,
    /// Other bees. They are not remembered.
    pub bees: Sightings<Details>,
    /// Whether it can carry no more.
    pub is_full: bool,
    /// Whether it is near enough to the hive to deposit or to dance.
    pub is_at_hive: bool,
    /// The middle of the hive.
    pub hive: Point,
    /// The pollen in the hive.
    pub hive_pollen: u64,
    /// How many bees there are.
    pub population: u32,
    /// The width and the height of the field, which starts at (0, 0).
    pub field: Point,
    /// The time since the start.
    pub time: Ticks,
    /// How fast its path is bending, in degrees a second. It is positive in a turn from x towards y.
    pub turning: f32,
}

/// What there is to see of a flower or a bee.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Details {
    /// The pollen in a flower, or on a bee.
    pub pollen: u32,
    /// The bees that are gathering from a flower.
    pub visitors: u32,
    /// Whether it is near enough to gather from.
    pub in_reach: bool,
    /// A bee's velocity, in units a second.
    pub velocity: Point,
}

impl Observation for BeesObservation {
    type Details = Details;

    fn here(&self) -> Point {
        self.me.position
    }

    fn thing(&self, id: ThingId) -> Option<&Seen<Details>> {
        if is_flower(id) {
            self.flowers.get(id)
        } else if id == self.me.id {
            Some(&self.me)
        } else {
            self.bees.get(id)
        }
    }
}

impl BeesObservation {
    pub(super) fn update(&mut self, game: &Bees, agent: AgentId) {
        let eye = game.eye(agent);
        let me = ThingId(agent.0);
        let settings = &game.settings;

        let plot = |flower| game.plot_of(flower).map(|plot| &game.plots[plot]);
        let place_of_flower = |flower| Some(plot(flower)?.at);
        let describe_flower = |flower, distance: f32| {
            let plot = plot(flower);
            Details {
                pollen: plot.map_or(0, |plot| plot.pollen),
                visitors: plot.map_or(0, |plot| plot.visitors),
                in_reach: distance <= settings.reach,
                ..Details::default()
            }
        };
        let has_vanished = |flower| plot(flower).is_none();
        self.flowers.look(&eye, &game.flower_grid, place_of_flower, describe_flower, has_vanished);

        let describe_bee = |other: ThingId, _| {
            let bee = &game.bees[other.0 as usize];
            Details { pollen: bee.load, velocity: bee.boid.velocity(), ..Details::default() }
        };
        let place = |other: ThingId| if other == me { None } else { Some(game.position(AgentId(other.0))) };
        self.bees.look(&Eye { memory: Ticks(0), ..eye }, &game.bee_grid, place, describe_bee, |_| false);

        self.me = Seen::now(me, game.position(agent), 0.0, describe_bee(me, 0.0));
        self.is_full = game.is_full(&game.bees[agent.index()]);
        self.is_at_hive = game.is_at_hive(agent);
        self.hive = settings.hive();
        self.hive_pollen = game.hive_pollen;
        self.population = game.bees.len() as u32;
        self.field = settings.field();
        self.time = game.now + game.head_start;
        self.turning = game.bees[agent.index()].turning(settings);
    }
}

impl Bees {
    pub(super) fn eye(&self, agent: AgentId) -> Eye<impl Fn(Point) -> bool> {
        Eye {
            position: self.position(agent),
            range: self.settings.sight,
            most: self.settings.attention as usize,
            memory: Ticks::from_seconds(self.settings.memory_seconds),
            now: self.now,
            is_clear: |_| true,
        }
    }
}
