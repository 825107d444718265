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
use std::sync::Arc;

use hivestate_sim::{Bots, GameEntry, InputError, NEVER, ShouldStop};
use rayon::prelude::*;

use crate::batch::{self, Batch};
use crate::bots::submission::Entry;
use crate::duel::{Duel, Series};
use crate::{files, stopped};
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
    /// For each level, with its row in the database.
    conditions: Vec<(i64, Conditions)>,
    store: Store,
    out: PathBuf,
    /// What is left of the schedule. It is never held whole.
    schedule: Box<dyn Iterator<Item = Fixture> + Send>,
}

struct Entrant {
    name: String,
    row: i64,
    entry: Arc<Entry>,
}

/// A match on the schedule.
#[derive(Clone, Copy)]
struct Fixture {
    /// By side.
    entries: [usize; 2],
    round: u64,
}

type Writer = fn(&Tournament, &Table, &mut dyn Write) -> io::Result<()>;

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
        series.check(game).and(series.bots.check())?;
        let submissions = entries::list(folder)?;
        if out.canonicalize().is_ok_and(|out| folder.canonicalize().is_ok_and(|folder| folder == out)) {
            return Err(InputError::new(
                "the results need a folder of their own, apart from the submissions",
            ));
        }
        let store = Store::open(out)?;
        let load = |(name, path): (_, PathBuf)| {
            let entry = load(game, &series, &path, should_stop);
            (!should_stop()).then_some((name, entry))
        };
        let loaded: Vec<_> =
            submissions.into_par_iter().map(load).collect::<Option<_>>().ok_or_else(stopped)?;
        let (mut entrants, mut absent) = (Vec::new(), Vec::new());
        for (name, entry) in loaded {
            match entry {
                Ok(entry) => {
                    entrants.push(Entrant {
                        name,
                        row: store.intern("entries", &entry, &entry.source())?,
                        entry: entry.into(),
                    });
                }
                Err(error) => absent.push(Absentee { name, error }),
            }
        }
        if entrants.len() < 2 {
            let few = InputError::new(format!(
                "{} needs two entries that load, and has {}",
                folder.display(),
                entrants.len()
            ));
            return Err(absent.iter().fold(few, |few, it| few.note(format!("{}: {}", it.name, it.error))));
        }
        let conditions = (0..series.levels.len().max(1) as u64).map(|round| {
            let conditions = Conditions::of(game, series.round(round), series.budget);
            let row = store.intern("conditions", &conditions.essence(), &conditions)?;
            Ok((row, store.with_stored_reading(row, conditions)?))
        });
        let (conditions, rounds) = (conditions.collect::<Result<_, InputError>>()?, series.rounds());
        let schedule = Box::new(pairs(entrants.len()).flat_map(move |pair| fixtures(pair, rounds)));
        Ok(Self { game: *game, series, entrants, absent, conditions, store, out: out.into(), schedule })
    }

    /// Drops the results that came by forfeit, so that those matches are played again.
    pub fn forget_forfeits(&mut self) -> Result<(), InputError> {
        self.store.forget_forfeits()
    }

    /// How many matches of the schedule have no result yet.
    pub fn missing(&self) -> Result<u64, InputError> {
        let mut schedule = self.pairs().flat_map(|pair| fixtures(pair, self.series.rounds()));
        schedule
            .try_fold(0, |sum, fixture| Ok(sum + u64::from(self.store.find(self.key(fixture))?.is_none())))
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
                let entries = fixture.entries.map(|entry| self.entrants[entry].entry.clone());
                return Ok(Some(Task { key, conditions: self.conditions_of(fixture).1.clone(), entries }));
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
        let writers: [(_, Writer); 3] = [
            ("standings.csv", sheets::standings),
            ("matches.csv", sheets::matches),
            ("report.html", report::write),
        ];
        for (name, write) in writers {
            let path = self.out.join(name);
            files::replace(&path, |out| write(self, &table, out))
                .map_err(|error| InputError::new(format!("cannot write {}: {error}", path.display())))?;
        }
        Ok(table)
    }

    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        pairs(self.entrants.len())
    }

    /// Each of a pair's matches that has been played, with its number.
    fn results(&self, pair: [usize; 2]) -> impl Iterator<Item = Result<(Fixture, i64, Duel), InputError>> {
        fixtures(pair, self.series.rounds()).filter_map(|fixture| {
            Some(
                self.store.find(self.key(fixture)).transpose()?.map(|(number, duel)| (fixture, number, duel)),
            )
        })
    }

    fn key(&self, fixture: Fixture) -> Key {
        let (entries, seed) = (
            fixture.entries.map(|it| self.entrants[it].row),
            self.series.setup.seed.wrapping_add(fixture.round),
        );
        Key { conditions: self.conditions_of(fixture).0, entries, seed }
    }

    fn conditions_of(&self, fixture: Fixture) -> &(i64, Conditions) {
        &self.conditions[self.series.level_of(fixture.round)]
    }

    fn level_name(&self, fixture: Fixture) -> &str {
        self.conditions_of(fixture).1.level.as_ref().map_or("", |level| level.name())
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

fn pairs(entrants: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..entrants).flat_map(move |one| (one + 1..entrants).map(move |other| [one, other]))
}

fn fixtures([one, other]: [usize; 2], rounds: u64) -> impl Iterator<Item = Fixture> {
    (0..rounds).flat_map(move |round| [[one, other], [other, one]].map(|entries| Fixture { entries, round }))
}

fn load(game: &GameEntry, series: &Series, path: &Path, should_stop: ShouldStop) -> Result<Entry, String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (entry, mut setup) = (Entry::read(game, path, &name, series.bots)?, series.round(0));
    setup.brains = vec![entry.source()];
    let mut bots = Bots::new(game, &setup).map_err(|error| error.to_string())?;
    match bots.start_unless(should_stop).ok_or_else(|| stopped().to_string())?.pop() {
        Some(fault) => Err([vec![fault.reason], fault.output].concat().join("\n")),
        None => Ok(entry),
    }
}
