//! What a viewer is shown.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Insight};
use serde::Serialize;
use serde_bytes::ByteBuf;

use super::Bees;
use super::state::{Bee, Course};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "bees.ts"))]
pub(super) struct Harvest {
    bees: u32,
    #[cfg_attr(test, ts(type = "number"))]
    hive_pollen: u64,
    #[cfg_attr(test, ts(type = "number"))]
    brought_home: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "bees.ts"))]
pub(super) struct BeesScenery {
    field: Point,
    hive: Point,
    hive_radius: f32,
    max_bees: u32,
    bee_cost: u32,
    most_flowers: u32,
    flower_pollen_max: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "bees.ts"))]
pub(super) struct BeesView {
    /// Thirteen bytes a bee, since there may be thousands: x and y as little-endian f32, then the heading's x and y
    /// and the bank as signed bytes of 1/127, the share of top speed in 1/255, and the load up to 255.
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    bees: ByteBuf,
    /// The identifier, the place and the pollen of each.
    flowers: Vec<(u32, Point, u32)>,
    harvest: Harvest,
}

impl Harvest {
    pub fn of(game: &Bees) -> Self {
        Self { bees: game.bees.len() as u32, hive_pollen: game.hive_pollen, brought_home: game.brought_home }
    }
}

impl BeesScenery {
    pub fn of(game: &Bees) -> Self {
        let settings = &game.settings;
        Self {
            field: settings.field(),
            hive: settings.hive(),
            hive_radius: settings.hive_radius,
            max_bees: settings.max_bees,
            bee_cost: settings.bee_cost,
            most_flowers: game.most_plots() as u32,
            flower_pollen_max: settings.flower_pollen_max,
        }
    }
}

impl BeesView {
    pub fn of(game: &Bees) -> Self {
        let pack = |Bee { boid, load, .. }: &Bee| {
            let [x, y] = boid.heading();
            let attitude = [x, y, boid.bank()].map(|share| (share * 127.0).round() as i8 as u8);
            let effort = [(255.0 * boid.speed() / game.settings.max_speed) as u8, (*load).min(255) as u8];
            // The low bits would be noise to a recording's compression.
            let place = boid.position().map(|axis| (axis * 32.0).round() / 32.0);
            place.into_iter().flat_map(f32::to_le_bytes).chain(attitude).chain(effort)
        };
        let plots = game.plots.iter().enumerate();
        Self {
            bees: ByteBuf::from(game.bees.iter().flat_map(pack).collect::<Vec<_>>()),
            flowers: plots
                .filter_map(|(index, plot)| Some((plot.flower(index)?.0, plot.at, plot.pollen)))
                .collect(),
            harvest: Harvest::of(game),
        }
    }
}

pub(super) fn insight(game: &Bees, agent: AgentId) -> Insight {
    let mut insight = Insight::default();
    insight.sight = game.eye(agent).outline();
    if let Course::To(goal) = game.bees[agent.index()].course {
        insight.path = vec![goal];
        insight.target = Some(goal);
    }
    insight
}
