//! Dropped scenario files, with the brains and the levels that they may name.

use hivestate_sim::{InputError, Source};

use super::{File, Kind, stem};
use crate::Catalog;
use crate::course::Course;

/// A browser keeps only a few megabytes for a page.
const MOST_BYTES: usize = 2 << 20;

/// The course, and the texts that it was read from.
pub(super) fn read(catalog: &Catalog, files: &[File]) -> Result<(Course, Vec<Source>), InputError> {
    let mut texts = files.to_vec();
    texts.retain(|(name, bytes)| matches!(Kind::of(name, bytes), Kind::Scenario | Kind::Brain | Kind::Map));
    if texts.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MOST_BYTES {
        let most = MOST_BYTES >> 20;
        return Err(InputError::new(format!(
            "the scenarios, brains and maps of a course may have {most} MiB in all"
        )));
    }
    let sources = texts.iter().map(|(name, bytes)| Source::from_bytes(name, bytes));
    let sources = sources.collect::<Result<Vec<_>, _>>()?;
    let mut scenarios: Vec<_> =
        files.iter().filter(|file| Kind::of(file.0, file.1) == Kind::Scenario).collect();
    scenarios.sort();
    let Some((first, _)) = scenarios.first() else {
        return Err(InputError::new("a course needs at least one `.scenario` file"));
    };
    Ok((Course::read(name_of_course(first), &sources, catalog)?, sources))
}

/// The outermost folder of its first scenario file, or else that file. It is never empty, as the built-in one's is.
fn name_of_course(first: &str) -> &str {
    match first.split_once('/') {
        Some((folder, _)) if !folder.is_empty() => folder,
        _ => stem(first),
    }
}
