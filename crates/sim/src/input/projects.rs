//! Finds the Tiled project that a map belongs to. A map does not name it: it is in the map's folder, or one above.

use std::path::{Path, PathBuf};

/// The projects in the nearest folder that has any, among dropped files of which the first is the map.
pub(super) fn among(names: &[&Path]) -> Vec<PathBuf> {
    let folders = names.first().into_iter().flat_map(|map| map.ancestors().skip(1));
    nearest(folders.map(|folder| {
        let inside = names.iter().filter(|name| name.parent() == Some(folder));
        inside.filter_map(|name| name.file_name()).map(PathBuf::from).collect()
    }))
}

/// `folders` has the names of the files in the map's folder, then of those in the folder above, and so on.
pub(super) fn nearest(folders: impl Iterator<Item = Vec<PathBuf>>) -> Vec<PathBuf> {
    let mut way_up = PathBuf::new();
    for mut names in folders {
        names.retain(|name| {
            name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tiled-project"))
        });
        if !names.is_empty() {
            names.sort();
            return names.iter().map(|name| way_up.join(name)).collect();
        }
        way_up.push("..");
    }
    Vec::new()
}
