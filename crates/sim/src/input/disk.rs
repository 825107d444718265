//! All that reads brains, levels and settings from the disk.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use hivestate_level::{ImportOptions, formats};

use super::source::MOST_BYTES;
use super::{InputError, LevelFile, Source, projects};

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(crate) fn read_text(path: &Path) -> Result<Source, InputError> {
    Source::read(path)
}

pub(crate) fn read_level(path: &Path, options: &ImportOptions) -> Result<LevelFile, InputError> {
    LevelFile::read(path, options)
}

impl Source {
    /// Reads a file in UTF-8, UTF-16 or Windows-1252.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        Self::try_read(path).map_err(|cause| InputError::cannot_read(&path.display().to_string(), cause))
    }

    fn try_read(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let file = File::open(path).map_err(|cause| cause.to_string())?;
        file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|cause| cause.to_string())?;
        Self::decode(&path.display().to_string(), &bytes)
    }
}

impl LevelFile {
    /// Reads a file, the tilesets and templates that it names, and the Tiled project that it is in.
    pub fn read(path: &Path, options: &ImportOptions) -> Result<Self, InputError> {
        let read_beside = |name: &Path| {
            let path = path.parent().unwrap_or(path).join(name);
            // A pipe or a device could keep it waiting for ever.
            if path.exists() && !path.is_file() {
                Err("it is not a file".into())
            } else {
                Source::try_read(&path)
            }
        };
        let has_extension = |known: &[&str]| {
            let extension = path.extension().unwrap_or_default();
            known.iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        let map = Source::read(path).map_err(|error| {
            let is_foreign = path.is_file() && !has_extension(formats::EXTENSIONS);
            if is_foreign { error.note(formats::WHICH_ARE_READ) } else { error }
        })?;
        let mut options = options.clone();
        if has_extension(formats::TILED) {
            options.projects = projects_near(path);
        }
        Self::convert(&map, &options, &read_beside).map_err(|error| InputError::in_level(&map, &error))
    }
}

/// The Tiled projects in the nearest folder that has any, by their paths from the map's folder.
fn projects_near(map: &Path) -> Vec<PathBuf> {
    let Ok(map) = std::path::absolute(map) else { return Vec::new() };
    let Ok(folder) = map.parent().unwrap_or(&map).canonicalize() else { return Vec::new() };
    projects::nearest(folder.ancestors().map(|folder| {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| PathBuf::from(entry.file_name())).collect()
    }))
}
