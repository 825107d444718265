//! What a file is, by its name.

use std::path::Path;

/// A bot in Python or JavaScript.
pub(crate) fn is_script(file: &Path) -> bool {
    ["py", "js", "mjs"].iter().any(|extension| has_extension(file, extension))
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
