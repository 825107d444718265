//! Files on their way from a page, in pieces. They are never on the disk, and can name nothing that is.

use std::path::Path;
use std::sync::Arc;

use hivestate_level::ImportOptions;
use hivestate_sim::{InputError, LevelFile, Recording, Source};

const LARGEST: usize = 64 << 20;
/// In order: a `.json` beside a `.tmx` is a tileset.
const LEVEL_EXTENSIONS: [&str; 7] = ["level", "tmx", "tmj", "map", "lay", "layout", "json"];

pub struct Upload {
    files: Vec<(String, u32)>,
    size: usize,
    bytes: Vec<u8>,
}

pub enum Dropped {
    Recording(Arc<Recording>),
    Level(Source),
}

impl Upload {
    pub fn new(files: Vec<(String, u32)>) -> Result<Self, String> {
        let size = files.iter().fold(0_usize, |sum, file| sum.saturating_add(file.1 as usize));
        let too_large = format!("A page may send at most {} MiB at once.", LARGEST >> 20);
        (size <= LARGEST).then_some(Self { files, size, bytes: Vec::new() }).ok_or(too_large)
    }

    /// Says whether that was the last piece.
    pub fn add(&mut self, piece: &[u8]) -> bool {
        self.bytes.extend_from_slice(&piece[..piece.len().min(self.size - self.bytes.len())]);
        self.bytes.len() == self.size
    }

    pub fn finish(self) -> Result<Dropped, InputError> {
        let mut rest = &self.bytes[..];
        let mut files: Vec<_> = self
            .files
            .iter()
            .filter_map(|(name, size)| Some((&**name, rest.split_off(..*size as usize)?)))
            .collect();
        let rank = |&(name, bytes): &(&str, &[u8])| {
            let extension = Path::new(name).extension().unwrap_or_default();
            let is_tileset = !bytes.windows(8).any(|word| word == b"\"layers\"");
            LEVEL_EXTENSIONS
                .iter()
                .position(|known| extension.eq_ignore_ascii_case(known))
                .map(|rank| (rank, is_tileset))
        };
        files.sort_by_cached_key(|file| rank(file).unwrap_or((usize::MAX, false)));
        match files.first() {
            Some(first) if rank(first).is_some() => {
                LevelFile::from_memory(&files, &ImportOptions::default()).map(|it| Dropped::Level(it.source))
            }
            first => {
                let (name, bytes) = first.copied().unwrap_or_default();
                let levels = format!("a level's name ends in .{}", LEVEL_EXTENSIONS.join(", ."));
                let recording =
                    Recording::from_bytes(name, bytes.into()).map_err(|error| error.note(levels))?;
                Ok(Dropped::Recording(Arc::new(recording)))
            }
        }
    }
}
