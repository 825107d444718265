//! Scenario tests: a small level, agents put in their places, and what is expected of them.

mod expectation;
mod file;
mod grid;
mod judge;
mod minds;
mod nodes;
mod placing;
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
}

/// How to read scenarios. By default they keep their own minds, and may name no bot.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScenarioOptions {
    /// Whether other minds are to be tested than the scenarios name. Those need not exist, and each `mind` is `None`.
    pub ignores_minds: bool,
    /// With these, `mind` and `against` may name a bot's script or folder, which is run when the scenario is played.
    /// A scenario can never name a command, since nobody expects that of a file of tests.
    #[cfg(feature = "bots")]
    pub bots: Option<crate::BotOptions>,
}

impl Scenario {
    /// The scenarios in a file, which may be for any of these games. Each is set up once, to find its mistakes.
    /// None of them can start a process: one that names a bot is refused.
    pub fn read(path: &Path, games: &[GameEntry]) -> Result<Vec<Self>, InputError> {
        Self::read_with(path, games, &ScenarioOptions::default())
    }

    /// The same, to test other minds than the scenarios name. Those need not exist, and each `mind` is `None`.
    pub fn read_without_minds(path: &Path, games: &[GameEntry]) -> Result<Vec<Self>, InputError> {
        Self::read_with(path, games, &ScenarioOptions { ignores_minds: true, ..ScenarioOptions::default() })
    }

    /// The same, with a say in their minds. Reading starts no bot.
    pub fn read_with(
        path: &Path,
        games: &[GameEntry],
        options: &ScenarioOptions,
    ) -> Result<Vec<Self>, InputError> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let scenarios = file::read(&Source::read(path)?, folder, games, options)?;
        for scenario in &scenarios {
            scenario.start(&scenario.setup.brains[scenario.side], 0)?;
        }
        Ok(scenarios)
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
        for WrittenPlacement { placement, line } in &self.placements {
            take.apply(Input::Place(placement.clone()))
                .map_err(|error| error.at_line(&self.file, *line).note(format!("at {}:{line}", self.file)))?;
        }
        Ok(take)
    }
}
