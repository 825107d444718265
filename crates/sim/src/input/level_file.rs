//! A level from a file of any format.

use std::fmt;
use std::path::Path;

use hivestate_level::{ImportOptions, Level, LevelError, formats};

use super::dropped_files::DroppedFiles;
use super::{InputError, Source, projects};

/// A level in our own format, and what it was made from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelFile {
    /// Its text, under the name of the file. It needs no other file.
    pub source: Source,
    /// The name of the file's format.
    pub format: &'static str,
    /// What was taken for its walls, if it came from another tool.
    pub walls: Vec<String>,
    /// What was passed over or guessed at, if it came from another tool.
    pub warnings: Vec<String>,
}

/// Why [`LevelFile::from_dropped`] gave no level.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub enum UnreadMap {
    /// It is a Tiled map that declares no walls.
    NoWalls {
        /// The layers that could be named in [`ImportOptions::walls`].
        layers: Vec<String>,
        /// The units to a tile, unless another number is chosen.
        scale: f32,
    },
    /// Anything else.
    Mistake(InputError),
}

impl fmt::Display for UnreadMap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoWalls { layers, .. } => {
                write!(out, "the map declares no walls: choose from {}", layers.join(", "))
            }
            Self::Mistake(error) => error.fmt(out),
        }
    }
}

impl std::error::Error for UnreadMap {}

impl LevelFile {
    /// Reads a level from files that are in memory. The first file is the map. The others are found by their paths from it, or else by their
    /// bare names. Nothing is read from the disk, whatever the map names.
    pub fn from_memory(files: &[(&str, &[u8])], options: &ImportOptions) -> Result<Self, InputError> {
        let map = decode_first(files)?;
        Self::convert_dropped(&map, files, options).map_err(|error| InputError::in_level(&map, &error))
    }

    /// Like [`from_memory`](Self::from_memory), for a caller that can ask its user which layers are the walls, and
    /// then try again.
    #[doc(hidden)]
    pub fn from_dropped(files: &[(&str, &[u8])], options: &ImportOptions) -> Result<Self, UnreadMap> {
        let map = decode_first(files).map_err(UnreadMap::Mistake)?;
        Self::convert_dropped(&map, files, options).map_err(|error| {
            if error.layers_to_choose.is_empty() {
                UnreadMap::Mistake(InputError::in_level(&map, &error))
            } else {
                UnreadMap::NoWalls { layers: error.layers_to_choose, scale: formats::USUAL_SCALE }
            }
        })
    }

    /// For a text that is in our own format, such as a built-in one.
    pub fn of(source: Source, options: &ImportOptions) -> Result<Self, InputError> {
        Self::convert(&source, options, &|_| Err("it is not a file".into()))
            .map_err(|error| InputError::in_level(&source, &error))
    }

    /// The level itself. The seed matters only to one that is made at random.
    pub fn level(&self, seed: u64) -> Result<Level, InputError> {
        self.source.to_level(seed)
    }

    fn convert_dropped(
        map: &Source,
        files: &[(&str, &[u8])],
        options: &ImportOptions,
    ) -> Result<Self, LevelError> {
        let names: Vec<_> = files.iter().map(|(name, _)| Path::new(name)).collect();
        let mut options = options.clone();
        options.projects = projects::among(&names);
        Self::convert(map, &options, &|path| DroppedFiles { files }.read(path))
    }

    pub(super) fn convert(
        source: &Source,
        options: &ImportOptions,
        read: &dyn Fn(&Path) -> Result<Source, String>,
    ) -> Result<Self, LevelError> {
        let read_text = |path: &Path| read(path).map(|source| source.text().into());
        let import = hivestate_level::import(Path::new(source.name()), source.text(), options, &read_text)?;
        let Some(import) = import else {
            return Ok(Self {
                source: source.clone(),
                format: "Hivestate",
                walls: Vec::new(),
                warnings: Vec::new(),
            });
        };
        Ok(Self {
            source: Source::new(source.name(), &import.text),
            format: import.format,
            walls: import.walls,
            warnings: import.warnings,
        })
    }
}

fn decode_first(files: &[(&str, &[u8])]) -> Result<Source, InputError> {
    let (name, bytes) = files.first().copied().unwrap_or_default();
    Source::from_bytes(name, bytes)
}
