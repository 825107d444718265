//! The submissions in a folder.

use std::path::{Path, PathBuf};

use hivestate_sim::InputError;

use super::store;
use crate::bots::submission::{contents, is_mind};

const MOST_ENTRIES: usize = 1000;

/// Each submission's name and path, in order. A name is the file's stem, unless two share that.
pub(super) fn list(folder: &Path) -> Result<Vec<(String, PathBuf)>, InputError> {
    let mut paths = contents(folder)
        .map_err(|error| InputError::new(format!("cannot read {}: {error}", folder.display())))?;
    paths.retain(|path| !path.join(store::FILE).exists());
    if paths.len() > MOST_ENTRIES {
        return Err(InputError::new(format!("{} has more than {MOST_ENTRIES} entries", folder.display())));
    }
    let stem =
        |path: &Path| if is_mind(path) { path.file_stem() } else { path.file_name() }.map(ToOwned::to_owned);
    let stems: Vec<_> = paths.iter().map(|path| stem(path)).collect();
    let name = |path: &Path| match stem(path) {
        own if stems.iter().filter(|other| **other == own).count() == 1 => own,
        _ => path.file_name().map(Into::into),
    };
    let spell = |path: &Path| name(path).unwrap_or_default().to_string_lossy().replace(char::is_control, "?");
    Ok(paths.iter().map(|path| (spell(path), path.clone())).collect())
}
