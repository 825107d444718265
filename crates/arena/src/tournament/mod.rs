//! A contest of the minds in a folder, which can be stopped and resumed, and played anywhere.

mod absentee;
mod aliases;
mod by_score;
mod counting;
mod disguise;
mod entries;
mod ratings;
mod recall;
mod report;
mod sheets;
mod store;
mod submitted;
mod table;
mod task;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hivestate_sim::{GameEntry, InputError, NEVER, ShouldStop};

use crate::batch::{self, Batch};
use crate::bots::submission::Submission;
use crate::match_result::MatchResult;
use crate::{Class, ClassOptions, Series, files};
pub use absentee::Absentee;
pub use by_score::MeanScore;
use entries::Entrant;
pub use recall::recall;
use store::Store;
pub use table::{Standing, Table};
use task::{Conditions, Key, Lineup};
pub use task::{Played, Task};

/// How a tournament reads its submissions, and what it calls them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TournamentOptions {
    /// A [list of the students](ClassOptions::roster).
    pub roster: Option<PathBuf>,
    /// Whether the results have aliases in place of the students' names. The key to them is `aliases.csv`.
    pub has_aliases: bool,
}

/// Every entry plays the series against every other. Or, if the entries take one [side](Series::side) in turn, each
/// plays as many matches as the series has, on the same seeds, and they are ranked by their mean scores.
///
/// While it is open, no other tournament can use its folder.
pub struct Tournament {
    game: GameEntry,
    series: Series,
    /// The submissions in the order of their files or aliases, and then the extra entries.
    entrants: Vec<Entrant>,
    absent: Vec<Absentee>,
    remarks: Vec<String>,
    /// Whether an export or a roster said who the students are.
    is_identified: bool,
    /// The minds of the other sides, in order, if the entries take one side in turn.
    fixed_minds: Vec<Arc<Submission>>,
    /// For each level.
    conditions: Vec<StoredConditions>,
    store: Store,
    out: PathBuf,
    program_name: String,
    /// The key to the aliases, if it could not be written at the start. It is tried again with the results.
    unwritten_key: Option<Vec<u8>>,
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
    /// By side. Where the entries do not meet, both are the one that plays.
    entries: [usize; 2],
    round: u64,
}

impl Fixture {
    fn alone(entry: usize, round: u64) -> Self {
        Self { entries: [entry, entry], round }
    }
}

/// A match that has been played.
struct FinishedMatch {
    fixture: Fixture,
    /// Its row in the database, by which users know it.
    number: i64,
    result: MatchResult,
}

impl Tournament {
    /// Reads the submissions in `folder`, which may be a zip. Then it starts each bot once to see that it
    /// loads, and opens the database in `out`.
    /// A series with no levels plays the game's [default ones](hivestate_sim::GameInfo::default_levels).
    pub fn open(game: &GameEntry, folder: &Path, out: &Path, series: Series) -> Result<Self, InputError> {
        Self::open_with(game, folder, out, series, &TournamentOptions::default(), NEVER)
    }

    /// The same, with a roster or aliases. It gives up with an error once `should_stop` says so.
    pub fn open_with(
        game: &GameEntry,
        folder: &Path,
        out: &Path,
        mut series: Series,
        options: &TournamentOptions,
        should_stop: ShouldStop,
    ) -> Result<Self, InputError> {
        series.fill_in_levels(game);
        let series = series.prepared_for(game)?;
        series.bots.check()?;
        let class_options = ClassOptions { roster: options.roster.clone(), ..ClassOptions::default() };
        let mut class = Class::read(folder, game, &class_options)?;
        let remarks = std::mem::take(&mut class.remarks);
        let is_identified = class.is_identified;
        let mut submissions = submitted::list(folder, class)?;
        entries::check_names_differ(&submissions, &series.extra_entries)?;
        if out.canonicalize().is_ok_and(|out| folder.canonicalize().is_ok_and(|folder| folder == out)) {
            return Err(InputError::new(
                "the results need a folder of their own, apart from the submissions",
            ));
        }
        let store = Store::open(out)?;
        let mut unwritten_key = None;
        if options.has_aliases {
            aliases::disguise(&mut submissions, &series.extra_entries, &store)?;
            let mut key = Vec::new();
            aliases::write_key(&submissions, &remarks, &mut key).expect("memory takes any bytes");
            if write_key(out, &key).is_err() {
                unwritten_key = Some(key);
            }
        }
        let fixed = entries::fixed_minds(game, &series, &store, should_stop)?;
        let (entrants, absent) = entries::admit(game, &series, &submissions, &store, should_stop)?;
        if entrants.len() < 2 {
            let count = entrants.len();
            let mut error = error_about(
                folder,
                format!("{} needs two entries that load, and has {count}", folder.display()),
            );
            for absentee in &absent {
                error = error.note(format!("{}: {}", absentee.name, absentee.in_short()));
            }
            return Err(error);
        }
        let fixed_rows: Vec<_> = fixed.iter().map(|mind| mind.row).collect();
        let mut conditions = Vec::new();
        for round in 0..series.levels.len().max(1) as u64 {
            let mut fresh = Conditions::of(game, series.round(round), series.budget);
            fresh.lineup = series.side.map(|side| Lineup {
                side,
                others: fixed.iter().map(|mind| mind.submission.source()).collect(),
            });
            let row = store.intern("conditions", &fresh.essence(&fixed_rows), &fresh)?;
            conditions.push(StoredConditions { row, conditions: store.with_stored_reading(row, fresh)? });
        }
        Ok(Self {
            game: *game,
            schedule: schedule(entrants.len(), &series),
            series,
            entrants,
            absent,
            remarks,
            is_identified,
            fixed_minds: fixed.into_iter().map(|mind| mind.submission).collect(),
            conditions,
            store,
            out: out.into(),
            program_name: "hivestate".into(),
            unwritten_key,
        })
    }

