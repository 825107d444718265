//! The state of a meadow, as plain data.

use hivestate_brain::ThingId;
use hivestate_nav::steering::Wander;
use hivestate_nav::{Boid, Point, PointGrid};
use hivestate_sim::{AgentId, Dice, Ticks};

use super::{BeesEvent, BeesSettings};
use crate::contest::Contest;
use crate::distance;

/// A hive, its bees and their meadow.
#[derive(Clone)]
pub struct Bees {
    pub(super) settings: BeesSettings,
    pub(super) seed: u64,
    pub(super) now: Ticks,
    /// What the clock showed before the first tick. Only a scenario sets it.
    pub(super) head_start: Ticks,
    pub(super) hive_pollen: u64,
    /// All the pollen that bees have ever deposited.
    pub(super) brought_home: u64,
    pub(super) bees: Vec<Bee>,
    /// First one for each wild flower, then those that viewers have planted in.
    pub(super) plots: Vec<Plot>,
    pub(super) wild_dice: Dice,
    pub(super) planting_dice: Dice,
    /// Plantings since the last tick, still to be reported.
    pub(super) unreported: Vec<BeesEvent>,
    pub(super) bee_grid: PointGrid,
    pub(super) flower_grid: PointGrid,
    pub(super) have_flowers_changed: bool,
    pub(super) contest: Contest,
}

#[derive(Clone)]
pub(super) struct Bee {
    pub boid: Boid,
    pub course: Course,
    /// What it steers with on this tick.
    pub force: Point,
    pub load: u32,
    pub gathering: Option<Gathering>,
    pub is_depositing: bool,
    pub flight_dice: Dice,
    pub tie_dice: Dice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Course {
    Hover,
    To(Point),
    Wander(Wander),
    /// The force that its mind has asked for.
    Steer(Point),
}

/// A bee's work on a flower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gathering {
    pub flower: ThingId,
    /// How long the bee has spent at it.
    pub ticks: u32,
}

/// Room for one flower at a time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plot {
    pub at: Point,
    /// With none, there is no flower.
    pub pollen: u32,
    /// Tells its flowers apart, so that a bee never takes a new one for the one that it was after.
    pub generation: u32,
    /// The bees that gathered from it on the last tick.
    pub visitors: u32,
    pub regrows_at: Option<Ticks>,
}

/// A bee's identifier is its agent's number. A flower's has the top bit set, then its generation, then its plot.
const FLOWER_BIT: u32 = 1 << 31;
const PLOT_BITS: u32 = 18;

impl Plot {
    pub fn flower(&self, index: usize) -> Option<ThingId> {
        if self.pollen == 0 {
            return None;
        }
        Some(ThingId(FLOWER_BIT | self.generation << PLOT_BITS | index as u32))
    }
}

pub(super) fn is_flower(thing: ThingId) -> bool {
    thing.0 & FLOWER_BIT != 0
}

fn plot_index(flower: ThingId) -> usize {
    (flower.0 & ((1 << PLOT_BITS) - 1)) as usize
}

pub(super) fn label(thing: ThingId) -> String {
    if is_flower(thing) {
        format!("flower {}", plot_index(thing) + 1)
    } else {
        format!("bee {}", thing.0 + 1)
    }
}

impl Bees {
    pub(super) fn set_up(settings: BeesSettings, seed: u64) -> Self {
        let mut game = Self {
            seed,
            now: Ticks(0),
            head_start: Ticks(0),
            hive_pollen: settings.starting_pollen.into(),
            brought_home: 0,
            bees: Vec::new(),
            plots: vec![Plot::default(); settings.flowers as usize],
            wild_dice: Dice::new(seed, "wild flowers", 0),
            planting_dice: Dice::new(seed, "planted flowers", 0),
            unreported: Vec::new(),
            bee_grid: PointGrid::default(),
            flower_grid: PointGrid::default(),
            have_flowers_changed: true,
            contest: Contest::default(),
            settings,
        };
        for plot in 0..game.plots.len() {
            game.grow_wild_flower(plot);
        }
        game.release_starting_bees();
        game.reindex();
        game
    }

    /// The pollen in the hive now.
    pub fn hive_pollen(&self) -> u64 {
        self.hive_pollen
    }

    /// All the pollen that bees have ever deposited.
    pub fn brought_home(&self) -> u64 {
        self.brought_home
    }

    /// The plot of a flower, while that flower still stands.
    pub(super) fn plot_of(&self, flower: ThingId) -> Option<usize> {
        let index = plot_index(flower);
        let standing = self.plots.get(index)?.flower(index)?;
        if standing == flower { Some(index) } else { None }
    }

    pub(super) fn position(&self, agent: AgentId) -> Point {
        self.bees[agent.index()].boid.position()
    }

    pub(super) fn is_at_hive(&self, agent: AgentId) -> bool {
        distance(self.position(agent), self.settings.hive()) <= self.settings.hive_radius
    }

    pub(super) fn is_full(&self, bee: &Bee) -> bool {
        let capacity = if self.settings.capacity == 0 { u32::MAX } else { self.settings.capacity };
        bee.load >= capacity
    }

    pub(super) fn reindex(&mut self) {
        self.bee_grid.refill((0..).zip(self.bees.iter().map(|bee| bee.boid.position())));
        if std::mem::take(&mut self.have_flowers_changed) {
            let plots = self.plots.iter().enumerate();
            self.flower_grid.refill(plots.filter_map(|(index, plot)| Some((plot.flower(index)?.0, plot.at))));
        }
    }
}
