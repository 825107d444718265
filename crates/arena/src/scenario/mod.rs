//! Scenario tests: a small level, agents put in their places, and what is expected of them.

mod expectation;
mod file;
mod grid;
mod trial;

use std::path::Path;

use hivestate_sim::{GameEntry, Input, InputError, Placement, Setup, Source, Take};

use expectation::Expectation;
pub use trial::Trial;

/// One test of a mind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// What it shows.
    pub name: String,
    /// Its file and line.
    pub place: String,
    /// Its game.
    pub game: GameEntry,
    /// The mind that it is written for, if it names one.
    pub mind: Option<Source>,
    /// What passing it is worth.
    pub marks: u32,
    side: usize,
    seeds: u32,
    /// The side under test has a brain that does nothing.
    setup: Setup,
    /// Each with its file and line.
    placements: Vec<(Placement, String)>,
    expectations: Vec<Expectation>,
}

impl Scenario {
    /// The scenarios in a file, which may be for any of these games. Each is set up once, to find its mistakes.
    pub fn read(path: &Path, games: &[GameEntry]) -> Result<Vec<Self>, InputError> {
        let scenarios = file::read(&Source::read(path)?, path.parent().unwrap_or(Path::new("")), games)?;
        scenarios
            .iter()
            .try_for_each(|scenario| scenario.start(&scenario.setup.brains[scenario.side], 0).map(drop))?;
        Ok(scenarios)
    }

    /// Its match, before the first tick.
    pub fn start(&self, mind: &Source, seed: u64) -> Result<Take, InputError> {
        let mut setup = self.setup.clone();
        (setup.seed, setup.brains[self.side]) = (seed, mind.clone());
        let mut take = Take::start(&self.game, &setup)
            .map_err(|error| error.note(format!("in the scenario at {}", self.place)))?;
        for (placement, place) in &self.placements {
            take.apply(Input::Place(placement.clone())).map_err(|error| error.note(format!("at {place}")))?;
        }
        Ok(take)
    }
}
