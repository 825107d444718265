//! Stands in for `disk.rs` without the feature `files`. Names still find what is built in, and paths find nothing.

use std::path::Path;

use hivestate_level::ImportOptions;

use super::{InputError, LevelFile, Source};

pub(crate) fn exists(_path: &Path) -> bool {
    false
}

pub(crate) fn read_text(path: &Path) -> Result<Source, InputError> {
    Err(cannot_read(path))
}

pub(crate) fn read_level(path: &Path, _options: &ImportOptions) -> Result<LevelFile, InputError> {
    Err(cannot_read(path))
}

fn cannot_read(path: &Path) -> InputError {
    InputError::cannot_read(&path.display().to_string(), "this program was built without the feature `files`")
}
