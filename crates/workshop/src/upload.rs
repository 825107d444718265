//! Files on their way from a page, in pieces. They are never on the disk.

use crate::{Answers, Catalog, Dropped, LARGEST_DROP, Notice, Purpose};

const MOST_FILES: usize = 5000;

/// The files that a page has announced, and as much of them as has come.
pub struct Upload {
    /// Each file's name and size.
    files: Vec<(String, u32)>,
    purpose: Purpose,
    answers: Answers,
    size: usize,
    bytes: Vec<u8>,
}

impl Upload {
    /// `files` has each one's name and size. It is refused if they are too many or too large.
    pub fn new(files: Vec<(String, u32)>, purpose: Purpose, answers: Answers) -> Result<Self, String> {
        let mut size: usize = 0;
        for (_, file_size) in &files {
            size = size.saturating_add(*file_size as usize);
        }
        if size > LARGEST_DROP || files.len() > MOST_FILES {
            let most_mebibytes = LARGEST_DROP >> 20;
            return Err(format!(
                "A page may send at most {most_mebibytes} MiB or {MOST_FILES} files at once."
            ));
        }
        Ok(Self { files, purpose, answers, size, bytes: Vec::new() })
    }

    /// Says whether that was the last piece.
    pub fn add(&mut self, piece: &[u8]) -> bool {
        let missing = self.size - self.bytes.len();
        self.bytes.extend_from_slice(&piece[..piece.len().min(missing)]);
        self.bytes.len() == self.size
    }

    /// Once the last piece has come: the map or the recording among the files, or what to tell the page.
    pub fn open(self, catalog: &Catalog) -> Result<Dropped, Box<Notice>> {
        let mut files = Vec::new();
        let mut rest = &self.bytes[..];
        for (name, size) in &self.files {
            let (bytes, after) = rest.split_at(*size as usize);
            files.push((name.as_str(), bytes));
            rest = after;
        }
        catalog.open_dropped(&files, self.purpose, &self.answers)
    }
}
