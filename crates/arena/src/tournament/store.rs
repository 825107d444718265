//! The database. Each result is one transaction, so a run that is killed loses only the matches under way.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use hivestate_sim::{InputError, Source, stored_level};
use rusqlite::types::FromSql;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

use super::error_about;
use super::task::{Conditions, Key, Played};
use crate::match_result::MatchResult;

const FILE: &str = "tournament.db";
/// "Hive", in SQLite's `application_id`.
const APPLICATION: i32 = 0x4869_7665;
/// In its `user_version`.
const FORMAT: i32 = 1;
/// In `matches`, `first` and `second` are the two seats of a [`MatchResult`]. Where the entries do not meet, both name the
/// one that played, and its conditions name its side and the other minds.
const TABLES: &str = "
    CREATE TABLE entries (id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL UNIQUE, json TEXT NOT NULL);
    CREATE TABLE conditions (id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL UNIQUE, json TEXT NOT NULL);
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        first INTEGER NOT NULL REFERENCES entries, second INTEGER NOT NULL REFERENCES entries,
        conditions INTEGER NOT NULL REFERENCES conditions, seed INTEGER NOT NULL,
        winner INTEGER CHECK (winner IN (0, 1)), first_score REAL NOT NULL, second_score REAL NOT NULL,
        ticks INTEGER NOT NULL, hash TEXT NOT NULL, course INTEGER NOT NULL, forfeits TEXT NOT NULL,
        UNIQUE (first, second, conditions, seed));
    CREATE TABLE answers (match INTEGER PRIMARY KEY REFERENCES matches, inputs BLOB NOT NULL);";
/// Only a tournament with aliases has it. An owner is a student's id, or else their name.
const ALIASES: &str =
    "CREATE TABLE IF NOT EXISTS aliases (owner TEXT PRIMARY KEY, alias TEXT NOT NULL UNIQUE)";

pub(super) struct Store {
    connection: Connection,
    path: PathBuf,
    /// A run holds it. The system lets go of it when we end, however that is.
    lock: Option<File>,
}

/// A stored match, with all that it takes to play it again.
pub(super) struct StoredMatch {
    pub conditions: Conditions,
    pub minds: [Source; 2],
    pub seed: u64,
    pub hash: String,
    pub answers: Option<Vec<u8>>,
}

