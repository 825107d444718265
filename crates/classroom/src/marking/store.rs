//! The database of verdicts. Each is stored as it comes, so a run that is killed loses only the tests under way.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use hivestate_sim::InputError;
use rusqlite::{Connection, OptionalExtension, params};

use super::verdict::{Evidence, Outcome, Verdict};
use crate::{cannot, error_about};

const FILE: &str = "marks.db";
/// "Mark", in SQLite's `application_id`.
const APPLICATION: i32 = 0x4d61_726b;
/// In its `user_version`.
const FORMAT: i32 = 1;
/// `work` and `line` are fingerprints. `written` lists the files of the last run that a later one may have to remove.
/// `totals` has what each student was last given for each piece of work.
const TABLES: &str = "
    CREATE TABLE verdicts (
        work INTEGER NOT NULL, line INTEGER NOT NULL, has_fault INTEGER NOT NULL,
        verdict TEXT NOT NULL, evidence TEXT NOT NULL, recording BLOB, PRIMARY KEY (work, line));
    CREATE TABLE totals (
        student TEXT NOT NULL, work INTEGER NOT NULL, marks INTEGER NOT NULL, PRIMARY KEY (student, work));
    CREATE TABLE written (path TEXT PRIMARY KEY);";

type AnyError = Box<dyn std::error::Error>;

/// Which verdict is meant, by the fingerprints of a submission and of a line of the rubric.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub work: u64,
    pub line: u64,
}

pub(crate) struct Store {
    connection: Mutex<Connection>,
    path: PathBuf,
    /// The system lets go of it when we end, however that is.
    _lock: File,
}

impl Key {
    fn columns(self) -> [i64; 2] {
        [self.work as i64, self.line as i64]
    }
}

impl Store {
    /// For one run at a time.
    pub fn open(folder: &Path) -> Result<Self, InputError> {
        let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(".marks.lock")));
        let lock = lock.map_err(|error| cannot("write to", folder, error))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                error_about(folder, format!("another run is marking in {}", folder.display()))
            }
            TryLockError::Error(error) => cannot("lock", folder, error),
        })?;
        let path = folder.join(FILE);
        let connection = Connection::open(&path).map_err(|error| cannot("open", &path, error))?;
        let store = Self { connection: Mutex::new(connection), path, _lock: lock };
        store.with(prepare)?;
        Ok(store)
    }

    pub fn add(&self, key: Key, Outcome { verdict, evidence }: &Outcome) -> Result<(), InputError> {
        let [work, line] = key.columns();
        let has_fault = verdict.fault.is_some() || verdict.opponents_fault.is_some();
        let recording = evidence.as_ref().and_then(|evidence| evidence.recording.as_ref());
        self.with(|database| {
            let texts = [serde_json::to_string(verdict)?, serde_json::to_string(evidence)?];
            let mut insert =
                database.prepare_cached("INSERT OR IGNORE INTO verdicts VALUES (?, ?, ?, ?, ?, ?)")?;
            insert.execute(params![work, line, has_fault, texts[0], texts[1], recording])?;
            Ok(())
        })
    }

    pub fn verdict(&self, key: Key) -> Result<Option<Verdict>, InputError> {
        self.with(|database| {
            let mut select =
                database.prepare_cached("SELECT verdict FROM verdicts WHERE work = ? AND line = ?")?;
            let text: Option<String> = select.query_row(key.columns(), |row| row.get(0)).optional()?;
            Ok(text.map(|text| serde_json::from_str(&text)).transpose()?)
        })
    }

    /// That of a verdict that is stored.
    pub fn evidence(&self, key: Key) -> Result<Option<Evidence>, InputError> {
        self.with(|database| {
            let query = "SELECT evidence, recording FROM verdicts WHERE work = ? AND line = ?";
            let (text, recording): (String, _) =
                database.prepare_cached(query)?.query_row(key.columns(), |row| row.try_into())?;
            let evidence: Option<Evidence> = serde_json::from_str(&text)?;
            Ok(evidence.map(|evidence| Evidence { recording, ..evidence }))
        })
    }

    pub fn forget_faults(&self) -> Result<(), InputError> {
        self.with(|database| Ok(database.execute_batch("DELETE FROM verdicts WHERE has_fault")?))
    }

    pub fn set_total(&self, student: &str, work: u64, marks: u32) -> Result<(), InputError> {
        self.with(|database| {
            let mut insert = database.prepare_cached("INSERT OR REPLACE INTO totals VALUES (?, ?, ?)")?;
            insert.execute(params![student, work as i64, marks])?;
            Ok(())
        })
    }

    /// The most that the student has been given for any work.
    pub fn best_total(&self, student: &str) -> Result<u32, InputError> {
        self.with(|database| {
            let query = "SELECT coalesce(max(marks), 0) FROM totals WHERE student = ?";
            Ok(database.prepare_cached(query)?.query_row([student], |row| row.get(0))?)
        })
    }

    /// The files that earlier runs have written and not removed, by their paths in the folder.
    pub fn written(&self) -> Result<Vec<String>, InputError> {
        self.with(|database| {
            let mut select = database.prepare("SELECT path FROM written")?;
            Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    pub fn set_written<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Result<(), InputError> {
        self.with(|database| {
            let transaction = database.unchecked_transaction()?;
            database.execute("DELETE FROM written", [])?;
            for path in paths {
                database.execute("INSERT INTO written VALUES (?)", [path])?;
            }
            Ok(transaction.commit()?)
        })
    }

    fn with<T>(&self, work: impl FnOnce(&Connection) -> Result<T, AnyError>) -> Result<T, InputError> {
        let connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        work(&connection).map_err(|error| cannot("use", &self.path, error))
    }
}

fn prepare(database: &Connection) -> Result<(), AnyError> {
    let number = |query| database.query_row(query, [], |row| row.get::<_, i32>(0));
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        let stamp = format!("PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT};");
        database.execute_batch(&format!("BEGIN; {TABLES} {stamp} COMMIT;"))?;
    }
    if number("PRAGMA application_id")? != APPLICATION {
        return Err("it is some other program's database".into());
    }
    match number("PRAGMA user_version")? {
        FORMAT => Ok(database.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")?),
        other => Err(format!("it has format {other}, and this release knows {FORMAT}: upgrade").into()),
    }
}
