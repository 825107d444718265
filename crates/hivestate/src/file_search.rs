//! Finds brains, scenarios and submissions on the disk.

use std::io;
use std::path::{Path, PathBuf};

use hivestate_sim::InputError;
use walkdir::WalkDir;

/// The file itself, or those with one of these extensions anywhere in a folder, by name. Hidden ones are passed over.
pub fn search(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, InputError> {
    if !path.is_dir() {
        path.metadata().map_err(|error| cannot_read(path, error))?;
        return Ok(vec![path.into()]);
    }
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
        let file =
            entry.map_err(|error| error_about(error.path().unwrap_or(path), error.to_string()))?.into_path();
        if is_of_kind(&file, extensions) && file.is_file() {
            found.push(file);
        }
    }
    Ok(found)
}

fn cannot_read(path: &Path, cause: io::Error) -> InputError {
    error_about(path, format!("cannot read {}: {cause}", path.display()))
}

/// An error whose message names this file or folder.
pub fn error_about(path: &Path, message: String) -> InputError {
    InputError::new(message).in_file(&path.to_string_lossy())
}

pub fn is_of_kind(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
}
