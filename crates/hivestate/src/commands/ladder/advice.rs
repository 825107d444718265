//! The commands that a climb suggests: to watch a match, and to read a rung.

use std::path::Path;

use hivestate_arena::{Loss, Rung, Series, command_line};
use hivestate_sim::{GameEntry, InputError, MindKind};

use crate::cli::{LadderArguments, MatchOptions};
use crate::commands::contest::Contest;
use crate::program::Program;

pub struct Commands<'a> {
    program: Program,
    game: &'a GameEntry,
    arguments: &'a LadderArguments,
    /// All that the matches have in common.
    options: MatchOptions,
    series: Series,
}

/// One match of a series.
struct Fixture<'a> {
    seed: u64,
    level: Option<&'a str>,
    /// The side of the mind that is watched.
    side: usize,
}

impl<'a> From<&'a Loss> for Fixture<'a> {
    fn from(loss: &'a Loss) -> Self {
        Self { seed: loss.seed, level: loss.level.as_deref(), side: loss.side }
    }
}

impl<'a> Commands<'a> {
    pub fn new(program: Program, arguments: &'a LadderArguments, contest: &Contest, series: &Series) -> Self {
        let mut options = contest.options.clone();
        // The page would play a game with no end beyond the moment at which it was scored.
        options.seconds = series.setup.limit;
        Self { program, game: contest.game, arguments, options, series: series.clone() }
    }

    pub fn watch_loss(&self, rung: &Rung, loss: &Loss) -> Result<String, InputError> {
        self.watch(&self.arguments.mind, rung, &loss.into())
    }

    /// By score, the rung's own match on the seed of a loss. Minds that meet have no such match.
    pub fn watch_rung(&self, rung: &Rung, loss: &Loss) -> Result<Option<String>, InputError> {
        if self.series.side.is_none() {
            return Ok(None);
        }
        self.watch(Path::new(rung.name), rung, &loss.into()).map(Some)
    }

    pub fn watch_first_match(&self, rung: &Rung) -> Result<String, InputError> {
        let fixture = Fixture {
            seed: self.series.setup.seed,
            level: self.series.levels.first().map(|level| level.name()),
            side: self.series.side.unwrap_or(0),
        };
        self.watch(&self.arguments.mind, rung, &fixture)
    }

    /// The command that copies a rung's brain to a file. A mind in Rust has no text to copy.
    pub fn read(&self, rung: &Rung) -> Option<String> {
        if rung.kind != MindKind::Brain {
            return None;
        }
        let file = format!("{}.brain", rung.name);
        command_line::join([self.program.name, "new", self.game.info.name, &file, "--from", rung.name])
    }

    fn watch(&self, mind: &Path, rung: &Rung, fixture: &Fixture) -> Result<String, InputError> {
        let info = &self.game.info;
        let mut options = self.options.clone();
        options.levels = fixture.level.iter().map(Into::into).collect();
        options.minds.give(&info.sides[fixture.side], mind)?;
        if self.series.side.is_none() {
            options.minds.give(&info.sides[1 - fixture.side], Path::new(rung.name))?;
        }
        let mut more = self.arguments.budget.spelled().to_vec();
        if info.seats > 0 {
            // Otherwise the page seats the person in place of a mind, which makes it another match.
            more.extend(["--at", "0"]);
        }
        Ok(options.command(self.program, self.game, fixture.seed, &more))
    }
}
