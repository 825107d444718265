//! Scenario tests: a small level, agents put in their places, and what is expected of them.

mod challenge;
#[cfg(feature = "files")]
mod disk;
mod expectation;
mod expecting;
mod file;
mod grid;
mod judging;
mod keys;
mod lookup;
mod memory;
mod placing;
mod shapes;
mod start;
mod trial;

use hivestate_sim::{Footprint, GameEntry, Input, InputError, Placement, Setup, Source, Take};

pub use challenge::Challenge;
#[cfg(feature = "files")]
pub use disk::ScenarioOptions;
use expectation::Expectation;
#[doc(hidden)]
pub use keys::scenario_schema;
pub use trial::{Trial, Trying};

/// All that a `.scenario` file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScenarioFile {
    /// Its tests, in file order. There is at least one.
    pub scenarios: Vec<Scenario>,
    /// Its `[challenge]`, if it has one. All its scenarios then have the same game and side.
    pub challenge: Option<Challenge>,
}

/// One test of a mind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// What it shows.
    pub name: String,
    /// Its file and line.
    pub place: String,
    /// Its file alone.
    pub file: String,
    /// Its line alone, counting from 1.
    pub line: usize,
    /// Its game.
    pub game: GameEntry,
    /// The mind that it is written for, if it names one.
    pub mind: Option<Source>,
    /// What passing it is worth.
    pub marks: u32,
    /// A brain forfeits, and so fails, if one think takes more operations than this.
    pub budget: Option<u64>,
    side: usize,
    seeds: u32,
    must_pass: u32,
    /// The side under test has a brain that does nothing.
    setup: Setup,
    placements: Vec<WrittenPlacement>,
    expectations: Vec<Expectation>,
}

#[derive(Clone, Debug)]
struct WrittenPlacement {
    placement: Placement,
    /// The line that asks for it.
    line: usize,
    /// Whether `start` asks for it, and not `place`.
    is_start: bool,
}

impl Scenario {
    /// The side under test, as its place among the game's sides.
    pub fn side(&self) -> usize {
        self.side
    }

    /// How many seeds it has, from 0 up. A trial stops as soon as its verdict is certain, so it may play fewer.
    pub fn seeds(&self) -> u32 {
        self.seeds
    }

    /// On how many of those seeds a mind has to pass.
    pub fn must_pass(&self) -> u32 {
        self.must_pass
    }

    /// About how much memory its match takes.
    pub fn footprint(&self) -> Result<Footprint, InputError> {
        self.game.footprint(&self.setup)
    }

    /// Its match, before the first tick.
    pub fn start(&self, mind: &Source, seed: u64) -> Result<Take, InputError> {
        let mut setup = self.setup.clone();
        setup.seed = seed;
        setup.brains[self.side] = mind.clone();
        let mut take = Take::start(&self.game, &setup).map_err(|error| {
            error.at_line(&self.file, self.line).note(format!("in the scenario at {}", self.place))
        })?;
        take.limit_work(self.budget);
        for WrittenPlacement { placement, line, is_start } in &self.placements {
            take.apply(Input::Place(placement.clone())).map_err(|mut error| {
                if *is_start {
                    error =
                        error.note(format!("the game refuses the {} that `start` gives it", placement.name));
                }
                error.at_line(&self.file, *line).note(format!("at {}:{line}", self.file))
            })?;
        }
        Ok(take)
    }
}
