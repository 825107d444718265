//! An assignment: the scenarios and the opponents that a class is marked against.

mod fingerprint;
mod keys;
mod opponents;
mod scenarios;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hivestate_arena::{BotOptions, Scenario};
use hivestate_sim::{GameEntry, InputError, Source};

use crate::error_about;
use keys::Written;
pub use keys::assignment_schema;
pub(crate) use opponents::Opponent;

/// The most lines that a rubric may have.
const MOST_LINES: usize = 1000;

/// What a class is marked against.
pub struct Assignment {
    pub(crate) title: String,
    pub(crate) game: GameEntry,
    pub(crate) file: PathBuf,
    /// The open scenarios, the hidden ones, and then the opponents.
    pub(crate) lines: Vec<Line>,
    pub(crate) starters: Vec<Source>,
    /// The brains that its scenarios play against, which students may hand in along with their own.
    pub(crate) sparring_partners: Vec<Source>,
    pub(crate) bots: BotOptions,
    /// The files and folders that it names, or that its scenarios do.
    pub(crate) named_paths: Vec<PathBuf>,
}

/// One line of the rubric. It gives all of its marks or none.
pub(crate) struct Line {
    pub name: String,
    pub marks: u32,
    pub is_hidden: bool,
    /// Of all that decides whether a mind passes it. A stored verdict counts only while this stays the same.
    pub fingerprint: u64,
    pub test: Test,
}

pub(crate) enum Test {
    Scenario(Box<Scenario>),
    Opponent(Box<Opponent>),
}

impl Assignment {
    /// Reads an assignment for one of these games, and all that it names, to find its mistakes before anybody is marked.
    /// All bots, the teacher's and the students', are held to `bots`.
    pub fn read(path: &Path, games: &[GameEntry], bots: BotOptions) -> Result<Self, InputError> {
        let written = Written::read(path)?;
        let keys = &written.keys;
        let Some(game) = games.iter().find(|game| game.info.name == keys.game.get_ref()) else {
            let known = games.iter().map(|game| game.info.name);
            return Err(written.blame(&keys.game, InputError::unknown("game", keys.game.get_ref(), known)));
        };
        let mut assignment = Self {
            title: keys.title.clone().unwrap_or_else(|| game.info.title.into()),
            game: *game,
            file: path.into(),
            lines: Vec::new(),
            starters: Vec::new(),
            sparring_partners: Vec::new(),
            bots,
            named_paths: Vec::new(),
        };
        assignment.add_starters(&written)?;
        assignment.add_scenarios(&written, games)?;
        assignment.add_opponents(&written)?;
        assignment.tell_namesakes_apart();
        if !(1..=MOST_LINES).contains(&assignment.lines.len()) {
            let message = format!(
                "{} has {} things to mark, and needs from 1 to {MOST_LINES}: give it `scenarios = [\"folder\"]` or an \
                 `[[opponent]]`",
                path.display(),
                assignment.lines.len()
            );
            return Err(error_about(path, message));
        }
        Ok(assignment)
    }

    pub(crate) fn full_marks(&self) -> u32 {
        self.lines.iter().map(|line| line.marks).sum()
    }

    /// Their texts are only compared with the submissions, so they may be scripts, and need not compile.
    fn add_starters(&mut self, written: &Written) -> Result<(), InputError> {
        let Some(value) = &written.keys.starter else { return Ok(()) };
        let names = value.get_ref().as_array().map_or(std::slice::from_ref(value.get_ref()), Vec::as_slice);
        for name in names {
            let name = name
                .as_str()
                .ok_or_else(|| written.error(value, "write a file's name in quotes, or a list of them"))?;
            let starter = self.game.mind(Path::new(name), &written.folder, |_| Ok(None));
            let starter = starter.map_err(|error| written.blame(value, error))?;
            self.note_paths([&starter]);
            self.starters.push(starter);
        }
        Ok(())
    }

    /// The first of each name keeps it. So an open test, which comes first, never hints at a hidden one.
    fn tell_namesakes_apart(&mut self) {
        let mut counts = BTreeMap::<String, u32>::new();
        for line in &mut self.lines {
            let count = counts.entry(line.name.clone()).or_default();
            *count += 1;
            if *count > 1 {
                line.name += &format!(" ({count})");
            }
        }
    }

    /// A source that was read from the disk has its path as its name.
    fn note_paths<'a>(&mut self, sources: impl IntoIterator<Item = &'a Source>) {
        for source in sources {
            let path = Path::new(source.name());
            let is_built_in = self.game.named_mind(source.name()).is_some()
                || self.game.info.levels.iter().any(|level| level.name == source.name());
            if !is_built_in && path.exists() {
                self.named_paths.push(path.into());
            }
        }
    }
}
