//! A level from a file of any format.

use std::path::Path;

use hivestate_level::{ImportOptions, Level};

use super::{InputError, Source};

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
}

impl LevelFile {
    /// Reads a file, and the tilesets and templates that it names.
    pub fn read(path: &Path, options: &ImportOptions) -> Result<Self, InputError> {
        let beside = |name: &Path| {
            let path = path.parent().unwrap_or(path).join(name);
            // A pipe or a device could keep it waiting for ever.
            if path.exists() && !path.is_file() {
                Err("it is not a file".into())
            } else {
                Source::try_read(&path)
            }
        };
        Self::convert(Source::read(path)?, options, &beside)
    }

    /// The same from memory. The first file is the map, and the others are found by their bare names.
    /// Nothing is read from the disk, whatever the map names.
    pub fn from_memory(files: &[(&str, &[u8])], options: &ImportOptions) -> Result<Self, InputError> {
        let among_the_others = |wanted: &Path| {
            let found = files
                .iter()
                .find(|(name, _)| wanted.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name)));
            found
                .ok_or("it was not sent with the map".into())
                .and_then(|(name, bytes)| Source::decode(name, bytes))
        };
        let (name, bytes) = files.first().copied().unwrap_or_default();
        let map = Source::decode(name, bytes)
            .map_err(|cause| InputError::new(format!("cannot read {name}: {cause}")))?;
        Self::convert(map, options, &among_the_others)
    }

    /// For a text that is in our own format, such as a built-in one.
    pub fn of(source: Source, options: &ImportOptions) -> Result<Self, InputError> {
        Self::convert(source, options, &|_| Err("it is not a file".into()))
    }

    /// The level itself. The seed matters only to one that is made at random.
    pub fn level(&self, seed: u64) -> Result<Level, InputError> {
        Level::parse_seeded(self.source.text(), seed)
            .map_err(|error| InputError::in_level(&self.source, &error))
    }

    fn convert(
        source: Source,
        options: &ImportOptions,
        read: &dyn Fn(&Path) -> Result<Source, String>,
    ) -> Result<Self, InputError> {
        let read = |path: &Path| read(path).map(|source| source.text().into());
        match hivestate_level::import(Path::new(source.name()), source.text(), options, &read) {
            Ok(Some(import)) => Ok(Self {
                source: Source::new(source.name(), &import.text),
                format: import.format,
                walls: import.walls,
            }),
            Ok(None) => Ok(Self { source, format: "Hivestate", walls: Vec::new() }),
            Err(error) => Err(InputError::in_level(&source, &error)),
        }
    }
}
