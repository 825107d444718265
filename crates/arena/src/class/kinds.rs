//! What a handed-in file is, by its path. Such a path has `/` between its parts on every system.

use std::path::Path;

use crate::file_kinds::{has_extension, is_script};

const OTHER_ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];
/// Reports and films. No bot needs them and they may be large, so they are never unpacked.
const DOCUMENTS: [&str; 14] =
    ["pdf", "doc", "docx", "odt", "rtf", "pages", "ppt", "pptx", "odp", "mp4", "mov", "mkv", "avi", "webm"];
/// What a teacher keeps beside the submissions.
const TEACHERS_FILES: [&str; 11] =
    ["scenario", "toml", "level", "recording", "csv", "xlsx", "xml", "json", "html", "md", "txt"];

fn is_one_of(path: &str, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| has_extension(Path::new(path), extension))
}

pub(super) fn is_zip(path: &str) -> bool {
    is_one_of(path, &["zip"])
}

pub(super) fn is_archive(path: &str) -> bool {
    is_zip(path) || is_one_of(path, &OTHER_ARCHIVES)
}

pub(super) fn is_document(path: &str) -> bool {
    is_one_of(path, &DOCUMENTS)
}

pub(super) fn is_text(path: &str) -> bool {
    is_one_of(path, &["txt"])
}

pub(super) fn is_teachers(path: &str) -> bool {
    is_one_of(path, &TEACHERS_FILES) && !is_brain(path) && !is_a_script(path)
}

/// It may have `.txt` after its extension.
pub(super) fn is_brain(path: &str) -> bool {
    is_one_of(without_txt(path), &["brain"])
}

/// It may have `.txt` after its extension.
pub(super) fn is_a_script(path: &str) -> bool {
    is_script(Path::new(without_txt(path)))
}

/// Notepad adds `.txt` to a name, and some upload forms demand it.
pub(super) fn without_txt(path: &str) -> &str {
    if is_text(path) { &path[..path.len() - ".txt".len()] } else { path }
}

/// The folder with its last `/`, or nothing.
pub(super) fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

pub(super) fn file_name(path: &str) -> &str {
    &path[folder_of(path).len()..]
}

/// `ann.brain`, `ann.brain.txt` and `ann.tar.gz` all give `ann`.
pub(super) fn stem(path: &str) -> &str {
    let name = file_name(path);
    let name = if is_brain(name) || is_a_script(name) { without_txt(name) } else { name };
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".tar").unwrap_or(stem)
}
