//! A round robin of the minds in a folder, which can be stopped and resumed, and played anywhere.

mod entries;
mod ratings;
mod recall;
mod report;
mod sheets;
mod store;
mod table;
mod task;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hivestate_sim::{GameEntry, InputError, NEVER, ShouldStop};

use crate::batch::{self, Batch};
use crate::match_result::MatchResult;
use crate::{Series, files};
use entries::Entrant;
pub use recall::recall;
use store::Store;
pub use table::{Absentee, Standing, Table};
use task::{Conditions, Key};
pub use task::{Played, Task};

/// Every entry plays the series against every other. While it is open, no other can use its folder.
pub struct Tournament {
    game: GameEntry,
    series: Series,
    /// In the order of their names.
    entrants: Vec<Entrant>,
    absent: Vec<Absentee>,
    /// For each level.
    conditions: Vec<StoredConditions>,
    store: Store,
    out: PathBuf,
    /// What is left of the schedule. It is never held whole.
    schedule: Box<dyn Iterator<Item = Fixture> + Send>,
}

struct StoredConditions {
    /// In the database.
    row: i64,
    conditions: Conditions,
}

/// A match on the schedule.
#[derive(Clone, Copy)]
struct Fixture {
    /// By side.
    entries: [usize; 2],
    round: u64,
}

/// A match that has been played.
struct FinishedMatch {
    fixture: Fixture,
    /// Its row in the database, by which users know it.
    number: i64,
    result: MatchResult,
}

impl Tournament {
    /// Reads the submissions in `folder`, starts each bot once to see that it loads, and opens the database in `out`.
    /// A series with no levels plays all of the game's own.
    pub fn open(game: &GameEntry, folder: &Path, out: &Path, series: Series) -> Result<Self, InputError> {
        Self::open_unless(game, folder, out, series, NEVER)
    }

    #[doc(hidden)]
    pub fn open_unless(
        game: &GameEntry,
        folder: &Path,
        out: &Path,
        mut series: Series,
        should_stop: ShouldStop,
    ) -> Result<Self, InputError> {
        if series.levels.is_empty() && series.setup.level.is_none() {
            series.levels = game.info.levels.iter().map(Into::into).collect();
        }
        series.check(game)?;
        series.bots.check()?;
        let submissions = entries::list(folder)?;
        if out.canonicalize().is_ok_and(|out| folder.canonicalize().is_ok_and(|folder| folder == out)) {
            return Err(InputError::new(
                "the results need a folder of their own, apart from the submissions",
            ));
        }
        let store = Store::open(out)?;
        let (entrants, absent) = entries::admit(game, &series, submissions, &store, should_stop)?;
        if entrants.len() < 2 {
            let count = entrants.len();
            let mut error =
                InputError::new(format!("{} needs two entries that load, and has {count}", folder.display()));
            for absentee in &absent {
                error = error.note(format!("{}: {}", absentee.name, absentee.error));
            }
            return Err(error);
        }
        let mut conditions = Vec::new();
        for round in 0..series.levels.len().max(1) as u64 {
            let fresh = Conditions::of(game, series.round(round), series.budget);
            let row = store.intern("conditions", &fresh.essence(), &fresh)?;
            conditions.push(StoredConditions { row, conditions: store.with_stored_reading(row, fresh)? });
        }
        let schedule = schedule(entrants.len(), &series);
        Ok(Self { game: *game, series, entrants, absent, conditions, store, out: out.into(), schedule })
    }

    /// Drops the results that came by forfeit, so that those matches are played again.
    pub fn forget_forfeits(&mut self) -> Result<(), InputError> {
        self.store.forget_forfeits()
    }

    /// How many matches of the schedule have no result yet.
    pub fn missing(&self) -> Result<u64, InputError> {
        let mut missing = 0;
        for fixture in schedule(self.entrants.len(), &self.series) {
            if self.store.find(self.key(fixture))?.is_none() {
                missing += 1;
            }
        }
        Ok(missing)
    }

