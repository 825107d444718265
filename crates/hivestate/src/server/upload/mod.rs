//! Files on their way from a page, in pieces. They are never on the disk, and can name nothing that is.

mod kinds;

use std::sync::Arc;

use hivestate_level::ImportOptions;
use hivestate_sim::{InputError, LevelFile, Recording, Source, UnreadMap};

use super::protocol::{Answers, Purpose, Question};
use kinds::Kind;

pub const LARGEST: usize = 64 << 20;
/// A small recording can unpack to terabytes, and all of that would have to be read to find where it ends.
const MOST_UNPACKED: u64 = 2 << 30;
const MOST_FILES: usize = 5000;
/// Of the files that were not used, this many are named.
const MOST_NAMED: usize = 3;

type File<'a> = (&'a str, &'a [u8]);

pub struct Upload {
    files: Vec<(String, u32)>,
    purpose: Purpose,
    answers: Answers,
    size: usize,
    bytes: Vec<u8>,
}

pub struct Dropped {
    pub content: Content,
    pub purpose: Purpose,
    /// What was passed over, a sentence each.
    pub warnings: Vec<String>,
}

pub enum Content {
    Recording(Arc<Recording>),
    Level(Source),
}

pub enum Unopened {
    Question(Question),
    Mistake(InputError),
}

impl From<InputError> for Unopened {
    fn from(error: InputError) -> Self {
        Self::Mistake(error)
    }
}

impl Upload {
    pub fn new(files: Vec<(String, u32)>, purpose: Purpose, answers: Answers) -> Result<Self, String> {
        let mut size: usize = 0;
        for (_, file_size) in &files {
            size = size.saturating_add(*file_size as usize);
        }
        if size > LARGEST || files.len() > MOST_FILES {
            return Err(format!(
                "A page may send at most {} MiB or {MOST_FILES} files at once.",
                LARGEST >> 20
            ));
        }
        Ok(Self { files, purpose, answers, size, bytes: Vec::new() })
    }

    /// Says whether that was the last piece.
    pub fn add(&mut self, piece: &[u8]) -> bool {
        let missing = self.size - self.bytes.len();
        self.bytes.extend_from_slice(&piece[..piece.len().min(missing)]);
        self.bytes.len() == self.size
    }

    /// Opens the one map or recording among the files.
    pub fn finish(self) -> Result<Dropped, Unopened> {
        let files = self.split();
        if let (Purpose::Restore, [(name, bytes)]) = (self.purpose, &files[..]) {
            let content = Content::Level(Source::new(name, &String::from_utf8_lossy(bytes)));
            return Ok(Dropped { content, purpose: self.purpose, warnings: Vec::new() });
        }
        let (name, bytes) = self.choose(&files)?;
        let mut warnings = Vec::new();
        let content = if Kind::of(name, bytes) == Kind::Recording {
            Content::Recording(Arc::new(Recording::from_bytes_within(name, bytes.into(), MOST_UNPACKED)?))
        } else {
            let level = self.read_map((name, bytes), &files)?;
            warnings = level.warnings;
            Content::Level(level.source)
        };
        let for_commands: Vec<_> =
            files.iter().copied().filter(|(name, bytes)| Kind::of(name, bytes).is_for_a_command()).collect();
        warnings.extend(advice_on(&for_commands));
        Ok(Dropped { content, purpose: self.purpose, warnings })
    }

    fn split(&self) -> Vec<File<'_>> {
        let mut files = Vec::new();
        let mut rest = &self.bytes[..];
        for (name, size) in &self.files {
            let (bytes, after) = rest.split_at(*size as usize);
            files.push((name.as_str(), bytes));
            rest = after;
        }
        files
    }

    fn choose<'a>(&self, files: &[File<'a>]) -> Result<File<'a>, Unopened> {
        let mut playable: Vec<_> =
            files.iter().copied().filter(|(name, bytes)| Kind::of(name, bytes).is_playable()).collect();
        if let Some(chosen) = &self.answers.file {
            playable.retain(|(name, _)| name == chosen);
        }
        match playable[..] {
            [file] => Ok(file),
            [] if files.is_empty() => Err(InputError::new("there is no file in that folder").into()),
            [] => Err(InputError::new(advice_on(files).join("\n")).into()),
            _ => {
                let mut names: Vec<_> = playable.iter().map(|(name, _)| name.to_string()).collect();
                names.sort();
                Err(Unopened::Question(Question::WhichFile { files: names }))
            }
        }
    }

    fn read_map(&self, map: File, files: &[File]) -> Result<LevelFile, Unopened> {
        let mut map_first = vec![map];
        map_first.extend(files.iter().filter(|(name, _)| *name != map.0));
        let mut options = ImportOptions::default();
        options.walls.clone_from(&self.answers.walls);
        options.scale = self.answers.scale;
        LevelFile::from_dropped(&map_first, &options).map_err(|unread| match unread {
            UnreadMap::NoWalls { layers, scale } => {
                Unopened::Question(Question::WhichWalls { file: map.0.into(), layers, scale })
            }
            UnreadMap::Mistake(error) => Unopened::Mistake(error),
            other => Unopened::Mistake(InputError::new(other.to_string())),
        })
    }
}

/// How to use files that the page cannot open, the most useful first.
fn advice_on(files: &[File]) -> Vec<String> {
    let mut kinds: Vec<_> = files.iter().map(|(name, bytes)| (Kind::of(name, bytes), *name)).collect();
    kinds.sort();
    let mut advice: Vec<_> = kinds.iter().take(MOST_NAMED).map(|(kind, name)| kind.advice(name)).collect();
    if kinds.len() > MOST_NAMED {
        advice.push(format!("The page cannot open the other {} either.", kinds.len() - MOST_NAMED));
    }
    advice
}