    /// Names the program in the command that the report gives for watching a match. It is `hivestate` unless changed.
    #[doc(hidden)]
    pub fn set_program_name(&mut self, name: &str) {
        self.program_name = name.into();
    }

    /// What was said of the [class](Class::remarks) as it was read. It has the students' names, even with aliases.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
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

    /// The same, but it gives up with an error once `should_stop` says so. The matches that were finished are kept.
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
                let conditions = self.conditions_of(fixture).conditions.clone();
                return Ok(Some(Task { key, conditions, entries: self.minds_of(fixture) }));
            }
        }
        Ok(None)
    }

    /// Stores a result. A second one for the same match is dropped.
    pub fn commit(&mut self, played: &Played) -> Result<(), InputError> {
        self.store.add(played)
    }

    /// Works out the table, and writes `standings.csv`, `matches.csv` and `report.html`. If one of them cannot be
    /// written, the others still are.
    pub fn finish(&self) -> Result<Table, InputError> {
        let table = Table::of(self)?;
        let mut outcomes = vec![
            write_file(&self.out.join("standings.csv"), |out| sheets::standings(self, &table, out)),
            write_file(&self.out.join("matches.csv"), |out| sheets::matches(self, &table, out)),
            write_file(&self.out.join("report.html"), |out| report::write(self, &table, out)),
        ];
        if let Some(key) = &self.unwritten_key {
            outcomes.push(write_key(&self.out, key));
        }
        files::all_written(
            outcomes,
            "the results are kept: put that right and run it again, which plays no match twice",
        )?;
        Ok(table)
    }

    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        pairs(self.entrants.len(), &self.series)
    }

    /// How many seeds are played.
    fn rounds(&self) -> u64 {
        rounds(&self.series)
    }

    /// By side.
    fn minds_of(&self, fixture: Fixture) -> Vec<Arc<Submission>> {
        let [first, second] = fixture.entries.map(|entry| self.entrants[entry].submission.clone());
        let Some(side) = self.series.side else { return vec![first, second] };
        let mut minds = self.fixed_minds.clone();
        minds.insert(side, first);
        minds
    }

    /// Each of a pair's matches that has been played.
    fn results(&self, pair: [usize; 2]) -> impl Iterator<Item = Result<FinishedMatch, InputError>> {
        fixtures(pair, self.rounds()).filter_map(|fixture| self.result_of(fixture).transpose())
    }

    fn result_of(&self, fixture: Fixture) -> Result<Option<FinishedMatch>, InputError> {
        let Some((number, mut result)) = self.store.find(self.key(fixture))? else { return Ok(None) };
        for forfeit in &mut result.forfeits {
            let is_of_second = self.game.info.sides.get(1).is_some_and(|side| side.name == forfeit.side);
            if let Some(disguise) = &self.entrants[fixture.entries[usize::from(is_of_second)]].disguise {
                disguise.hide_in_forfeit(forfeit);
            }
        }
        Ok(Some(FinishedMatch { fixture, number, result }))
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

fn write_key(folder: &Path, key: &[u8]) -> Result<(), InputError> {
    write_file(&folder.join("aliases.csv"), |out| out.write_all(key))
}

fn write_file(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), InputError> {
    files::replace(path, contents)
        .map_err(|error| error_about(path, format!("cannot write {}: {error}", path.display())))
}

/// An error whose message names this file or folder.
fn error_about(path: &Path, message: String) -> InputError {
    InputError::new(message).in_file(&path.to_string_lossy())
}

fn schedule(entrants: usize, series: &Series) -> Box<dyn Iterator<Item = Fixture> + Send> {
    let rounds = rounds(series);
    Box::new(pairs(entrants, series).flat_map(move |pair| fixtures(pair, rounds)))
}

fn rounds(series: &Series) -> u64 {
    if series.side.is_some() { series.matches } else { series.rounds() }
}

/// Every two entries that meet. Where they do not, each is paired with itself.
fn pairs(entrants: usize, series: &Series) -> impl Iterator<Item = [usize; 2]> + use<> {
    let do_meet = series.side.is_none();
    (0..entrants).flat_map(move |one| {
        let others = if do_meet { one + 1..entrants } else { one..one + 1 };
        others.map(move |other| [one, other])
    })
}

fn fixtures([one, other]: [usize; 2], rounds: u64) -> impl Iterator<Item = Fixture> {
    let matches_on_a_seed = if one == other { 1 } else { 2 };
    (0..rounds).flat_map(move |round| {
        let both_ways = [Fixture { entries: [one, other], round }, Fixture { entries: [other, one], round }];
        both_ways.into_iter().take(matches_on_a_seed)
    })
}
