//! Files that came with a map, and are in memory alone.

use std::path::Path;

use super::Source;

/// Each has a name, which may be a path within a folder, and its bytes. The first is the map.
#[derive(Clone, Copy)]
pub(super) struct DroppedFiles<'a>(pub &'a [(&'a str, &'a [u8])]);

impl DroppedFiles<'_> {
    /// The file at this path from the map's folder, or else the only one with its name.
    pub fn read(self, wanted: &Path) -> Result<Source, String> {
        let map = self.0.first().map_or("", |(name, _)| name);
        let from_map = format!("{map}/../{}", wanted.display());
        let wanted = steps(&from_map);
        let mut found: Vec<_> = self.0.iter().filter(|(name, _)| steps(name) == wanted).collect();
        if found.is_empty() {
            found = self.0.iter().filter(|(name, _)| steps(name).last() == wanted.last()).collect();
            if let [(one, _), (other, _), ..] = found[..] {
                return Err(format!("it is not at that path, and could be {one} or {other}"));
            }
        }
        let (name, bytes) = found.first().ok_or("it was not sent with the map")?;
        Source::decode(name, bytes)
    }
}

/// The folders and the file name of a path, in lower case, since maps that were made on Windows do not heed case.
fn steps(path: &str) -> Vec<String> {
    let mut steps: Vec<String> = Vec::new();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|last| last != "..") => {
                steps.pop();
            }
            _ => steps.push(step.to_lowercase()),
        }
    }
    steps
}
