//! Files that came with a map, and are in memory alone.

use std::path::Path;

use super::Source;

#[derive(Clone, Copy)]
pub(super) struct DroppedFiles<'a> {
    /// Each has a name, which may be a path within a folder, and its bytes. The first is the map.
    pub files: &'a [(&'a str, &'a [u8])],
}

impl DroppedFiles<'_> {
    /// The file at this path from the map's folder, or else the only one with its name.
    pub fn read(self, wanted: &Path) -> Result<Source, String> {
        let map = self.files.first().map_or("", |(name, _)| name);
        let from_map = format!("{map}/../{}", wanted.display());
        let wanted = path_parts(&from_map);
        let mut found: Vec<_> = self.files.iter().filter(|(name, _)| path_parts(name) == wanted).collect();
        if found.is_empty() {
            found = self.files.iter().filter(|(name, _)| path_parts(name).last() == wanted.last()).collect();
            if let [(one, _), (other, _), ..] = found[..] {
                return Err(format!("it is not at that path, and could be {one} or {other}"));
            }
        }
        let (name, bytes) = found.first().ok_or("it was not sent with the map")?;
        Source::decode(name, bytes)
    }
}

/// The folders and the file name of a path, in lower case, since maps that were made on Windows do not heed case.
fn path_parts(path: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| last != "..") => {
                parts.pop();
            }
            _ => parts.push(part.to_lowercase()),
        }
    }
    parts
}
