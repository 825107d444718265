//! Reads zips. A path in one is only ever a label: nothing is written under it.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::listing::{Content, Item};
use super::text::composed;

/// In one zip, with its folders and its litter.
const MOST_ENTRIES: usize = 200_000;
/// Of a path in a zip, in bytes.
const LONGEST_PATH: usize = 1024;

pub(super) struct Archive(ZipArchive<BufReader<File>>);

impl Archive {
    pub fn open(path: &Path) -> Result<Self, String> {
        let file = File::open(path).map_err(|error| error.to_string())?;
        let archive = ZipArchive::new(BufReader::new(file)).map_err(in_words)?;
        if archive.len() > MOST_ENTRIES {
            return Err(format!("it has more than {MOST_ENTRIES} files"));
        }
        Ok(Self(archive))
    }

    pub fn items(&self) -> Result<Vec<Item>, String> {
        let mut items = Vec::new();
        for index in 0..self.0.len() {
            let entry = self.0.by_index_data(index).map_err(in_words)?;
            let name = composed(&entry.name().map_err(in_words)?);
            let kept = &name[..name.floor_char_boundary(LONGEST_PATH)];
            // Some Windows programs write backslashes.
            let parts = kept.split(['/', '\\']).filter(|part| !["", "."].contains(part));
            let parts: Vec<_> = parts.map(String::from).collect();
            let content = if parts.iter().any(|part| part == "..") {
                Content::Refused("its path leads out of its folder".into())
            } else if name.len() > LONGEST_PATH {
                Content::Refused(format!("its path is longer than {LONGEST_PATH} bytes"))
            } else if entry.is_symlink() {
                Content::Refused("it is a link".into())
            } else if name.ends_with(['/', '\\']) {
                Content::Folder
            } else {
                Content::Zipped { index, size: entry.size() }
            };
            if !parts.is_empty() {
                items.push(Item { parts, content, on_disk: None });
            }
        }
        items.sort_by(|one, other| one.parts.cmp(&other.parts));
        Ok(items)
    }

    /// Copies no more than `most` bytes of a file, whatever size the zip claims for it.
    pub fn copy(&mut self, index: usize, most: u64, out: &mut impl Write) -> Result<u64, String> {
        if self.0.by_index_data(index).map_err(in_words)?.encrypted() {
            return Err("it needs a password".into());
        }
        let file = self.0.by_index(index).map_err(in_words)?;
        io::copy(&mut file.take(most), out).map_err(|error| error.to_string())
    }
}

fn in_words(error: ZipError) -> String {
    match error {
        ZipError::InvalidArchive(_) => "it is damaged, or is no zip".into(),
        ZipError::CompressionMethodNotSupported(_) => "it is packed by another method than deflate".into(),
        other => other.to_string(),
    }
}
