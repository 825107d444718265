//! A match of bees that a test can stage and read.

use hivestate_nav::{Boid, Point};
use hivestate_sim::{Match, Setup, Source};
use serde_json::Value;

use crate::bees::Bees;

/// One bee, and no flowers but those that a test plants.
pub const ALONE: &str = "starting_bees=1 max_bees=1 flowers=0";

pub struct Meadow {
    pub playing: Match<Bees>,
    /// As `--events` writes them.
    pub events: Vec<Value>,
}

pub fn setup(settings: &str, seed: u64) -> Setup {
    let mut setup = Setup::default();
    setup.seed = seed;
    setup.settings = settings.split_whitespace().map(Into::into).collect();
    setup
}

impl Meadow {
    pub fn new(settings: &str) -> Self {
        Self::of(&setup(settings, 1))
    }

    pub fn with_brain(brain: &str, settings: &str) -> Self {
        let mut setup = setup(settings, 1);
        setup.brains.push(Source::new("test", brain));
        Self::of(&setup)
    }

    pub fn of(setup: &Setup) -> Self {
        Self { playing: setup.start().unwrap(), events: Vec::new() }
    }

    pub fn game(&mut self) -> &mut Bees {
        self.playing.game_mut()
    }

    pub fn boid(&self, bee: usize) -> Boid {
        self.playing.world().game().bees[bee].boid
    }

    pub fn place(&mut self, bee: usize, at: Point) -> &mut Self {
        let game = self.game();
        game.bees[bee].boid = Boid::new(game.settings.build(), at, [1.0, 0.0]);
        game.reindex();
        self
    }

    pub fn plant(&mut self, at: Point, pollen: u32) -> &mut Self {
        let game = self.game();
        game.settings.flower_pollen_min = pollen;
        game.settings.flower_pollen_max = pollen;
        game.plant(at);
        self
    }

    pub fn play(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.playing.tick();
            self.events.extend(
                self.playing.world().happenings().iter().map(|event| serde_json::to_value(event).unwrap()),
            );
        }
        self
    }

    /// One number from each event of a kind.
    pub fn read(&self, kind: &str, field: &str) -> Vec<u64> {
        self.events
            .iter()
            .filter(|event| event["kind"] == kind)
            .map(|event| event[field].as_u64().unwrap())
            .collect()
    }

    /// The states that a bee has entered. One entered twice running counts once.
    pub fn states(&self, bee: usize) -> Vec<&str> {
        self.state_changes(bee).map(|event| event["to"].as_str().unwrap()).collect()
    }

    /// The tick at which it entered each of those.
    pub fn state_ticks(&self, bee: usize) -> Vec<u64> {
        self.state_changes(bee).map(|event| event["tick"].as_u64().unwrap()).collect()
    }

    fn state_changes(&self, bee: usize) -> impl Iterator<Item = &Value> {
        self.events.iter().filter(move |event| {
            event["kind"] == "state" && event["agent"] == bee && event["from"] != event["to"]
        })
    }
}