impl Store {
    /// For one run at a time.
    pub fn open(folder: &Path) -> Result<Self, InputError> {
        let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("tournament.lock")));
        let lock = lock
            .map_err(|error| error_about(folder, format!("cannot write to {}: {error}", folder.display())))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                error_about(folder, format!("another tournament is running in {}", folder.display()))
            }
            TryLockError::Error(error) => {
                error_about(folder, format!("cannot lock {}: {error}", folder.display()))
            }
        })?;
        let mut store = Self::connect(folder.join(FILE), OpenFlags::default())?;
        if store.query_value::<i64>("SELECT count(*) FROM sqlite_schema")? == 0 {
            let stamp = format!("PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT};");
            store.execute(&format!("BEGIN; {TABLES} {stamp} COMMIT;"))?;
        }
        store.check_format()?;
        store.lock = Some(lock);
        store.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")?;
        Ok(store)
    }

    /// It may be in use by a run.
    pub fn open_to_read(path: &Path) -> Result<Self, InputError> {
        let path = if path.is_dir() { path.join(FILE) } else { path.into() };
        let store = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        store.check_format()?;
        Ok(store)
    }

    /// The row in `entries` or `conditions` of whatever has this essence. It is added if it is new.
    pub fn intern(
        &self,
        table: &'static str,
        essence: &impl Serialize,
        kept: &impl Serialize,
    ) -> Result<i64, InputError> {
        let packed = rmp_serde::to_vec(essence).map_err(|error| self.error(error))?;
        let fingerprint = format!("{:032x}", xxh3_128(&packed));
        let insert = format!("INSERT OR IGNORE INTO {table} (fingerprint, json) VALUES (?, ?)");
        let select = format!("SELECT id FROM {table} WHERE fingerprint = ?");
        self.with(|database| {
            database.execute(&insert, [&fingerprint, &to_json(kept)?])?;
            database.query_row(&select, [&fingerprint], |row| row.get(0))
        })
    }

    /// A tournament that an earlier release began goes on with its level read as it was, so that it stays one contest.
    pub fn with_stored_reading(
        &self,
        row: i64,
        mut conditions: Conditions,
    ) -> Result<Conditions, InputError> {
        let query = "SELECT json FROM conditions WHERE id = ?";
        let stored: Conditions =
            self.with(|database| database.query_row(query, [row], |found| from_json(found, 0)))?;
        if let (Some(level), Some(stored)) = (&mut conditions.level, &stored.level) {
            stored_level::read_like(level, stored);
        }
        Ok(conditions)
    }

    /// A second result for the same match is dropped.
    pub fn add(&self, Played { key, result, answers }: &Played) -> Result<(), InputError> {
        self.with(|database| {
            let transaction = database.unchecked_transaction()?;
            let mut insert = database.prepare_cached(
                "INSERT OR IGNORE INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            )?;
            let rows_added = insert.execute(params![
                key.entries[0],
                key.entries[1],
                key.conditions,
                key.seed as i64,
                result.winner,
                result.scores[0],
                result.scores[1],
                result.ticks,
                result.hash,
                result.course as i64,
                to_json(&result.forfeits)?,
            ])?;
            if rows_added == 1
                && let Some(answers) = answers
            {
                database.execute("INSERT INTO answers VALUES (last_insert_rowid(), ?)", [&answers[..]])?;
            }
            transaction.commit()
        })
    }

    /// Each alias that has been given out, by its owner.
    pub fn aliases(&self) -> Result<BTreeMap<String, String>, InputError> {
        self.execute(ALIASES)?;
        self.with(|database| {
            let mut query = database.prepare("SELECT owner, alias FROM aliases")?;
            query.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
        })
    }

    pub fn add_alias(&self, owner: &str, alias: &str) -> Result<(), InputError> {
        self.with(|database| database.execute("INSERT INTO aliases VALUES (?, ?)", [owner, alias]).map(drop))
    }

    /// SQLite seeds these from the system.
    pub fn random_number(&self) -> Result<u64, InputError> {
        Ok(self.query_value::<i64>("SELECT random()")? as u64)
    }

    pub fn forget_forfeits(&self) -> Result<(), InputError> {
        let forfeited = "SELECT id FROM matches WHERE forfeits != '[]'";
        let deletions = format!(
            "DELETE FROM answers WHERE match IN ({forfeited}); DELETE FROM matches WHERE id IN ({forfeited});"
        );
        self.execute(&format!("BEGIN; {deletions} COMMIT;"))
    }

    /// A match's number and result, if it has been played.
    pub fn find(&self, key: Key) -> Result<Option<(i64, MatchResult)>, InputError> {
        let query = "SELECT id, winner, first_score, second_score, ticks, hash, course, forfeits FROM matches
            WHERE first = ? AND second = ? AND conditions = ? AND seed = ?";
        let read = |row: &Row| {
            let result = MatchResult {
                winner: row.get(1)?,
                scores: [row.get(2)?, row.get(3)?],
                ticks: row.get(4)?,
                hash: row.get(5)?,
                course: row.get::<_, i64>(6)? as u64,
                forfeits: from_json(row, 7)?,
            };
            Ok((row.get(0)?, result))
        };
        let wanted = [key.entries[0], key.entries[1], key.conditions, key.seed as i64];
        self.with(|database| database.prepare_cached(query)?.query_row(wanted, read).optional())
    }

    pub fn stored_match(&self, number: i64) -> Result<StoredMatch, InputError> {
        let query = "SELECT conditions.json, one.json, other.json, seed, hash, inputs FROM matches
            JOIN conditions ON conditions.id = conditions JOIN entries AS one ON one.id = first
            JOIN entries AS other ON other.id = second LEFT JOIN answers ON match = matches.id WHERE matches.id = ?";
        let read = |row: &Row| {
            Ok(StoredMatch {
                conditions: from_json(row, 0)?,
                minds: [from_json(row, 1)?, from_json(row, 2)?],
                seed: row.get::<_, i64>(3)? as u64,
                hash: row.get(4)?,
                answers: row.get(5)?,
            })
        };
        let found = self.with(|database| database.query_row(query, [number], read).optional())?;
        found.ok_or_else(|| self.error(format!("it has no match {number}")))
    }

    fn connect(path: PathBuf, flags: OpenFlags) -> Result<Self, InputError> {
        match Connection::open_with_flags(&path, flags - OpenFlags::SQLITE_OPEN_URI) {
            Ok(connection) => Ok(Self { connection, path, lock: None }),
            Err(error) => Err(error_about(&path, format!("cannot open {}: {error}", path.display()))),
        }
    }

    fn check_format(&self) -> Result<(), InputError> {
        match (self.query_value("PRAGMA application_id")?, self.query_value("PRAGMA user_version")?) {
            (APPLICATION, FORMAT) => Ok(()),
            (APPLICATION, other) => {
                Err(self.error(format!("it has format {other}, and this release knows {FORMAT}: upgrade")))
            }
            _ => Err(self.error("it is not the database of a tournament")),
        }
    }

    fn execute(&self, statements: &str) -> Result<(), InputError> {
        self.with(|database| database.execute_batch(statements))
    }

    fn query_value<T: FromSql>(&self, query: &str) -> Result<T, InputError> {
        self.with(|database| database.query_row(query, [], |row| row.get(0)))
    }

    fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, InputError> {
        work(&self.connection).map_err(|error| self.error(error))
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> InputError {
        error_about(&self.path, format!("{}: {cause}", self.path.display()))
    }
}

impl Drop for Store {
    /// SQLite cannot open a database that is left in WAL mode from a folder that may only be read.
    fn drop(&mut self) {
        if self.lock.is_some() {
            // Leaving WAL mode fails while another program has the database open, so the results are moved in first.
            let _ = self.connection.execute_batch("PRAGMA wal_checkpoint");
            let _ = self.connection.execute_batch("PRAGMA journal_mode = DELETE");
        }
    }
}

fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(&row.get::<_, String>(column)?).map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into())
    })
}