    /// Plays them on all of rayon's threads. `played` is called after each.
    pub fn play(&mut self, played: &mut (dyn FnMut() + Send)) -> Result<(), InputError> {
        self.play_unless(played, NEVER)
    }

    #[doc(hidden)]
    pub fn play_unless(
        &mut self,
        played: &mut (dyn FnMut() + Send),
        should_stop: ShouldStop,
    ) -> Result<(), InputError> {
        let games = [self.game];
        batch::run(self, |task| task.play_unless(&games, should_stop), played)
    }

    /// The next of them, to play elsewhere and then [`commit`](Self::commit).
    pub fn next_task(&mut self) -> Result<Option<Task>, InputError> {
        while let Some(fixture) = self.schedule.next() {
            let key = self.key(fixture);
            if self.store.find(key)?.is_none() {
                let entries = fixture.entries.map(|entry| self.entrants[entry].submission.clone());
                let conditions = self.conditions_of(fixture).conditions.clone();
                return Ok(Some(Task { key, conditions, entries }));
            }
        }
        Ok(None)
    }

    /// Stores a result. A second one for the same match is dropped.
    pub fn commit(&mut self, played: &Played) -> Result<(), InputError> {
        self.store.add(played)
    }

    /// Works out the table, and writes `standings.csv`, `matches.csv` and `report.html`.
    pub fn finish(&self) -> Result<Table, InputError> {
        let table = Table::of(self)?;
        self.write_file("standings.csv", |out| sheets::standings(&table, out))?;
        self.write_file("matches.csv", |out| sheets::matches(self, out))?;
        self.write_file("report.html", |out| report::write(self, &table, out))?;
        Ok(table)
    }

    fn write_file(
        &self,
        name: &str,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), InputError> {
        let path = self.out.join(name);
        files::replace(&path, contents)
            .map_err(|error| InputError::new(format!("cannot write {}: {error}", path.display())))
    }

    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        pairs(self.entrants.len())
    }

    /// Each of a pair's matches that has been played.
    fn results(&self, pair: [usize; 2]) -> impl Iterator<Item = Result<FinishedMatch, InputError>> {
        fixtures(pair, self.series.rounds()).filter_map(|fixture| self.result_of(fixture).transpose())
    }

    fn result_of(&self, fixture: Fixture) -> Result<Option<FinishedMatch>, InputError> {
        let found = self.store.find(self.key(fixture))?;
        Ok(found.map(|(number, result)| FinishedMatch { fixture, number, result }))
    }

    fn key(&self, fixture: Fixture) -> Key {
        Key {
            conditions: self.conditions_of(fixture).row,
            entries: fixture.entries.map(|entry| self.entrants[entry].row),
            seed: self.series.setup.seed.wrapping_add(fixture.round),
        }
    }

    fn conditions_of(&self, fixture: Fixture) -> &StoredConditions {
        &self.conditions[self.series.level_of(fixture.round)]
    }

    fn level_name(&self, fixture: Fixture) -> &str {
        self.conditions_of(fixture).conditions.level.as_ref().map_or("", |level| level.name())
    }
}

impl Batch for Tournament {
    type Job = Task;
    type Done = Played;

    fn next(&mut self) -> Result<Option<Task>, InputError> {
        self.next_task()
    }

    fn take(&mut self, played: Played) -> Result<(), InputError> {
        self.commit(&played)
    }
}

fn schedule(entrants: usize, series: &Series) -> Box<dyn Iterator<Item = Fixture> + Send> {
    let rounds = series.rounds();
    Box::new(pairs(entrants).flat_map(move |pair| fixtures(pair, rounds)))
}

fn pairs(entrants: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..entrants).flat_map(move |one| (one + 1..entrants).map(move |other| [one, other]))
}

fn fixtures([one, other]: [usize; 2], rounds: u64) -> impl Iterator<Item = Fixture> {
    (0..rounds).flat_map(move |round| {
        [Fixture { entries: [one, other], round }, Fixture { entries: [other, one], round }]
    })
}
